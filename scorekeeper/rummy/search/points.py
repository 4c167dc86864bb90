"""Adds up what the ungrouped cards earn by being played, so that a least sum can be demanded."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from math import gcd

from scorekeeper.rummy.melds import FULL_SET, Set
from scorekeeper.rummy.search.encoding import Encoding
from scorekeeper.rummy.search.seats import Pool, Seat, Seating
from scorekeeper.rummy.wild_pins import with_pin

# A literal, and the points that are earned if it holds.
_Term = tuple[int, int]


class Points:
    """Where melds score nothing, a card earns what it would have cost in hand.

    Wilds that share a pool must come dearest first, since that is the order in which they play.
    """

    def __init__(
        self, seating: Seating, encoding: Encoding, outs: Mapping[Pool, Sequence[int]]
    ) -> None:
        self._seating, self._encoding, self._formula = seating, encoding, encoding.formula
        terms = [term for pool in seating.pools for term in self._of_pool(pool, outs[pool])]
        terms += self._of_fours() if seating.rules.double_fours else ()
        self._terms = sorted((term for term in terms if term[1]), key=lambda term: -term[1])
        points = [points for _, points in self._terms]
        self._most_from = [*accumulate(reversed(points), initial=0)][::-1]
        self._unit = gcd(*points) or 1
        # That the terms from this one on come to at least so much.
        self._reaches: dict[tuple[int, int], int] = {}

    def in_solution(self, model: set[int]) -> int:
        return sum(n for literal, n in self._terms if (abs(literal) in model) == (literal > 0))

    def at_least(self, points: int) -> int:
        """A variable that can be true only if the cards earn this much."""
        waiting: list[tuple[int, int]] = []

        def reaches(at: int, wanted: int) -> int:
            key = (at, wanted) if wanted <= self._most_from[at] else (-1, 0)
            if key not in self._reaches:
                self._reaches[key] = self._formula.variable()
                waiting.append(key)
            return self._reaches[key]

        goal = reaches(0, -(-points // self._unit) * self._unit)
        while waiting:
            at, wanted = key = waiting.pop()
            if at < 0:
                self._formula.any_of(-self._reaches[key])
            elif wanted > 0:
                literal, earned = self._terms[at]
                self._formula.any_of(-self._reaches[key], literal, reaches(at + 1, wanted))
                if wanted > earned:
                    self._formula.any_of(-self._reaches[key], reaches(at + 1, wanted - earned))
        return goal

    def _of_pool(self, pool: Pool, outs: Sequence[int]) -> Iterator[_Term]:
        rules, pieces = self._seating.rules, self._seating.spread.pieces
        if rules.scoring == "melds" and pool[0] in self._encoding.aces:
            uses = [(v, Seat(pool, 0, place)) for v, place in self._encoding.aces[pool[0]]]
        elif pool in self._encoding.worths.uses:
            uses = self._encoding.worths.uses[pool]
        else:
            values = (
                rules.value(pieces[index].card, "set" if rules.scoring == "melds" else "")
                for index in reversed(pool)
            )
            yield from zip((-out for out in outs), values, strict=True)
            return
        # The value depends on the place, so each card climbs from one value to the next.
        played = [(variable, self._value(seat)) for variable, seat in uses if variable not in outs]
        for below, value in pairwise([0, *sorted({value for _, value in played})]):
            enough = [variable for variable, each in played if each >= value]
            yield from ((mark, value - below) for mark in self._formula.tally(enough, len(pool)))

    def _of_fours(self) -> Iterator[_Term]:
        """A new set and one lay-off on it could have gone down at once, and so count again."""
        loose = set(self._seating.pools)
        for _, (_, shape, seats, _, _), _, layoffs in self._encoding.hosts:
            if isinstance(shape, Set) and shape.size == FULL_SET - 1 and seats[0].pool in loose:
                fourths = [self._formula.variable() for _ in layoffs]
                self._formula.at_most(1, fourths)
                for fourth, (variable, seat) in zip(fourths, layoffs, strict=True):
                    self._formula.any_of(-fourth, variable)
                    yield fourth, sum(map(self._value, (*seats, seat)))

    def _value(self, seat: Seat) -> int:
        card = self._seating.spread.pieces[seat.pool[0]].card
        return self._seating.rules.value(with_pin(card, seat.pin), seat.place)
