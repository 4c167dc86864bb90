"""Which options could bear on a question."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from scorekeeper.rummy.cards import ACE, Card
from scorekeeper.rummy.melds import arrangements
from scorekeeper.rummy.referee.position import Position
from scorekeeper.rummy.referee.questions import QUESTIONS
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.options import OPTIONS

_OF_MELDS = ("ace_runs", "min_run", "set_duplicates", "layoff_needs_meld")
_VALUES = (
    "pips", "low_ace", "high_ace", "set_ace", "hand_ace", "wild_value", "wild_ace", "card_values",
    "joker_value", "wild_in_hand", "wild_scores",
)  # fmt: skip


def common_settings(position: Position) -> dict[str, list[Any]]:
    """The other values, of each option that families do vary, that are worth ruling by."""
    question, rules, cards = QUESTIONS[position.question], position.rules, _cards(position)
    has_wilds = rules.wild_rank != "none" or any(card.is_joker for card in cards)
    unneeded = {name: not holds(position) for name, holds in question.only_if.items()} | {
        "ace_runs": not has_wilds and all(card.rank != ACE for card in cards),
        "layoff_needs_meld": position.has_melded,
    }
    names = question.options + (_OF_MELDS if question.makes_melds else ())
    settings = {
        name: [
            value
            for value in map(OPTIONS[name].read, OPTIONS[name].kind.choices)
            if value not in (OPTIONS[name].value(rules), "whole")
        ]
        for name in names
        if not unneeded.get(name) and rules.scoring in OPTIONS[name].scorings
    }
    return settings | (_lenient_settings(position) if question.makes_melds else {})


def _lenient_settings(position: Position) -> dict[str, list[Any]]:
    """Of rules that few tables have, only doing without them is tried."""
    rules, question = position.rules, QUESTIONS[position.question]
    is_going_down = not position.has_melded or question.in_any_round
    lenient: dict[str, tuple[object, Any]] = {
        "opening": (not position.has_melded, 0),
        "wild_limit": (rules.has_wilds, "any"),
        "runs_touch": (rules.contracts and is_going_down, True),
        "sets_differ": (rules.contracts and is_going_down, False),
        "last_round": (any(each.goes_down_whole for each in position.rules_by_round()), "usual"),
    }
    return {
        name: [value]
        for name, (matters, value) in lenient.items()
        if matters and OPTIONS[name].value(rules) != value
    }


def may_meld_more(rules: Rules, name: str, value: Any) -> bool:
    """Whether this change of an option could let a card play that does not play now."""
    if name == "ace_runs":
        return value == "wrap" or rules.ace_runs in ("low", "high")
    if name == "min_run":
        return bool(value < rules.min_run)
    return name != "going_out" and (name, value) != ("set_duplicates", False)


def rarer_options(position: Position) -> Iterator[str]:
    """Options with too many values to try, which are named whenever they might matter."""
    question, rules, cards = QUESTIONS[position.question], position.rules, _cards(position)
    if any(card.is_special for card in cards):
        yield "special_value"
    if question.among == "pile" or (position.drew_from == "pile" and position.drew[1:]):
        yield "pile_reach"
    if not question.makes_melds:
        yield from ["last_round"] if rules.contracts and len(position.hand) == 1 else []
        return
    knocks = rules.scoring == "gin" and question.needs_hand and not question.is_advice
    if knocks:
        yield from ("knock_limit", "deal")
    if question.names == "cards" and _repeats_a_card(position):
        # Either may refuse the second copy alone, so changing just one need not show it.
        yield from ("packs", "set_duplicates")
    yield from _upholding_the_table(position)
    yield from _of_wilds(position, has_jokers=any(card.is_joker for card in cards))
    if not position.has_melded:
        yield "opening"
    if rules.contracts:
        yield from ("contracts", "runs_touch", "sets_differ", "last_round")
    if knocks or (rules.opening and not position.has_melded):
        yield from _VALUES
    if rules.opening and not position.has_melded:
        yield "double_fours"


def _of_wilds(position: Position, *, has_jokers: bool) -> Iterator[str]:
    rules = position.rules
    yield "wild_rank"
    if rules.wild_rank != "none":
        yield "wild_natural"
    if has_jokers:
        yield from ("jokers", "jokers_total", "jokers_wild")
    if has_jokers or rules.wild_rank != "none":
        yield "wild_limit"
        if QUESTIONS[position.question].may_swap_first and position.melds:
            yield "joker_swap"


def _repeats_a_card(position: Position) -> bool:
    cards = [card.face for meld in (position.cards, *position.melds) for card in meld]
    return len(set(cards)) < len(cards)


def _upholding_the_table(position: Position) -> Iterator[str]:
    """Options that cannot be tried another way, since a meld on the table rests on them."""
    rules = position.in_each_round()[0].rules
    strictest: dict[str, list[Any]] = {"ace_runs": ["low", "high"], "set_duplicates": [False]}
    for name, values in strictest.items():
        others = [replace(rules, **{name: value}) for value in values]
        if any(not arrangements(meld, other) for other in others for meld in position.melds):
            yield name


def _cards(position: Position) -> list[Card]:
    on_table = [card for meld in position.melds for card in meld]
    return [*position.cards, *position.pile, *position.hand, *on_table]
