"""What a column of numbers gives away about itself, whatever its heading."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, permutations
from statistics import median

Numbers = Sequence[int | None]
_OUT_OF_SCALE, _LARGE = 5, 1000
_ROW_STATISTICS: tuple[Callable[[list[int]], float], ...] = (
    sum,
    max,
    min,
    lambda row: max(row) - min(row),
    lambda row: max(row) - sorted(row)[-2:][0],
    lambda row: sorted(row)[:2][-1] - min(row),
    lambda row: sum(row) / len(row),
)


def share(truths: Iterable[object]) -> float:
    """0 if there are none."""
    found = [bool(each) for each in truths]
    return sum(found) / len(found) if found else 0


def given(numbers: Iterable[int | None]) -> list[int]:
    return [number for number in numbers if number is not None]


def counts(numbers: Numbers, *, in_groups: bool = False) -> bool:
    """Whether they go 1, 2, 3 and perhaps start again. In groups, each may be repeated."""
    found = given(numbers)
    if len(set(found)) < 2 or found[0] not in (0, 1):
        return False
    return all(
        after in (before + 1, found[0]) or (in_groups and after == before)
        for before, after in pairwise(found)
    )


def starts_again(numbers: Numbers) -> bool:
    return any(after < before for before, after in pairwise(given(numbers)))


def creeps(numbers: Numbers) -> bool:
    """As ids and years do."""
    steps = [after - before for before, after in pairwise(given(numbers))]
    return len(steps) > 1 and (set(steps) <= {0, 1} or set(steps) <= {0, -1})


def is_in_order(numbers: Numbers, *, has_gaps: bool = False) -> bool:
    """Whether it is a count, which may start again or have a slip."""
    found = given(numbers)
    steps = list(pairwise(found))
    if not steps or (has_gaps and found in (sorted(found), sorted(found, reverse=True))):
        return bool(found) and (has_gaps or found == [1])
    return share(abs(after - before) <= 1 or after == 1 for before, after in steps) >= 0.75


def scale(numbers: Numbers) -> int:
    return max(map(abs, given(numbers)), default=0)


def is_in_scale(numbers: Numbers, others: Sequence[Numbers]) -> bool:
    usual = median(map(scale, others))
    lowest = usual / _OUT_OF_SCALE if given(numbers)[2:] else usual / _OUT_OF_SCALE**2
    return lowest <= scale(numbers) <= max(2 * max(map(scale, others)), _LARGE)


def accumulates(totals: Numbers, scores: Numbers) -> bool:
    """Whether these are the running totals of those, which may start again."""
    pairs = [(total, score or 0) for total, score in zip(totals, scores, strict=False)]
    known = [(total, score) for total, score in pairs if total is not None]
    steps = [(now == was + score, now == score) for (was, _), (now, score) in pairwise(known)]
    has_added = any(adds and not restarts for adds, restarts in steps)
    return has_added and share(map(any, steps)) >= 0.75


def is_derived(numbers: Numbers, others: Sequence[Numbers]) -> bool:
    """Whether it is a sum, a margin or the like of the other columns."""
    if len(others) < 2 or not any(numbers):
        return False
    for sign in (1, -1):  # Points to go fall as the running total rises.
        steps = [None if a is None or b is None else sign * (b - a) for a, b in pairwise(numbers)]
        for other in others if len(given(steps)) > 1 else ():
            if share(it == due for it, due in zip(steps, other[1:], strict=True) if it) >= 0.75:
                return True
    for worked_out in _derivations(others):
        pairs = zip(numbers, worked_out, strict=True)
        if share(abs(said - due) < 1 for said, due in pairs if said is not None) >= 0.8:
            return True
    return False


def _derivations(columns: Sequence[Numbers]) -> Iterator[Sequence[float]]:
    rows = [given(row) or [0] for row in zip(*columns, strict=True)]
    for statistic in _ROW_STATISTICS:
        yield [statistic(row) for row in rows]
    for first, second in permutations(columns[:4], 2):
        margins = [(one or 0) - (other or 0) for one, other in zip(first, second, strict=True)]
        yield margins
        yield (leads := list(accumulate(margins)))
        yield list(map(abs, leads))
