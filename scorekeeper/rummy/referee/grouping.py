"""The melds among the cards that were tapped for the table, and what each could be."""

from contextlib import suppress
from functools import cache

from scorekeeper.rummy.cards import Cards, Pin
from scorekeeper.rummy.melds import FULL_RUN, Run, Shape, arrangements, outline
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.search.budget import Budget, OutOfWorkError
from scorekeeper.rummy.search.solver import Solver
from scorekeeper.rummy.search.spread import Piece, Spread


def grouped(cards: Cards, rules: Rules) -> tuple[Cards, ...]:
    """Meld by meld as they were tapped, or else in any order. Cards that fail stay as they are."""

    @cache
    def in_order(start: int) -> tuple[Cards, ...] | None:
        if start == len(cards):
            return ()
        for end in range(min(len(cards), start + FULL_RUN), start + 1, -1):
            if arrangements(cards[start:end], rules) and (rest := in_order(end)) is not None:
                return (cards[start:end], *rest)
        return None

    if melds := in_order(0):
        return melds
    with suppress(OutOfWorkError):
        if layout := Solver(
            Spread(rules, tuple(Piece("", card) for card in cards)), Budget()
        ).solve():
            return tuple(tuple(cards[index] for index in meld.pieces) for meld in layout.melds)
    return (cards,)


def meanings(meld: Cards, rules: Rules) -> dict[Shape, Cards]:
    """Each thing that a meld could be, with its cards in order and its wilds pinned."""
    pinned = {}
    for shape, order in arrangements(meld, rules):
        if isinstance(shape, Run):
            pins = [Pin("", rank, shape.suit) for rank in shape.ranks]
        else:
            pins = [Pin("", shape.rank)] * shape.size
        pinned[outline(shape)] = tuple(
            meld[at].pinned(pin) if rules.is_wild(meld[at]) else meld[at]
            for at, pin in zip(order, pins, strict=True)
        )
    return pinned
