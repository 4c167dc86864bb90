"""Every way in which a player could have started a meld."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from scorekeeper.rummy.melds import (
    JOKER_RANK,
    Run,
    Set,
    Shape,
    arrangements,
    rank_at,
    run_exists,
    run_of,
    set_with,
)
from scorekeeper.rummy.rules import Need
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.seats import Seat, Seating, Spot
from scorekeeper.rummy.search.spread import place_in


class Starter(NamedTuple):
    owner: str
    shape: Shape
    seats: tuple[Seat, ...]
    # In a meld of wilds alone: the step at which one of them stands for itself, and that piece.
    itself: tuple[int, int] | None = None

    @property
    def copies(self) -> int:
        """How many times over its owner has the cards for it."""
        claims = [seat.claim for seat in self.seats]
        return min(len(claim) // claims.count(claim) for claim in claims)


def declared_starters(seating: Seating, meld: tuple[int, ...], budget: Budget) -> Iterator[Starter]:
    """The meanings of a meld that a player has declared."""
    pieces = seating.spread.pieces
    budget.spend(20 * len(meld))
    for shape, order in arrangements([pieces[index].card for index in meld], seating.rules):
        ranks = shape.ranks if isinstance(shape, Run) else [shape.rank] * shape.size
        seats = (
            Seat((meld[at],), ranks[step], place_in(shape, step), claim=(meld[at],))
            for step, at in enumerate(order)
        )
        yield Starter(pieces[meld[0]].owner, shape, tuple(seats))


def found_starters(seating: Seating, owner: str, need: Need, budget: Budget) -> Iterator[Starter]:
    """The melds of one kind and size among a player's ungrouped cards."""
    themselves = _wilds_as_themselves(seating, owner)
    spots = [*seating.own[owner], *themselves]
    if need.kind == "set":
        starts = {("", rank) for suit, rank in spots if not suit}
    else:
        starts = {
            (suit, rank_at(rank - n)) for suit, rank in spots if suit for n in range(need.size)
        }
    for suit, low in sorted(starts):
        for seats in _seatings(seating, owner, suit, low, need.size):
            budget.spend(5)
            shape = _shape(seating, suit, low, seats)
            if not shape or not (starter := Starter(owner, shape, seats)).copies:
                continue
            if any(seat.natural for seat in seats):
                yield starter
                continue
            steps = {seat.rank: n for n, seat in enumerate(seats) if seat.pool == seating.wilds}
            for rank, step in steps.items():
                for index in themselves.get((suit, rank), ()):
                    yield starter._replace(itself=(step, index))


def _wilds_as_themselves(seating: Seating, owner: str) -> dict[Spot, list[int]]:
    spots: dict[Spot, list[int]] = {}
    for index in seating.own_wilds.get(owner, ()) if seating.rules.wild_natural else ():
        card = seating.spread.pieces[index].card
        for suit in ("", card.suit) if card.suit else ():
            spots.setdefault((suit, card.rank), []).append(index)
    return spots


def _seatings(
    seating: Seating, owner: str, suit: str, low: int, size: int
) -> Iterator[tuple[Seat, ...]]:
    own, wilds = seating.own[owner], seating.own_wilds.get(owner, ())

    def candidates(rank: int) -> list[Seat]:
        seats = own.get((suit, rank), [])
        if wilds and rank != JOKER_RANK:
            return [*seats, Seat(seating.wilds, rank, "run" if suit else "set", claim=wilds)]
        return seats

    if not suit:
        enough = wilds or sum(len(seat.claim) for seat in candidates(low)) >= size
        return combinations_with_replacement(candidates(low) if enough else (), size)
    ranks = [rank_at(low + step) for step in range(size)]
    gaps = sum((suit, rank) not in own for rank in ranks)
    if gaps > len(wilds) or not run_exists(low, size, seating.rules):
        return iter(())
    return product(*map(candidates, ranks))


def _shape(seating: Seating, suit: str, low: int, seats: Sequence[Seat]) -> Shape | None:
    if suit:
        return run_of(suit, low, [seat.place for seat in seats], seating.rules)
    shape: Set | None = Set(low, 0)
    for seat in seats:
        shape = shape and set_with(shape, seat.bars, seating.rules)
    return shape
