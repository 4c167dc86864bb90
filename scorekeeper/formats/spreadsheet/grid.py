"""A worksheet's cells as text, and their addresses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from scorekeeper.rummy.problems import UnreadableError, unreadable
from scorekeeper.rummy.words import quoted, tidy

MAX_SPREADSHEET_BYTES = 5_000_000
MAX_CELLS = 500_000
MAX_ROWS = 100_000
MAX_COLUMNS = 1000


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Grid:
    """A worksheet, or some of its columns. Rows are equally long, and empty ones are left out."""

    rows: tuple[Row, ...]
    name: str = ""
    sheet: int = 0
    left: int = 0  # how many of the worksheet's columns come before these
    shares_rows: bool = False  # with the panel to its left, which may have the dates
    has_mark: bool = False  # It began with UTF-8's byte order mark, as our exports do.
    is_hidden: bool = False

    @property
    def key(self) -> str:
        return f"sheet-{self.sheet}"

    @property
    def width(self) -> int:
        return len(self.rows[0].cells) if self.rows else 0

    def columns(self, start: int, end: int) -> "Grid":
        rows = (Row(number, cells[start:end]) for number, cells in self.rows)
        kept = tuple(row for row in rows if any(row.cells))
        return replace(self, rows=kept, left=self.left + start)

    def letter(self, column: int) -> str:
        return _letters(self.left + column)

    def within(self, part: str) -> str:
        return f"Sheet {quoted(self.name)}, {part}" if self.name else part[0].upper() + part[1:]

    def row_key(self, number: int) -> str:
        return f"row-{self.sheet}-{self.letter(0)}{number}"


@dataclass(frozen=True)
class Spreadsheet:
    grids: tuple[Grid, ...]


class Place(NamedTuple):
    grid: Grid
    row: int
    column: int = 0

    def __str__(self) -> str:
        return self.grid.within(f"cell {self.grid.letter(self.column)}{self.row}")

    @property
    def id(self) -> int:
        """One number for each cell of a file."""
        return (self.grid.sheet << 40) + (self.row << 12) + self.grid.left + self.column

    def refusal(self, cause: str, code: str = "bad_line") -> UnreadableError:
        return unreadable(code, f"{self}: {cause}").at(self.row)


def grid_of(rows: Iterable[tuple[int, Sequence[str]]], name: str = "", sheet: int = 0) -> Grid:
    """From numbered rows. It stops at the first that passes a limit."""
    kept: list[Row] = []
    width, tidied = 0, lru_cache(4096)(tidy)  # Equal cells then share one string.
    for number, raw in rows:
        last = next((at for at in range(len(raw), 0, -1) if raw[at - 1].strip()), 0)
        width = max(width, last)
        if last and (limit := _limit_passed(len(kept) + 1, width)):
            place = Place(Grid((), name), number, last - 1)
            raise place.refusal(f"A spreadsheet has at most {limit}.", "too_large")
        if any(cells := tuple(map(tidied, raw[:last]))):
            kept.append(Row(number, cells))
    padded = (Row(number, cells + ("",) * (width - len(cells))) for number, cells in kept)
    return Grid(tuple(padded), tidy(name), sheet)


def _limit_passed(height: int, width: int) -> str:
    if width > MAX_COLUMNS:
        return f"{MAX_COLUMNS:,} columns"
    if height > MAX_ROWS:
        return f"{MAX_ROWS:,} rows"
    return f"{MAX_CELLS:,} cells" if height * width > MAX_CELLS else ""


def _letters(column: int) -> str:
    before, last = divmod(column, len(ascii_uppercase))
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]
