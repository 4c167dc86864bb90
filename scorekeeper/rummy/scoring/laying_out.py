"""Finds one layout of the table or, where none is legal, the nearest and what is wrong with it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.rummy.problems import Problem
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.scoring.blame import homeless_cards
from scorekeeper.rummy.scoring.melded import spread_of
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.readings import any_layout, tightest
from scorekeeper.rummy.search.solver import Solver
from scorekeeper.rummy.search.spread import Layout, Spread


class LaidOut(NamedTuple):
    solver: Solver
    layout: Layout
    faults: list[Problem]


def lay_out(round_: Round, spread: Spread, budget: Budget) -> LaidOut:
    solver = Solver(spread, budget)
    if layout := any_layout(solver) if spread.has_unseen else solver.solve():
        layout = solver.plainest(tightest(solver, layout, exact=False))
        return LaidOut(solver, layout, list(homeless_cards(round_, spread, layout, budget)))

    excused = bool(spread.must_start) and not spread.rules.contract
    if excused:
        solver = Solver(replace(spread, must_start=frozenset()), budget)
    layout = any_layout(solver)
    assert layout, "the caller has checked that each contract can be met"
    at_least = 0 if excused else 1
    layout = solver.plainest(tightest(solver, layout, exact=False, at_least=at_least))
    faults = list(homeless_cards(round_, spread, layout, budget))
    if excused:
        faults += _early_layoffs(round_, spread, layout, budget)
    return LaidOut(solver, layout, faults)


def can_start(round_: Round, player: str, budget: Budget) -> bool:
    """Whether a player's own cards hold a meld or, where there is one, the contract."""
    alone = replace(round_, entries={player: round_.entered[player]})
    spread, _ = spread_of(alone, has_unseen=True)
    return bool(spread.pieces and any_layout(Solver(spread, budget)))


def _early_layoffs(
    round_: Round, spread: Spread, layout: Layout, budget: Budget
) -> Iterator[Problem]:
    starters = {meld.owner for meld in layout.melds}
    suspects = [p for p in round_.entered if p in spread.must_start and p not in starters]
    for player in [p for p in suspects if not can_start(round_, p, budget)] or suspects:
        entry = round_.entered[player]
        if not entry.melds:
            yield Problem("layoff_before_meld", player, entry.table_cards)
