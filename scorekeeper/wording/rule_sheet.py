"""A table's rules in plain words, for agreeing on before the first deal."""

from typing import NamedTuple

from scorekeeper.rummy.cards import ACE
from scorekeeper.rummy.game.house_rules import house_points
from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import compose, title
from scorekeeper.rummy.rules.options import GROUPS, Option, differences
from scorekeeper.rummy.rules.presets import HOUSE_RULES
from scorekeeper.rummy.rules.switches import captioned
from scorekeeper.rummy.words import counted, signed


class Clause(NamedTuple):
    option: Option
    words: str
    standard: str  # how standard Rummy 500 has it, if that is different


def short_title(rules: Rules) -> str:
    """The preset, and its target if the table has moved that."""
    preset, words = compose(rules.game), title(rules).partition(", ")[0]
    return words if rules.target in (preset.target, "none") else f"{words} to {rules.target}"


def rules_title(rules: Rules) -> str:
    """The game's name, until the table has changed anything."""
    return "Our rules" if differences(rules, compose(rules.game)) else title(rules)


def full_title(rules: Rules) -> str:
    """From the options themselves, so that it cannot disagree with them."""
    rules = captioned(rules)
    words = " + ".join([title(rules), *(HOUSE_RULES[name].title for name in rules.houses)])
    own = len(differences(rules, compose(rules.game, rules.houses)))
    return f"{words}, with {counted(own, 'change')}" if own else words


def house_rule(text: str, points: int) -> str:
    return f"{text.rstrip('.')}, {signed(points)}" if points else text


def own_rules(table: Table, rules: Rules) -> dict[str, str]:
    """Each of the table's own house rules, by its text, with any points as they count now."""
    points = house_points(table, rules)
    return {text: house_rule(text, points.get(text, 0)) for text in table.house_rules}


def how_to_play(rules: Rules) -> str:
    if rules.scoring == "totals":
        return "Play by the game’s own rules, and type each player’s score after every round."
    if rules.scoring == "gin":
        return (
            "In your turn, draw and discard, keeping your melds in hand. Knock when your unmelded "
            "cards, the deadwood, are low enough. Your opponent then lays off on your melds, "
            "unless you have gin: no deadwood at all."
        )
    if rules.contracts:
        melding = "Go down with exactly the round’s contract, then lay off the rest."
        if rules.last_round == "whole":
            melding += " In the last round, your whole hand goes down at once."
    elif rules.layoff_needs_meld:
        melding = "Once you have started a meld, you may lay off on anyone’s."
    elif rules.opening:
        melding = f"Your first cards must be worth {rules.opening}. Lay-offs may go on any meld."
    else:
        melding = "Anyone may lay off on a meld."
    scoring = (
        "A card scores for whoever played it."
        if rules.scoring == "melds"
        else "Only cards left in hand score, as penalties."
    )
    return (
        "In your turn, draw, meld if you wish, and discard. A meld is a set of one rank or a run "
        f"in one suit. {melding} {scoring}"
    )


def rule_sheet(rules: Rules) -> dict[str, list[Clause]]:
    sheet = {
        heading: [_clause(option, rules) for option in options if _matters(option, rules)]
        for heading, options in GROUPS.items()
    }
    return {heading: clauses for heading, clauses in sheet.items() if clauses}


def _clause(option: Option, rules: Rules) -> Clause:
    words, standard = option.words(rules), option.words(Rules())
    return Clause(option, _qualified(option, rules) or words, "" if words == standard else standard)


def _qualified(option: Option, rules: Rules) -> str:
    """Where an option's own words would contradict another line of the sheet."""
    words = option.words(rules)
    match option.name:
        case "scoring" if rules.scoring == "melds" and rules.leftovers == "to_out":
            return "Cards on the table, and the opponents’ hands for whoever went out"
        case "pips" if rules.card_values or rules.wild_rank != "none":
            return f"{words}, unless given another value below"
        case "layoff_needs_meld" if rules.contracts and rules.layoff_needs_meld:
            return "Only a player whose contract is down"
        case "going_out" if rules.contracts and rules.last_round == "whole":
            return f"{words}; the last round has no discard"
        case "wild_value" | "joker_value" | "wild_ace" if rules.wilds_score_as_cards:
            return f"{words}, except when played as a wild card"
    return ""


def _matters(option: Option, rules: Rules) -> bool:
    """Leaves out what cannot come up, so that the sheet fits on a page."""
    has_wild_rank = rules.wild_rank != "none"
    aces_count = rules.wild_rank != ACE or rules.wilds_score_as_cards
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
        "wild_ace": rules.wild_rank in ("each_round", ACE),
        "card_values": bool(rules.card_values),
        "double_fours": rules.double_fours,
        "pickup_for": rules.pile_reach != "top" or rules.top_discard == "must_play",
        "low_ace": rules.ace_runs != "high" and aces_count,
        "high_ace": rules.ace_runs != "low" and aces_count,
        "set_ace": aces_count,
        "hand_ace": rules.wild_rank != ACE,
        "min_run": not rules.contracts,
        "stock_out": rules.leftovers != "to_out",
        "rounds": rules.rounds != "none",
        "closing_bonus": rules.closing_bonus > 0,
        "target": rules.target != "none",
        "winner": rules.target != "none",
    }
    return rules.scoring in option.scorings and comes_up.get(option.name, True)
