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
from scorekeeper.formats.spreadsheet.grid import MAX_COLUMNS, MAX_SPREADSHEET_BYTES, Grid, grid_of
from scorekeeper.formats.spreadsheet.headings import read_heading
from scorekeeper.formats.spreadsheet.vocabulary import plain
from scorekeeper.rummy.problems import unreadable

_DELIMITERS = "\t;|,"  # The comma loses a tie, since it also occurs inside numbers.
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 50, 50_000
_OTHER_SEPARATORS = ("\t", ";", ",", r"\s\s+", r"(?<=[^\W\d]) (?=-?\d\d+$)")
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
    if len(wide := re.split(r"\s\s+", line.strip())) > 2 or len(line) > _LONGEST_TYPED:
        return wide
    if not _has_score(line):  # a title, or headings
        is_title = re.search(r"\d{3}|\d[/.]\d", line)
        return [line] if is_title else wide if wide[1:] else line.split()
    day = date_in(line)
    before, _, after = line.partition(line[plain(line).find(day) :][: len(day)] or "\n")
    return list(filter(None, [*_CELL.findall(before), day, *_CELL.findall(after)]))


def _has_score(line: str) -> bool:
    return bool(_NUMBER.search(re.sub(r"rummy 50+", "", without_dates(line))))


def _mended(cells: list[str], width: int) -> list[str]:
    """A line that has another separator than the rest."""
    if len(cells) == 1 and len(line := cells[0].strip()) < _LONGEST_TYPED and _has_score(line):
        for split in (re.split(each, line) for each in _OTHER_SEPARATORS):
            if len(split) == width and any(is_number(without_dates(it)) for it in split):
                return cells if read_heading(line).is_caption else split
    return cells


def _without_padding(grid: Grid) -> Grid:
    """Tabs that only line the cells up, which shows in that all rows are equally long without."""
    rows = [(at, [*filter(None, cells)]) for at, cells in grid.rows if cells[0]]
    shapes = {tuple(map(bool, row.cells)) for row in grid.rows if any(row.cells[1:])}
    is_padded = len(shapes) > 1 and len(set(map(sum, shapes))) == 1 and len(rows) == len(grid.rows)
    return grid_of(rows) if is_padded else grid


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
