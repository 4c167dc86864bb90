"""CSV and pasted cells as a grid."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from statistics import mode

from scorekeeper.formats.lines import decode
from scorekeeper.formats.spreadsheet.cells import is_number
from scorekeeper.formats.spreadsheet.dates import date_in, without_dates
from scorekeeper.formats.spreadsheet.grid import (
    MAX_COLUMNS,
    MAX_SPREADSHEET_BYTES,
    Grid,
    grid_of,
)
from scorekeeper.formats.spreadsheet.vocabulary import plain
from scorekeeper.rummy.problems import unreadable

_DELIMITERS = "\t;|,"  # The comma loses a tie, since it also occurs inside numbers.
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 50, 50_000
_LONGEST_TYPED = 200
_NUMBER = re.compile(r"(?<![^\s,;:])[-+(]?\d")
_CELL = re.compile(  # a count with its word, anything with a digit, or a name
    r"(?i:game|round|hand) ?\d+|[^\s,;]*\d(?:[^\s,;]|,\d{3})*(?<!:)|(?<=\d )\s*-(?= +[-\d]|\s*$)"
    r"|[^\W\d][^\s\d,;:=]*(?: [^\W\d][^\s\d,;:=]*)*"
)
_END = "\uffff"


def read_delimited(data: bytes) -> Grid:
    text = decode(data, MAX_SPREADSHEET_BYTES)
    fits = {each: _fit(text[:_SAMPLE_CHARACTERS], each) for each in _DELIMITERS}
    delimiter = max(fits, key=fits.__getitem__)
    if not fits[delimiter][0] and not fits["\t"][1] and _fit(text[:_SAMPLE_CHARACTERS], " ")[0]:
        lines = enumerate(io.StringIO(text, newline=None), 1)
        grid = grid_of((number, _typed(line)) for number, line in lines)
    else:
        sample = islice(_rows(text[:_SAMPLE_CHARACTERS], delimiter), _SAMPLE_ROWS)
        width = mode([len(cells) for _, cells in sample if cells[1:]] or [0])
        grid = grid_of((at, _mended(it, width)) for at, it in _rows(text, delimiter, is_whole=True))
    grid = _without_padding(grid) if delimiter == "\t" else grid
    return replace(grid, has_mark=data.startswith(codecs.BOM_UTF8))


def _typed(line: str) -> list[str]:
    """The cells of a line that only spaces part: `2 March 2019: Mary Jo 510, Bob 320`."""
    if len(line) > _LONGEST_TYPED or re.search(r"\S\s\s+\S.*\S\s\s+\S", line):
        return re.split(r"\s\s+", line.strip())
    if not _NUMBER.search(without_dates(line)):  # a title, or headings
        return (
            [line]
            if re.search(r"\d{4}|\d[/.]\d", line)
            else re.split(r"\s\s+" if "  " in line.strip() else " ", line.strip())
        )
    day = date_in(line)
    before, _, after = line.partition(line[plain(line).find(day) :][: len(day)] or "\n")
    parts = [*_CELL.findall(before), day, *_CELL.findall(after)]
    return [part for part in parts if part]


def _mended(cells: list[str], width: int) -> list[str]:
    """A line that has another separator than the rest."""
    if (
        len(cells) == 1
        and len(cells[0]) < _LONGEST_TYPED
        and _NUMBER.search(without_dates(cells[0]))
    ):
        splits = (re.split(each, cells[0].strip()) for each in ("\t", ";", ",", r"\s\s+"))
        return next(
            (
                it
                for it in splits
                if len(it) == width and any(map(is_number, map(without_dates, it)))
            ),
            cells,
        )
    return cells


def _without_padding(grid: Grid) -> Grid:
    """Tabs that only line the cells up, which shows in that all rows are equally long without."""
    rows = [(at, [cells[0], *filter(None, cells[1:])]) for at, cells in grid.rows]
    widths = {len(cells) for _, cells in rows if cells[1:]}
    is_ragged = len({tuple(map(bool, row.cells)) for row in grid.rows if any(row.cells[1:])}) > 1
    return (
        grid_of(rows) if len(widths) == 1 and is_ragged and all(it[0] for _, it in rows) else grid
    )


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows it splits so that a number stands alone, and how many it splits at all."""
    rows = [cells for _, cells in islice(_rows(text, delimiter), _SAMPLE_ROWS) if cells[1:]]
    return sum(any(map(_is_score, cells[:MAX_COLUMNS])) for cells in rows), len(rows)


def _is_score(cell: str) -> bool:
    return is_number(cell) or bool(re.fullmatch(r"-?\d+ \(-?\d+\)", cell))


def _rows(text: str, delimiter: str, *, is_whole: bool = False) -> Iterator[tuple[int, list[str]]]:
    # A quotation mark that is never closed swallows the rest of the file, and this line with it.
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    reader, number = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 0
    with suppress(csv.Error):
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if any(cells):
                yield number, cells
    if is_whole:
        message = "This is not a spreadsheet’s CSV, or a quotation mark is never closed."
        raise unreadable("bad_line", message).at(number)
