"""The SAT solver stops at its limits on every system, and is freed when its search ends."""

import gc
import random
import weakref
from itertools import combinations

import pytest
from pysat.solvers import Gluecard4, Minicard

from scorekeeper.formats.position import read_position
from scorekeeper.rummy.referee import rule
from scorekeeper.rummy.scoring import score_round, sketch_round
from scorekeeper.rummy.search import formula, solver_limits
from scorekeeper.rummy.search.budget import Budget, OutOfWorkError
from tests.sheets import rules_of
from tests.simulation import as_round, play_round


def work_on_nine_pigeons_in_eight_holes(steps, is_huge):
    pigeons = formula.Formula(Budget(steps), is_huge=is_huge)
    rows = [[pigeons.variable() for _ in range(8)] for _ in range(9)]
    for row in rows:
        pigeons.any_of(*row)
    for hole in zip(*rows, strict=True):
        for one, other in combinations(hole, 2):
            pigeons.any_of(-one, -other)
    with pytest.raises(OutOfWorkError):
        pigeons.solve([])
    return pigeons._solver.accum_stats()


@pytest.mark.parametrize("upper_half", [7, -7])
@pytest.mark.parametrize("is_huge", [False, True])
@pytest.mark.parametrize(("steps", "conflicts"), [(1500, 25_000), (500_000, 300)])
def test_the_limits_hold_where_a_long_has_32_bits(
    monkeypatch, steps, conflicts, is_huge, upper_half
):
    monkeypatch.setattr(formula, "_MOST_CONFLICTS", conflicts)
    usual = work_on_nine_pigeons_in_eight_holes(steps, is_huge)

    def spoilt(setter):
        return lambda solver, limit: setter(solver, limit + (upper_half << 32))

    kind = Minicard if is_huge else Gluecard4
    for name in ("conf_budget", "prop_budget"):
        monkeypatch.setattr(kind, name, spoilt(getattr(kind, name)))
    monkeypatch.setattr(solver_limits, "_IS_LONG_SHORT", True)
    assert work_on_nine_pigeons_in_eight_holes(steps, is_huge) == usual


@pytest.fixture
def solvers(monkeypatch):
    """Each that was made, for as long as it lives without the garbage collector's help."""
    made, real = [], formula.Formula.__init__

    def note(self, *args, **keywords):
        real(self, *args, **keywords)
        made.append(weakref.ref(self._solver))

    monkeypatch.setattr(formula.Formula, "__init__", note)
    gc.disable()
    yield made
    gc.enable()


@pytest.mark.parametrize("game", ["pagat", "persian", "wild-500", "5000", "contract"])
def test_no_solver_outlives_the_scoring_of_its_round(solvers, game):
    rng, rules = random.Random(2), rules_of(game, wild_rank=2 if game == "5000" else "none")
    for _ in range(6):
        round_ = as_round(rng, play_round(rng, rules, 4))
        score_round(round_), sketch_round(round_), score_round(round_, Budget(4000))
    assert solvers
    assert not any(solver() for solver in solvers)


@pytest.mark.parametrize("question", ["take 8C", "go out"])
def test_no_solver_outlives_a_ruling(solvers, question):
    text = f"melds: 5C 6C 7C\npile: 8C 9D\nhand: 3H 3D 3S 9C JK\nquestion: {question}"
    rule(read_position(text, rules_of("pagat")))
    assert solvers
    assert not any(solver() for solver in solvers)
