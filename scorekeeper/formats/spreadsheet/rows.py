"""From the bytes of a CSV file to its header and the rows under it."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from scorekeeper.formats.lines import decode
from scorekeeper.formats.spreadsheet.cells import (
    is_blank,
    is_caption,
    is_numeric,
    read_name,
    says_round,
)
from scorekeeper.rummy.limits import MAX_ROUNDS
from scorekeeper.rummy.problems import UnreadableError, unreadable
from scorekeeper.rummy.words import tidy

MAX_COLUMNS = 40
_MAX_ROWS = 4 * MAX_ROUNDS
_MAX_CELL = 500  # Longer ones can only be notes.
_SAMPLE = 50
_DELIMITERS = "\t;|,"  # The comma loses a tie, since it also occurs inside numbers.


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def numbers(self) -> int:
        return sum(map(is_numeric, self.cells))

    @property
    def names(self) -> int:
        return sum(not (is_blank(c) or is_caption(c) or is_numeric(c)) for c in self.cells)


def read_rows(data: bytes) -> tuple[Row, list[Row]]:
    """Whatever stands above the header is a title."""
    text = decode(data)
    delimiter = max(_DELIMITERS, key=lambda each: _fit(text, each))
    rows = list(islice(_rows(text, delimiter), _MAX_ROWS + 1))
    if len(rows) > _MAX_ROWS:
        raise unreadable("too_large", f"A game has at most {MAX_ROUNDS} rounds.")
    header = None
    for place, row in enumerate(rows):
        if header is not None and row.numbers >= 2:
            break
        if (
            _names_players(row)
            and not _is_comment(row)
            and not (row.numbers and header is not None)
        ):
            header = place
    if header is None:
        raise unreadable(
            "bad_players",
            "No row names the players. A spreadsheet needs a column for each player, with the "
            "name on top, and a row for each round. A scoresheet needs a line like "
            "“players: Ann, Bob”.",
        )
    return rows[header], [row for row in rows[header + 1 :] if not _is_comment(row)]


def _names_players(row: Row) -> bool:
    """After `Round`, an apostrophe makes a name even of a number."""
    if says_round(row.cells[0]) and any(read_name(cell) != cell for cell in row.cells):
        return True
    return row.names >= 2 and row.names > row.numbers


def _is_comment(row: Row) -> bool:
    return row.cells[0].startswith("# ") and row.numbers < 2


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    try:
        rows = list(islice(_rows(text, delimiter), _SAMPLE))
    except UnreadableError:
        return 0, 0
    return sum(row.numbers >= 2 for row in rows), sum(len(row.cells) >= 2 for row in rows)


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for raw in reader:
            if "".join(raw[MAX_COLUMNS:]).strip():
                message = f"A spreadsheet has at most {MAX_COLUMNS} columns."
                raise unreadable("too_large", message).at(reader.line_num)
            if any(raw) and any(cells := [tidy(cell[:_MAX_CELL]) for cell in raw[:MAX_COLUMNS]]):
                yield Row(reader.line_num, cells)
    except csv.Error:
        message = "This is not a spreadsheet’s CSV, or a quotation mark is never closed."
        raise unreadable("bad_line", message).at(reader.line_num) from None
