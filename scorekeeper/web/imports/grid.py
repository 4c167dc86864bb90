"""As much of a spreadsheet as its preview shows at once, with the role of each row and column."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, product
from typing import ClassVar, NamedTuple

from scorekeeper.formats.spreadsheet.choices import COLUMN_ROLES, ROW_ROLES, Choices, Role
from scorekeeper.formats.spreadsheet.columns import Column, ColumnLayout
from scorekeeper.formats.spreadsheet.game_ends import CUTS, cut_keys
from scorekeeper.formats.spreadsheet.grid import Grid, Place, Row
from scorekeeper.formats.spreadsheet.reader import SpreadsheetReading
from scorekeeper.formats.spreadsheet.row_roles import row_roles

_ROWS, _COLUMNS = 50, 25


class ShownRow(NamedTuple):
    number: int
    key: str
    role: str
    cells: tuple[str, ...]


class ShownBlock(NamedTuple):
    columns: list[tuple[Column, Role]]
    rows: list[ShownRow]
    cut_keys: tuple[str, str]  # that of the doubt, and the worksheet's own


@dataclass(frozen=True)
class Window:
    column_roles: ClassVar[Mapping[str, str]] = COLUMN_ROLES
    row_roles: ClassVar[Mapping[str, str]] = ROW_ROLES
    cuts: ClassVar[Mapping[str, str]] = CUTS

    grid: Grid
    layouts: list[ColumnLayout]
    rows: tuple[Row, ...]
    columns: range

    def __str__(self) -> str:
        first, last = (
            f"{self.grid.letter(self.columns[end])}{self.rows[end].number}" for end in (0, -1)
        )
        return f"{self.grid.name}: {first} to {last}".removeprefix(": ")

    def holds(self, place: Place) -> bool:
        return place.grid is self.grid and self._spans(place.row) and place.column in self.columns

    def blocks(self, choices: Choices) -> Iterator[ShownBlock]:
        span = slice(self.columns.start, self.columns.stop)
        for layout in self.layouts:
            if any(self._spans(row.number) for row in layout.block.rows):
                rows = [
                    ShownRow(number, key, choices.made.get(key, role), cells[span])
                    for (number, cells), role in row_roles(layout, Choices(choices.answers))
                    if self._spans(number) and (key := self.grid.row_key(number))
                ]
                yield ShownBlock([*layout.roles.items()][span], rows, cut_keys(layout))

    def _spans(self, row: int) -> bool:
        return self.rows[0].number <= row <= self.rows[-1].number


def windows(reading: SpreadsheetReading) -> Iterator[Window]:
    for _, group in groupby(reading.layouts, lambda layout: id(layout.block.grid)):
        layouts = list(group)
        grid = layouts[0].block.grid
        for top, left in product(range(0, len(grid.rows), _ROWS), range(0, grid.width, _COLUMNS)):
            columns = range(left, min(left + _COLUMNS, grid.width))
            yield Window(grid, layouts, grid.rows[top : top + _ROWS], columns)
