"""Yes-or-no variables and constraints on them. Only this and its limits know the SAT solver."""

from collections.abc import Sequence
from itertools import pairwise

from pysat.solvers import Gluecard4, Minicard

from scorekeeper.rummy.search.budget import Budget, OutOfWorkError
from scorekeeper.rummy.search.solver_limits import set_limits

_PROPAGATIONS_PER_STEP = 8
# Each conflict leaves a learnt clause that slows all later steps, so conflicts have a limit too.
# A larger formula than two packs usually make leaves longer clauses, and is allowed fewer.
_MOST_CONFLICTS, _USUAL_VARIABLES = 25_000, 1_000


class Formula:
    """A variable is a positive number, and its negation the negative one.

    The solver's memory is freed with the last reference to it, so keep it out of reference cycles,
    such as a nested function that calls itself. The garbage collector cannot see how large it is.
    """

    def __init__(self, budget: Budget, *, is_huge: bool) -> None:
        # Gluecard settles more real tables within the limit, but looks at that limit only now and
        # then, and on a huge table overruns it by seconds. Minicard stops on time.
        self._solver = Minicard() if is_huge else Gluecard4()
        self._most_conflicts = _MOST_CONFLICTS // 2 if is_huge else _MOST_CONFLICTS
        self._budget = budget
        self._variables = 0
        self._propagations = 0

    def variable(self) -> int:
        self._budget.spend(8)
        self._variables += 1
        return self._variables

    def any_of(self, *literals: int) -> None:
        self._solver.add_clause(literals)

    def at_most(self, count: int, literals: Sequence[int]) -> None:
        if count < len(literals):
            self._solver.add_atmost(literals, count)

    def at_least(self, count: int, literals: Sequence[int]) -> None:
        if count > len(literals):
            self.any_of()
        elif count == 1:
            self.any_of(*literals)
        else:
            self.at_most(len(literals) - count, [-literal for literal in literals])

    def exactly(self, count: int, literals: Sequence[int]) -> None:
        self.at_least(count, literals)
        self.at_most(count, literals)

    def no_more_than(self, these: Sequence[int], those: Sequence[int]) -> None:
        """At most as many of these are true as of those."""
        if these:
            self.at_most(len(those), [*these, *(-literal for literal in those)])

    def tally(self, literals: Sequence[int], most: int) -> list[int]:
        """At most `most` of these are true, and just as many of the new variables returned."""
        marks = [self.variable() for _ in literals[:most]]
        for first, second in pairwise(marks):
            self.any_of(first, -second)
        self.no_more_than(literals, marks)
        self.no_more_than(marks, literals)
        return marks

    def implied_by(self, literals: Sequence[int]) -> int:
        """A new variable that is true if any of these is."""
        variable = self.variable()
        for literal in literals:
            self.any_of(-literal, variable)
        return variable

    def twin(self, literal: int) -> int:
        """A new variable that is true just when this is, since a count cannot hold one twice."""
        variable = self.implied_by([literal])
        self.any_of(literal, -variable)
        return variable

    def solve(self, assumed: Sequence[int]) -> set[int] | None:
        """The true variables of a solution in which the assumed literals hold, if there is one."""
        self._budget.spend(50 + self._variables // 10)
        conflicts = self._solver.accum_stats()["conflicts"]
        most = self._most_conflicts * _USUAL_VARIABLES // max(self._variables, _USUAL_VARIABLES)
        propagations = max(self._budget.left, 1) * _PROPAGATIONS_PER_STEP
        set_limits(self._solver, conflicts=most - conflicts, propagations=propagations)
        # Only when it may be interrupted does the solver let other threads run.
        solved = self._solver.solve_limited(assumed, expect_interrupt=True)
        before, self._propagations = self._propagations, self._solver.accum_stats()["propagations"]
        self._budget.spend((self._propagations - before) // _PROPAGATIONS_PER_STEP)
        if solved is None:
            raise OutOfWorkError
        return {literal for literal in self._solver.get_model() if literal > 0} if solved else None
