"""The layouts of a spread that could differ in score.

Only three things change a score: where a natural ace lies, whether a set of four went down at
once, and what a wild stands for if it scores as that card. So the search never lists all layouts.
It asks the solver one question for each such choice.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from scorekeeper.rummy.cards import Place
from scorekeeper.rummy.melds import FULL_SET, Set, ace_places, arrangements
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.solver import AcePlaces, Solver
from scorekeeper.rummy.search.spread import Layout, Spread

POLISH_STEPS = 60_000


def any_layout(solver: Solver) -> Layout | None:
    """A layout that may leave anything out. There is none only if a duty cannot be met."""
    return solver.solve(len(solver.spread.pieces))


def tightest(solver: Solver, layout: Layout, *, exact: bool, at_least: int = 0) -> Layout:
    """The layout that leaves the fewest pieces out or, unless `exact`, the best that comes fast."""

    def tighten() -> None:
        nonlocal layout, at_least
        while len(layout.unplaced) > at_least:
            allowance = (at_least + len(layout.unplaced) - 1) // 2
            if better := solver.solve(allowance):
                layout = better
            else:
                at_least = allowance + 1

    if exact:
        tighten()
    else:
        with solver.budget.at_most(POLISH_STEPS):
            tighten()
    return layout


def has_choices(solver: Solver) -> bool:
    """Whether two layouts could differ in score at all."""
    if solver.seating.scored_as_cards or _uncertain_aces(solver):
        return True
    return bool(_possible_fours(solver.spread, solver.budget))


def readings(solver: Solver, layout: Layout) -> Iterator[Layout]:
    """One layout for each way of valuing the cards, leaving out no more than `layout` does."""
    yield from _card_readings(solver, layout)
    fours = _possible_fours(solver.spread, solver.budget)
    yield from _with_fours(solver, fours, len(layout.unplaced))


def ace_options(solver: Solver, index: int, allowance: int) -> dict[Place, Layout]:
    """Each place in which an ace can lie, with a layout that has it there."""
    layouts = {
        place: solver.solve(allowance, {index: frozenset([place])})
        for place in ace_places(solver.spread.rules)
    }
    return {place: layout for place, layout in layouts.items() if layout}


def _with_fours(solver: Solver, fours: list[tuple[int, ...]], allowance: int) -> Iterator[Layout]:
    """The readings in which one or more of these fours went down at once."""
    spread = solver.spread
    taken = {index for meld in spread.declared for index in meld}
    for position, four in enumerate(fours, 1):
        if taken.isdisjoint(four):
            narrower = Solver(replace(spread, declared=(*spread.declared, four)), solver.budget)
            if witness := narrower.solve(allowance):
                yield from _card_readings(narrower, witness)
                yield from _with_fours(narrower, fours[position:], allowance)


def _card_readings(solver: Solver, layout: Layout) -> Iterator[Layout]:
    aces = list(_uncertain_aces(solver).items())
    for witness in solver.wild_readings(layout):
        yield from _ace_readings(solver, witness, len(layout.unplaced), aces, {})


def _ace_readings(
    solver: Solver,
    witness: Layout,
    allowance: int,
    open_aces: list[tuple[int, list[frozenset[Place]]]],
    held: AcePlaces,
) -> Iterator[Layout]:
    """The witness, then for each ace in turn the layouts that first differ from it there."""
    yield witness
    places = witness.places
    for position, (index, groups) in enumerate(open_aces, 1):
        for other in (group for group in groups if places[index] not in group):
            moved = {**held, index: other}
            if found := solver.solve(allowance, moved, wilds_as=witness):
                yield from _ace_readings(solver, found, allowance, open_aces[position:], moved)
        held = {**held, index: next(group for group in groups if places[index] in group)}


def _uncertain_aces(solver: Solver) -> dict[int, list[frozenset[Place]]]:
    """The aces that could have more than one value, each with its places grouped by value."""
    rules = solver.spread.rules
    aces = {}
    for index in solver.seating.aces:
        card = solver.spread.pieces[index].card
        values = {place: rules.value(card, place) for place in ace_places(rules)}
        aces[index] = [
            frozenset(place for place in values if values[place] == value)
            for value in sorted(set(values.values()))
        ]
    return {index: groups for index, groups in aces.items() if len(groups) > 1}


def _possible_fours(spread: Spread, budget: Budget) -> list[tuple[int, ...]]:
    """The ungrouped cards that their owner could have laid down as a set of four."""
    if not spread.rules.double_fours:
        return []
    declared = {index for meld in spread.declared for index in meld}
    free = {
        index: piece
        for index, piece in enumerate(spread.pieces)
        if index not in declared and piece.use != "layoff"
    }
    fours: dict[tuple[int, ...], None] = {}
    for owner, rank in sorted({(piece.owner, piece.card.rank) for piece in free.values()}):
        own = [
            index
            for index, (holder, card, _) in free.items()
            if holder == owner and (card.rank == rank or spread.rules.is_wild(card))
        ]
        for four in combinations(own, FULL_SET):
            budget.spend(40)
            cards = [free[index].card for index in four]
            if any(isinstance(shape, Set) for shape, _ in arrangements(cards, spread.rules)):
                fours[four] = None
    return list(fours)
