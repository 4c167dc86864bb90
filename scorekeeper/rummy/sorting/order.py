"""What the order of a group's cards says: where its melds part, and what each card is in them."""

from functools import cache

from scorekeeper.rummy.cards import ACE, Card, Cards, Pin, Place
from scorekeeper.rummy.melds import (
    FULL_RUN,
    Arrangement,
    Run,
    Set,
    arrangements,
    outline,
    places_in,
)
from scorekeeper.rummy.rules import Rules


def melds_in(cards: Cards, rules: Rules) -> tuple[Cards, ...]:
    """The group as one meld, or as several that touch. Nothing, if it is neither."""

    @cache
    def onward(start: int) -> tuple[Cards, ...]:
        for end in range(min(len(cards), start + 2 * FULL_RUN), start + 1, -1):
            if arrangements(cards[start:end], rules) and (end == len(cards) or onward(end)):
                return cards[start:end], *onward(end)
        return ()

    return onward(0)


def lies_in_order(cards: Cards, rules: Rules) -> bool:
    """Whether the ranks rise or fall, as they do in part of a run. An ace may be at either end."""
    low = [card.rank for card in cards if not rules.is_wild(card)]
    high = [ACE + FULL_RUN if rank == ACE else rank for rank in low]
    return any(sorted(ranks) in (ranks, ranks[::-1]) for ranks in (low, high))


def as_laid(cards: Cards, rules: Rules) -> tuple[Cards, ...]:
    """The group's melds, with each ace and wild pinned where the order leaves no doubt."""
    return tuple(_pinned(meld, rules) for meld in melds_in(cards, rules)) or (cards,)


def _pinned(meld: Cards, rules: Rules) -> Cards:
    ways = arrangements(meld, rules)
    ways = [each for way in ways for each in _as_it_lies(meld, way, rules)] or ways
    if len({outline(way.shape) for way in ways}) > 1:
        return meld
    shape, order = ways[0]
    suit = shape.suit if isinstance(shape, Run) else ""
    seats = dict(zip(order, zip(shape.ranks, places_in(shape), strict=True), strict=True))
    if suit and rules.ace_runs == "wrap" and shape.ranks[0] == ACE:
        seats[order[0]] = ACE, ""  # Someone's king may have been laid off beneath it.
    return tuple(_pin(card, *seats[at], suit, rules) for at, card in enumerate(meld))


def _as_it_lies(meld: Cards, way: Arrangement, rules: Rules) -> list[Arrangement]:
    """A run may be fanned upward or downward, and a set in any order."""
    if isinstance(way.shape, Set):
        return [way]
    upward = tuple(range(len(meld)))
    return [
        way._replace(order=order)
        for order in (upward, upward[::-1])
        if all(
            rules.is_wild(meld[at]) or meld[at].rank == rank
            for at, rank in zip(order, way.shape.ranks, strict=True)
        )
    ]


def _pin(card: Card, rank: int, place: Place, suit: str, rules: Rules) -> Card:
    if rules.is_wild(card):
        return card.pinned(Pin("" if place == "run" else place, rank, suit))
    return card.pinned(Pin(place)) if card.rank == ACE and place else card
