"""Answers questions about one spread. What it learns from one question speeds up the next."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from scorekeeper.rummy.cards import Pin, Place
from scorekeeper.rummy.melds import Shape, outline
from scorekeeper.rummy.search.assembly import assemble
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.encoding import Encoding
from scorekeeper.rummy.search.points import Points
from scorekeeper.rummy.search.seats import Pool, Seating
from scorekeeper.rummy.search.spread import Layout, Spread

# The places to which some aces are held.
AcePlaces = Mapping[int, frozenset[Place]]
_TIDYING_STEPS = 20_000


@dataclass(frozen=True)
class Demands:
    """For the referee, who asks about some cards and lets the others help or stay out."""

    placed: Sequence[int] = ()
    idle: Sequence[int] = ()
    # The outlines that declared melds must have.
    meanings: Mapping[tuple[int, ...], Shape] = field(default_factory=dict)
    points: int = 0  # the least that the ungrouped cards must earn
    places_any: bool = False
    keeps_one_of: Sequence[int] | None = None


# Finds a meld to object to.
Flaw = Callable[[Layout], Shape | None]


class Richest(NamedTuple):
    layout: Layout
    points: int
    is_proved: bool  # Otherwise the work limit was reached, and a richer one may exist.


class Solver:
    def __init__(self, spread: Spread, budget: Budget) -> None:
        self.spread = spread
        self.budget = budget
        budget.spend(30 * len(spread.pieces))
        self.seating = Seating(spread)
        self._encoding = Encoding(self.seating, budget)
        self._formula = self._encoding.formula
        self.worths = self._encoding.worths
        self._outs = [variable for variable, _ in self._encoding.outs]
        self._outs_of: dict[Pool, list[int]] = {}
        for variable, seat in self._encoding.outs:
            self._outs_of.setdefault(seat.pool, []).append(variable)
        # Each of these that is assumed true takes the room of one card that might stay out.
        self._ballast = [self._formula.variable() for _ in self._outs]
        self._formula.at_most(len(self._outs), self._outs + self._ballast)

    def solve(
        self, allowance: int = 0, aces: AcePlaces | None = None, wilds_as: Layout | None = None
    ) -> Layout | None:
        """A layout that leaves at most `allowance` pieces out, with aces where they are held.

        Each player's wilds add up as in `wilds_as`, if that is given.
        """
        worths = self.worths.totals_as_in(wilds_as) if wilds_as else []
        return self._layout(self._assumptions(allowance, aces or {}) + worths)

    def wild_readings(self, first: Layout) -> Iterator[Layout]:
        """That layout, then one for each other total of the wilds that leaves no more out."""
        yield first
        if not self.seating.scored_as_cards:
            return
        layout: Layout | None = first
        listing = self._formula.variable()
        while layout:
            self._formula.any_of(-listing, *(-mark for mark in self.worths.totals_as_in(layout)))
            if layout := self._layout([listing, *self._assumptions(len(first.unplaced), {})]):
                yield layout

    def pins_of(self, pool: Pool, allowance: int) -> list[Pin]:
        """All that one of these wilds can stand for, and any pin too hard to rule out."""
        uses = defaultdict(list)
        for variable, seat in self.worths.uses[pool]:
            if seat.pin:
                uses[seat.pin].append(variable)
        found: set[Pin | None] = set()
        ruled_out = set()
        for pin in (pin for pin in uses if pin not in found):
            with self.budget.at_most(self.budget.left // len(uses)):
                self._formula.any_of(-(asking := self._formula.variable()), *uses[pin])
                if layout := self._layout([asking, *self._assumptions(allowance, {})]):
                    found.update(map(layout.pins.get, pool))
                else:
                    ruled_out.add(pin)
        return sorted(uses.keys() - ruled_out, key=lambda pin: (pin.rank, pin))

    def play(self, demands: Demands, flaw: Flaw = lambda _: None) -> Layout | None:
        """A layout that meets the demands, and in which `flaw` finds no meld to object to."""
        found = self._play(demands, flaw)
        return found[0] if found else None

    def richest(self, demands: Demands, flaw: Flaw = lambda _: None) -> Richest | None:
        """Of those layouts, one in which the ungrouped cards earn most."""
        points = self._points  # Its variables must be in every solution.
        if not (found := self._play(demands, flaw)):
            return None
        best = Richest(found[0], points.in_solution(found[1]), is_proved=False)
        with self.budget.at_most(self.budget.left // 2):
            while found := self._play(replace(demands, points=best.points + 1), flaw):
                best = Richest(found[0], points.in_solution(found[1]), is_proved=False)
            return best._replace(is_proved=True)
        return best

    @cached_property
    def _points(self) -> Points:
        return Points(self.seating, self._encoding, self._outs_of)

    def _play(self, demands: Demands, flaw: Flaw) -> tuple[Layout, set[int]] | None:
        asking = self._formula.variable()
        assumed = [asking, *self._assumptions(len(self._outs), {})]
        for pool, outs in self._outs_of.items():
            if placed := sum(index in pool for index in demands.placed):
                assumed.append(-outs[len(pool) - placed])
            if idle := sum(index in pool for index in demands.idle):
                assumed.append(outs[idle - 1])
        for meld, shape in demands.meanings.items():
            hosts = self._encoding.meanings[meld]
            assumed += [-host.variable for host in hosts if outline(host.starter.shape) != shape]
        if demands.points:
            assumed.append(self._points.at_least(demands.points))
        if demands.places_any:
            self._formula.any_of(-asking, *(-outs[-1] for outs in self._outs_of.values()))
        if demands.keeps_one_of is not None:
            kept = set(demands.keeps_one_of)
            firsts = (outs[0] for pool, outs in self._outs_of.items() if kept.intersection(pool))
            self._formula.any_of(-asking, *firsts)
        while (model := self._formula.solve(assumed)) is not None:
            if layout := assemble(self.seating, self._encoding, model, self.budget):
                if not (faulty := flaw(layout)):
                    return layout, model
                self._encoding.rule_out(faulty[0], model, unless=[-asking])
        return None

    def plainest(self, layout: Layout) -> Layout:
        """A layout of the same score that looks like the table, with players' own melds whole."""
        places = layout.places
        aces = {index: frozenset([places[index]]) for index in self._encoding.aces}
        assumed = self._assumptions(len(layout.unplaced), aces) + self.worths.as_in(layout)
        plain = [host for host in self._encoding.hosts if host.wilds <= 1]
        model: set[int] = set()
        claimed: Counter[Pool] = Counter()
        used_up: set[Pool] = set()
        with self.budget.at_most(_TIDYING_STEPS):
            for host in sorted(plain, key=attrgetter("wilds")):
                claims = [seat.claim for seat in host.starter.seats]
                if not used_up.isdisjoint(claims):
                    continue
                if host.variable not in model:
                    model = self._formula.solve([*assumed, host.variable]) or model
                if host.variable in model:
                    assumed.append(host.variable)
                    claimed.update(claims)
                    used_up.update(claim for claim in claims if claimed[claim] == len(claim))
            return self._layout(assumed) or layout
        return layout

    def _assumptions(self, allowance: int, aces: AcePlaces) -> list[int]:
        assumed = self._ballast[allowance:] if allowance else [-out for out in self._outs]
        for index, places in aces.items():
            assumed += [-use for use, place in self._encoding.aces[index] if place not in places]
        return assumed

    def _layout(self, assumed: list[int]) -> Layout | None:
        while (model := self._formula.solve(assumed)) is not None:
            if layout := assemble(self.seating, self._encoding, model, self.budget):
                return layout
        return None
