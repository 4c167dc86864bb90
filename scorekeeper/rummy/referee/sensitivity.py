"""Which options could bear on a question."""

from collections.abc import Iterator
from typing import Any

from scorekeeper.rummy.cards import ACE, Card
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.referee.position import Position, QuestionKind

_OF_PLAY: dict[QuestionKind, tuple[str, ...]] = {
    "take": ("top_discard", "pickup_for", "pile_reach"),
    "call rummy": ("rummy_call", "going_out"),
    "discard": ("no_throwback", "top_discard", "going_out"),
    "go out": ("going_out", "top_discard", "pickup_for"),
}
_VALUES = (
    "pips",
    "low_ace",
    "high_ace",
    "set_ace",
    "hand_ace",
    "wild_value",
    "wild_ace",
    "card_values",
)


def common_settings(position: Position) -> dict[str, list[Any]]:
    """The other values, of each option that families do vary, that are worth ruling by."""
    rules, cards = position.rules, _cards(position)
    has_wilds = rules.wild_rank != "none" or any(card.is_joker for card in cards)
    unneeded = {
        "going_out": position.question == "call rummy" and not position.last_card,
        "top_discard": position.question == "go out" and len(position.drew) != 1,
        "pickup_for": position.question == "go out" and position.drew_from != "pile",
        "ace_runs": not has_wilds and all(card.rank != ACE for card in cards),
        "layoff_needs_meld": position.has_melded,
    }
    of_melds = ("ace_runs", "min_run", "set_duplicates", "layoff_needs_meld")
    names = _OF_PLAY.get(position.question, ()) + (
        () if position.question == "discard" else of_melds
    )
    settings = {
        name: [
            value
            for value in map(OPTIONS[name].read, OPTIONS[name].kind.choices)
            if value != OPTIONS[name].value(rules)
        ]
        for name in names
        if not unneeded.get(name) and rules.scoring in OPTIONS[name].scorings
    }
    return settings | ({"opening": [0]} if rules.opening and not position.has_melded else {})


def rarer_options(position: Position) -> Iterator[str]:
    """Options with too many values to try, which are named whenever they might matter."""
    if position.question == "discard":
        return
    rules = position.rules
    yield "wild_rank"
    if rules.wild_rank != "none":
        yield "wild_natural"
    if any(card.is_joker for card in _cards(position)):
        yield from ("jokers", "jokers_wild")
    if not position.has_melded:
        yield "contracts" if rules.contracts else "opening"
    if position.question == "knock" or (rules.opening and not position.has_melded):
        yield from _VALUES


def _cards(position: Position) -> list[Card]:
    on_table = [card for meld in position.melds for card in meld]
    return [*position.cards, *position.pile, *position.hand, *on_table]
