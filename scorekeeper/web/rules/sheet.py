"""The rule sheet, which a phone also keeps for an outage."""

from typing import Any

from scorekeeper.web.http.context import current
from scorekeeper.wording.rule_sheet import how_to_play, own_rules, rule_sheet


def sheet() -> dict[str, Any]:
    """What rules/_sheet.html needs."""
    _, table, game, _ = current()
    return {
        "rules": game.rules,
        "own_rules": own_rules(table, game.rules),
        "summary": how_to_play(game.rules),
        "sheet": rule_sheet(game.rules),
    }
