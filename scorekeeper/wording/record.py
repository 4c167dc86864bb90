"""What pages call a kind of game, and a table's rules."""

from dataclasses import replace

from scorekeeper.rummy.game.digest import Kind
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import compose, title
from scorekeeper.rummy.rules.options import OPTIONS, differences
from scorekeeper.wording.rule_sheet import short_title


def kind_name(kind: Kind) -> str:
    usual = compose(kind.game)
    words = [title(usual)]
    if kind.scoring != usual.scoring:
        words.append(OPTIONS["scoring"].words(replace(usual, scoring=kind.scoring)).lower())
    if kind.target != "none":
        words.append(f"to {kind.target}")
    if kind.partners == "yes":
        words.append("partners")
    if kind.best == "lowest":
        words.append("lowest wins")
    return " · ".join(words)


def rules_title(rules: Rules) -> str:
    """The game's name, until the table has made the rules its own."""
    usual = compose(rules.game)
    changed = [option for option in differences(rules, usual) if option.name != "target"]
    return "Our rules" if changed or rules.target == "none" != usual.target else short_title(rules)
