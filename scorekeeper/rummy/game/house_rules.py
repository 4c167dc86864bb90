"""A table's own house rules. One with points is an agreed adjustment: "Misdeal, −10"."""

import re
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.round import Adjustment
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.words import cased, read_number, tidy

_EXACT_CUT = "Exact cut"
_WITH_POINTS = re.compile(r"(.+?) ?[,:] ?(\W ?\d+)(?: points?)?\.?")


class HouseRule(NamedTuple):
    """As someone wrote it."""

    text: str
    points: int = 0
    kind: str = ""  # "penalty" or "bonus", if the points were given no sign

    def under(self, rules: Rules) -> Adjustment:
        """Points that are not given apart may end the text, after a comma and with their sign."""
        match = _WITH_POINTS.fullmatch(text := tidy(self.text))
        if not self.points and match and cased(match[2])[0] in "+-":
            return Adjustment(read_number(match[2]), match[1])
        sign = {"penalty": -rules.sign, "bonus": rules.sign}.get(self.kind, 1)
        return Adjustment(sign * self.points, text)


def with_house_rule(table: Table, rule: Adjustment, rules: Rules) -> Table:
    """Its points are as they count under these rules. The same words again take the new points."""
    order, table = (*table.house_rules, rule.reason), without_house_rule(table, rule.reason)
    table = replace(table, house_rules=tuple(dict.fromkeys(order)))
    if not rule.points:
        return table
    return replace(
        table,
        house_points={**table.house_points, rule.reason: rule.points},
        house_best={**table.house_best, rule.reason: rules.best},
    )


def without_house_rule(table: Table, text: str) -> Table:
    return replace(
        table,
        house_rules=tuple(rule for rule in table.house_rules if rule != text),
        house_points={rule: n for rule, n in table.house_points.items() if rule != text},
        house_best={rule: best for rule, best in table.house_best.items() if rule != text},
    )


def house_points(table: Table, rules: Rules) -> dict[str, int]:
    """A penalty hurts and a bonus helps, whether the highest total wins or the lowest."""
    return {
        text: points if table.house_best.get(text, rules.best) == rules.best else -points
        for text, points in table.house_points.items()
    }


def agreed_adjustments(table: Table, rules: Rules) -> list[Adjustment]:
    """Those that come with the rules, then the table's own."""
    cut = {_EXACT_CUT: rules.sign * rules.cut_bonus} if rules.cut_bonus else {}
    return [Adjustment(points, text) for text, points in (cut | house_points(table, rules)).items()]
