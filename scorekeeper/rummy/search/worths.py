"""Counts what the wilds are worth, where they score as the cards that they stand for.

One player's equal wilds can change places without changing a score, so all that is counted is how
many of a pool have each value, and what that comes to for each player.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import cached_property
from itertools import combinations_with_replacement, product

from scorekeeper.rummy.cards import Pin, Place
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.formula import Formula
from scorekeeper.rummy.search.seats import Pool, Seat, Seating
from scorekeeper.rummy.search.spread import Layout
from scorekeeper.rummy.wild_pins import with_pin


class Worths:
    def __init__(self, seating: Seating, formula: Formula, budget: Budget) -> None:
        self._spread, self._formula, self._budget = seating.spread, formula, budget
        self.uses: dict[Pool, list[tuple[int, Seat]]] = {
            pool: [] for pool in seating.scored_as_cards
        }
        # For a pool and a value: that at least one has it, at least two, and so on.
        self._marks: dict[tuple[Pool, int], list[int]] = {}

    def count(self) -> None:
        """Once every use is known."""
        for pool, uses in self.uses.items():
            by_value = defaultdict(list)
            for variable, seat in uses:
                by_value[self._value(pool[0], seat.pin, seat.place)].append(variable)
            for value, variables in by_value.items():
                self._marks[pool, value] = self._formula.tally(variables, len(pool))

    def values(self, pool: Pool, layout: Layout) -> list[int]:
        return sorted(self._value(i, layout.pins.get(i), layout.places[i]) for i in pool)

    def as_in(self, layout: Layout) -> list[int]:
        """Variables that are all true just when the wilds are worth what they are in the layout."""
        return [
            self._marks[pool, value][times - 1]
            for pool in self.uses
            for value, times in Counter(self.values(pool, layout)).items()
        ]

    def totals_as_in(self, layout: Layout) -> list[int]:
        """The same, for just what each player's wilds add up to."""
        return [
            totals[sum(sum(self.values(pool, layout)) for pool in pools)]
            for pools, totals in self._totals
        ]

    @cached_property
    def _totals(self) -> list[tuple[list[Pool], dict[int, int]]]:
        """The pools that score together, and a variable for each total that they could have."""
        together: dict[Hashable, list[Pool]] = defaultdict(list)
        for pool in self.uses:
            may_double = self._spread.rules.double_fours
            together[pool if may_double else self._spread.pieces[pool[0]].owner].append(pool)
        found = []
        for first, *others in together.values():
            totals = self._totals_of(first)
            for pool in others:
                pairs = product(totals.items(), self._totals_of(pool).items())
                totals = self._summed((a + b, [one, other]) for (a, one), (b, other) in pairs)
            found.append(([first, *others], totals))
        return found

    def _totals_of(self, pool: Pool) -> dict[int, int]:
        marks = {value: each for (own, value), each in self._marks.items() if own == pool}
        counts = map(Counter, combinations_with_replacement(marks, len(pool)))
        return self._summed(
            (sum(count.elements()), [marks[value][times - 1] for value, times in count.items()])
            for count in counts
            if all(times <= len(marks[value]) for value, times in count.items())
        )

    def _summed(self, ways: Iterable[tuple[int, list[int]]]) -> dict[int, int]:
        """Each way is a total, and the variables that together give it. Just one way holds."""
        totals: dict[int, int] = defaultdict(self._formula.variable)
        for total, variables in ways:
            self._budget.spend(3)
            self._formula.any_of(totals[total], *(-variable for variable in variables))
        self._formula.at_most(1, list(totals.values()))
        return dict(totals)

    def _value(self, index: int, pin: Pin | None, place: Place) -> int:
        return self._spread.rules.value(with_pin(self._spread.pieces[index].card, pin), place)
