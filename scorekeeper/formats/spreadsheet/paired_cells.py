"""Cells that hold a round's score and the running total together, as on a pad: `80 (125)`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.formats.spreadsheet.grid import Grid, Row
from scorekeeper.formats.spreadsheet.patterns import accumulates

_BOTH = re.compile(r"([+-]?\d{1,6}) ?(?:[-–/(=:→]|->) ?([+-]?\d{1,6})\)?")
_SAMPLE_ROWS = 30


def with_scores_only(grid: Grid) -> Grid:
    """One such column alone may be dates or sums, but every player has one."""
    columns = zip(*(row.cells for row in grid.rows[:_SAMPLE_ROWS]), strict=True)
    parts = {at: part for at, cells in enumerate(columns) if (part := _part_with_scores(cells))}
    if len(parts) < 2:
        return grid

    def score(at: int, cell: str) -> str:
        return both[parts[at]] if at in parts and (both := _BOTH.fullmatch(cell)) else cell

    rows = (Row(number, tuple(map(score, range(grid.width), cells))) for number, cells in grid.rows)
    return replace(grid, rows=tuple(rows))


def _part_with_scores(cells: Sequence[str]) -> int | None:
    pairs = [both for cell in cells if (both := _BOTH.fullmatch(cell))]
    first, second = ([int(both[part]) for both in pairs] for part in (1, 2))
    if min(len({*first}), len({*second})) < 2:
        return None
    return 1 if accumulates(second, first) else 2 if accumulates(first, second) else None
