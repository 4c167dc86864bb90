"""A table's rules in plain words, for agreeing on before the first deal."""

from typing import NamedTuple

from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import compose, title
from scorekeeper.rummy.rules.options import GROUPS, Option, differences
from scorekeeper.rummy.rules.presets import HOUSE_RULES
from scorekeeper.rummy.rules.switches import captioned
from scorekeeper.rummy.words import counted, signed

_HOW_TO_PLAY = {
    "melds": "In your turn, draw, meld if you wish, and discard. A meld is a set of one rank or a "
    "run in one suit. Anyone may lay off on a meld, and a card scores for whoever played it.",
    "penalties": "In your turn, draw, meld if you can, and discard. Go down with exactly the "
    "round’s contract, then lay off the rest. Only cards left in hand score, as penalties.",
    "gin": "In your turn, draw and discard, keeping your melds in hand. Knock when your unmelded "
    "cards, the deadwood, are low enough. Your opponent then lays off on your melds, unless you "
    "have gin: no deadwood at all.",
    "totals": "Play by the game’s own rules, and type each player’s score after every round.",
}


class Clause(NamedTuple):
    option: Option
    words: str
    standard: str  # how standard Rummy 500 has it, if that is different


def short_title(rules: Rules) -> str:
    """The preset, and its target if the table has moved that."""
    preset, words = compose(rules.game), title(rules).partition(", ")[0]
    return words if rules.target in (preset.target, "none") else f"{words} to {rules.target}"


def full_title(rules: Rules) -> str:
    """From the options themselves, so that it cannot disagree with them."""
    rules = captioned(rules)
    words = " + ".join([title(rules), *(HOUSE_RULES[name].title for name in rules.houses)])
    own = len(differences(rules, compose(rules.game, rules.houses)))
    return f"{words}, with {counted(own, 'change')}" if own else words


def house_rule(text: str, points: int) -> str:
    return f"{text.rstrip('.')}, {signed(points)}" if points else text


def own_rules(table: Table) -> dict[str, str]:
    """Each of the table's own house rules, by its text, with any points."""
    return {text: house_rule(text, table.house_points.get(text, 0)) for text in table.house_rules}


def how_to_play(rules: Rules) -> str:
    return _HOW_TO_PLAY[rules.scoring]


def rule_sheet(rules: Rules) -> dict[str, list[Clause]]:
    sheet = {
        heading: [_clause(option, rules) for option in options if _matters(option, rules)]
        for heading, options in GROUPS.items()
    }
    return {heading: clauses for heading, clauses in sheet.items() if clauses}


def _clause(option: Option, rules: Rules) -> Clause:
    words, standard = option.words(rules), option.words(Rules())
    return Clause(option, words, "" if words == standard else standard)


def _matters(option: Option, rules: Rules) -> bool:
    """Leaves out what cannot come up, so that the sheet fits on a page."""
    has_wild_rank = rules.wild_rank != "none"
    comes_up = {
        "jokers": rules.jokers_total == "auto",
        "jokers_total": rules.jokers_total != "auto",
        "jokers_wild": rules.has_jokers,
        "card_names": rules.special_value > 0,
        "wild_natural": has_wild_rank,
        "wild_value": (rules.has_jokers and rules.joker_value == "same") or has_wild_rank,
        "joker_value": rules.has_jokers and rules.joker_value != "same",
        "wild_in_hand": (rules.has_jokers or has_wild_rank) and rules.wild_in_hand != "same",
        "wild_scores": rules.has_wilds,
        "wild_limit": rules.has_wilds,
        "joker_swap": rules.has_wilds,
        "runs_touch": bool(rules.contracts),
        "sets_differ": bool(rules.contracts),
        "last_round": bool(rules.contracts),
        "box_bonus": rules.box_bonus > 0,
        "shutout": rules.shutout != "no",
        "at_once": rules.at_once != "none",
        "cut_bonus": rules.cut_bonus > 0,
        "wild_ace": rules.wild_rank in ("each_round", 1),
        "card_values": bool(rules.card_values),
        "double_fours": rules.double_fours,
        "pickup_for": rules.pile_reach != "top" or rules.top_discard == "must_play",
        "rounds": rules.rounds != "none",
        "closing_bonus": rules.closing_bonus > 0,
        "target": rules.target != "none",
        "winner": rules.target != "none",
    }
    return rules.scoring in option.scorings and comes_up.get(option.name, True)
