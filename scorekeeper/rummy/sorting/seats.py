"""Whose each group is, by where it lies and which way it faces, and which is the discard pile.

Angles run clockwise from the bottom of the picture. Seats are numbered the same way.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from scorekeeper.rummy.sorting import Group
from scorekeeper.rummy.sorting.kinds import Kind

PILE = -1
_AS_THE_PILE: dict[Kind, float] = {"meld": 5, "broken": 2, "fits": 1}
_NO_PILE, _MORE_OF_THE_PILE, _EMPTY_SEAT = 3.5, 3, 8
_PILES_TRIED, _FITTINGS = 5, 2
# In radians: how far groups stray from facing their player, players from facing the middle, and
# seats from where a round or a square table would have them.
_FACING_SPREAD, _SEAT_SKEW, _SEAT_SPREAD = 0.2, 0.35, 0.5
# For a group that faces any way at all: at a tidy table, and at an untidy one.
_ASKEW, _UNTIDY = 4.5, 1.7
_OFF_CENTRE = 0.4  # card lengths
_WORTH_KEEPING = 9


class Seat(NamedTuple):
    bearing: float  # from the middle of the table
    facing: float  # the turn of its cards

    def nearness(self, point: complex) -> float:
        return (point / cmath.rect(1, self.facing)).imag


class Seating(NamedTuple):
    cost: float
    seats: list[Seat]
    # For each group, the further cost of each seat and of PILE. The cheapest is first, at 0.
    owners: list[list[tuple[float, int]]]


def seatings(groups: Sequence[Group], kinds: Sequence[Kind], players: int) -> list[Seating]:
    """The likeliest for each group that could be the pile, and for there being none."""
    spots = [card.middle for group in groups for card in group.seen] or [0j]
    across, down = [spot.real for spot in spots], [spot.imag for spot in spots]
    middle = complex(min(across) + max(across), min(down) + max(down)) / 2
    spread = max(0.35 * max(abs(spot - middle) for spot in spots), 0.8)
    off_centre = [(abs(group.middle - middle) / spread) ** 2 / 2 for group in groups]
    central = sorted(
        range(len(groups)), key=lambda n: off_centre[n] + _AS_THE_PILE.get(kinds[n], 0)
    )
    found = []
    for pile in (None, *central[:_PILES_TRIED]):
        centre, cost = middle, float(_NO_PILE)
        if pile is not None:
            way = middle - groups[pile].middle
            # The pile lies beside the stock, which is not seen.
            centre = groups[pile].middle + way / max(abs(way) / _OFF_CENTRE, 2)
            cost = off_centre[pile]
        table = _Table(
            groups, [_pile_cost(groups, kinds, at, pile) for at in range(len(groups))], pile, centre
        )
        found.append(table.seated(players, cost, is_tidy=True))
        if min(each.cost for each in found) > cost + _UNTIDY * len(groups):
            found.append(table.seated(players, cost, is_tidy=False))
    least = min(each.cost for each in found)
    return [each for each in found if each.cost < least + _WORTH_KEEPING]


def _arrangements(players: int) -> Iterator[tuple[float, list[float]]]:
    """Evenly round the table, or at some sides of a square one."""
    yield 0, [math.tau * seat / players for seat in range(players)]
    if players < 4:
        for sides in combinations((1, 2, 3), players - 1):
            yield 4 - players, [math.tau * side / 4 for side in (0, *sides)]


def _pile_cost(groups: Sequence[Group], kinds: Sequence[Kind], at: int, pile: int | None) -> float:
    """A pile that is spread out may have gaps."""
    if pile is None:
        return math.inf
    gap = min(abs(a.middle - b.middle) for a in groups[at].seen for b in groups[pile].seen)
    further = _MORE_OF_THE_PILE + 6 * max(gap - 0.9, 0) if at != pile else 0
    return _AS_THE_PILE.get(kinds[at], 0) + further


class _Table:
    def __init__(
        self, groups: Sequence[Group], pile_costs: list[float], pile: int | None, centre: complex
    ) -> None:
        self.pile, self.pile_costs = pile, pile_costs
        self.ways = [group.middle - centre for group in groups]
        self.bearings = [cmath.phase(way / 1j) for way in self.ways]
        # Doubled, since half a turn makes no difference to a card.
        self.turns = [sum(cmath.rect(1, 2 * card.turn) for card in it.seen) for it in groups]

    def seated(self, players: int, cost: float, is_tidy: bool) -> Seating:
        fitted = (self._fitted(each, cost + odd, is_tidy) for odd, each in _arrangements(players))
        return min(fitted, key=lambda each: each.cost)

    def _fitted(self, bearings: list[float], cost: float, is_tidy: bool) -> Seating:
        """Groups go to the seats that suit them, and seats move to suit their groups, in turns."""
        seats = [Seat(bearing, bearing) for bearing in bearings]
        for _ in range(_FITTINGS):
            owners = [min(self._costs(at, seats, is_tidy))[1] for at in range(len(self.ways))]
            own = [[at for at, it in enumerate(owners) if it == n] for n in range(len(seats))]
            seats = [self._seat(*each, is_tidy) for each in zip(bearings, own, strict=True)]
        for seat, bearing, groups in zip(seats, bearings, own, strict=True):
            cost += _miss(seat.bearing - bearing, _SEAT_SPREAD) + _EMPTY_SEAT * (not groups)
            cost += _miss(seat.facing - seat.bearing, _SEAT_SKEW)
        first = seats.index(min(seats, key=lambda seat: _miss(seat.bearing, 1)))
        seats = seats[first:] + seats[:first]
        costs = [sorted(self._costs(at, seats, is_tidy)) for at in range(len(self.ways))]
        further = [[(each - own[0][0], owner) for each, owner in own] for own in costs]
        return Seating(cost + sum(own[0][0] for own in costs), seats, further)

    def _seat(self, bearing: float, own: list[int], is_tidy: bool) -> Seat:
        way = sum(self.ways[at] for at in own) + cmath.rect(1, bearing) * 1j
        seen = cmath.phase(way / 1j)
        if not is_tidy:
            return Seat(seen, seen)
        turn = sum(self.turns[at] for at in own) + cmath.rect(0.5, 2 * seen)
        facing = seen + math.remainder(cmath.phase(turn) / 2 - seen, math.pi)
        return Seat(seen + (facing - seen) / 2, facing)

    def _costs(self, at: int, seats: list[Seat], is_tidy: bool) -> Iterator[tuple[float, int]]:
        yield self.pile_costs[at], PILE
        for number, seat in enumerate(seats if at != self.pile else ()):
            askew = math.remainder(cmath.phase(self.turns[at]) / 2 - seat.facing, math.pi)
            cost = min(_miss(askew, _FACING_SPREAD), _ASKEW) if is_tidy else _UNTIDY
            cost += _miss(self.bearings[at] - seat.bearing, 0.1 + 1.4 / len(seats))
            # Nobody's cards lie in the very middle, still less beyond it.
            yield cost + 4 * max(1.2 - seat.nearness(self.ways[at]), 0), number


def _miss(angle: float, spread: float) -> float:
    return (math.remainder(angle, math.tau) / spread) ** 2 / 2
