"""The constraints that make one player's starting melds the round's contract."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product

from scorekeeper.rummy.melds import Run, Set, Shape, run_follows
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.search.formula import Formula

# Each possible starting meld: its variable, and its outline when it went down.
Started = Sequence[tuple[int, Shape]]


def meet_contract(formula: Formula, rules: Rules, melds: Started) -> None:
    """Exactly as many sets and runs as asked for, and enough of them of each size."""
    for kind in ("set", "run"):
        own = [(v, shape) for v, shape in melds if isinstance(shape, Run) == (kind == "run")]
        sizes = Counter(need.size for need in rules.contract if need.kind == kind)
        formula.at_most(sizes.total(), [variable for variable, _ in own])
        for size in sizes:
            long_enough = [variable for variable, shape in own if shape.size >= size]
            formula.at_least(sum(sizes[n] for n in sizes if n >= size), long_enough)
    if rules.runs_kept_apart:
        _keep_apart(formula, rules, melds)
    if rules.sets_differ:
        sets = [(variable, shape.rank) for variable, shape in melds if isinstance(shape, Set)]
        for rank in sorted({rank for _, rank in sets}):
            formula.at_most(1, [variable for variable, each in sets if each == rank])


def _keep_apart(formula: Formula, rules: Rules, melds: Started) -> None:
    by_span: dict[Run, list[int]] = defaultdict(list)
    for variable, shape in melds:
        if isinstance(shape, Run):
            by_span[Run(shape.suit, shape.low, shape.size)].append(variable)
    is_started = {run: formula.implied_by(variables) for run, variables in by_span.items()}
    for lower, upper in product(is_started, repeat=2):
        if run_follows(lower, upper, rules):
            formula.any_of(-is_started[lower], -is_started[upper])
