"""Items of a sum, each with the rule behind any value that might surprise."""

from collections.abc import Iterable, Sequence

from scorekeeper.rummy.cards import ACE, Card, Place, plural_rank
from scorekeeper.rummy.melds import Run, Shape
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.verdicts import Line

_ACE_AT = {
    "": "left in hand",
    "low": "below a 2",
    "high": "above a king",
    "set": "in a set",
}


def card_line(
    rules: Rules,
    label: str,
    placed: Sequence[tuple[Card, Place]],
    *,
    sign: int = 1,
    other: str | None = None,
) -> Line:
    worth = sum(rules.value(card, place) for card, place in placed)
    notes = dict.fromkeys(filter(None, (_reason(rules, card, place) for card, place in placed)))
    return Line(label, sign * worth, tuple(card for card, _ in placed), " ".join(notes), other)


def held(cards: Iterable[Card]) -> list[tuple[Card, Place]]:
    return [(card.face, "") for card in cards]


def kind_of(shape: Shape) -> str:
    return "run" if isinstance(shape, Run) else "set"


def _reason(rules: Rules, card: Card, place: Place) -> str:
    value = rules.value(card, place)
    if card.is_special:
        return f"{card.label} is worth nothing."
    if card.is_joker:
        return f"A joker is worth {value} wherever it is."
    if card.rank == rules.wild_rank:
        return f"{plural_rank(card.rank).capitalize()} are wild, and worth {value}."
    if rules.exception_for(card) is not None:
        return f"{card.label} is worth {value} at this table."
    if card.rank == ACE:
        return f"An ace {_ACE_AT.get(place, 'in a run')} is worth {value}."
    return "Twos to nines are worth 5 each." if value != min(card.rank, 10) else ""
