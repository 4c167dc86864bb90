"""Finds the rows of headings, and cuts a grid into the blocks that stand under them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple
from zlib import crc32

from scorekeeper.formats.spreadsheet.cells import Kind, is_label, is_number, kind_of, whole_number
from scorekeeper.formats.spreadsheet.choices import Choices, Role
from scorekeeper.formats.spreadsheet.dates import date_in, year_in
from scorekeeper.formats.spreadsheet.grid import Grid, Place, Row
from scorekeeper.formats.spreadsheet.headings import Heading, read_heading
from scorekeeper.formats.spreadsheet.vocabulary import Word, plain

_MEASURES = (Word.SCORE, Word.TOTAL, Word.RUNNING, Word.GAIN, Word.LOSS, Word.STATISTIC)
_ROWS_AHEAD = 6


class Header(NamedTuple):
    cells: tuple[str, ...]
    title: str = ""  # a date or a game's number that stood among them


@dataclass
class Block:
    """Rows that share their headings, which may be repeated among them."""

    grid: Grid
    headings: tuple[str, ...]
    rows: list[Row] = field(default_factory=list)
    headers: dict[int, Header] = field(default_factory=dict)  # by the row's number
    is_export: bool = False  # Its headings are names, whatever they say.

    @property
    def body(self) -> list[Row]:
        top = next(iter(self.headers), 0)
        rows = (row for row in self.rows if row.number > top and row.number not in self.headers)
        return list(filter(has_scores, rows))

    @cached_property
    def key(self) -> str:
        return f"{crc32(repr(_plain(self.headings)).encode()):x}"

    @property
    def place(self) -> Place:
        return Place(self.grid, next(iter(self.headers), self.rows[0].number))


def has_scores(row: Row) -> bool:
    """`Game | 2` and a year on its own are titles."""
    numbers = [at for at, cell in enumerate(row.cells) if is_number(cell)]
    if len(numbers) > 1:
        return True
    if not numbers or row.cells[0].startswith("# "):
        return False
    before = [cell for cell in row.cells[: numbers[0]] if cell]
    if not before:
        return any(row.cells[numbers[0] + 1 :]) or not year_in(row.cells[numbers[0]])
    label = read_heading(before[-1])
    names_it = label.is_caption and label.says(Word.GAME, Word.YEAR, Word.SESSION, Word.DATE)
    return not names_it or label.number is not None


def find_blocks(grid: Grid, choices: Choices) -> list[Block]:
    headers = dict(_headers(grid, choices))
    blocks = [Block(grid, ("",) * grid.width)]
    waiting: list[Row] = []  # titles or footnotes, as the next rows will show
    for row in grid.rows:
        header = headers.get(row.number)
        if header and _plain(header.cells) != _plain(blocks[-1].headings):
            footnotes = _footnotes(blocks[-1], [*waiting, row])
            blocks[-1].rows += waiting[:footnotes]
            waiting = waiting[footnotes:]
            blocks.append(Block(grid, header.cells))
        waiting.append(row)
        if header:
            blocks[-1].headers[row.number] = header
        if header or (has_scores(row) and (blocks[-1].rows or not _is_setting(row))):
            blocks[-1].rows += waiting
            waiting = []
    blocks[-1].rows += waiting
    return [block for block in blocks if block.rows]


def _is_setting(row: Row) -> bool:
    """`Playing to | 500`, above the first headings."""
    label = read_heading(next(filter(None, row.cells)))
    is_person = label.is_name or (label.text.istitle() and not label.is_caption)
    is_about_all = label.says(Word.STATISTIC, Word.ASIDE, Word.RULES, Word.SCORE)
    return is_about_all and not is_person and sum(map(is_number, row.cells)) == 1


def _plain(cells: Sequence[str]) -> list[str]:
    return [plain(cell) for cell in cells]


def _footnotes(block: Block, rows: list[Row]) -> int:
    """How many of the rows hang on the block, with an empty row under them."""
    last = block.rows[-1].number if block.rows else -1
    return next((at for at, row in enumerate(rows) if row.number != last + at + 1), 0)


def _headers(grid: Grid, choices: Choices) -> Iterator[tuple[int, Header]]:
    current: set[str] = set()
    for candidates, below, is_apart in _candidates(grid, choices):
        numeric = {at for row in below for at, cell in enumerate(row.cells) if is_number(cell)}
        chosen = [it for it in candidates if grid.row_key(it.number) in choices.answers]
        best = max(reversed(chosen or candidates), key=lambda row: _merit(row, numeric))
        names = _labels_over(best, numeric)
        if not chosen and not _could_head(best, names, current):
            continue
        tiers = _tiers(best, candidates, numeric)
        above = [it for it in candidates if it.number == best.number - 1 and it not in tiers]
        is_second = any(
            all(it.cells[at].isalpha() and read_heading(it.cells[at]).is_name for at in numeric)
            for it in above
        )
        if (is_second and len(names) > 1) or (
            len(current) > 1 and not names & current and not is_apart
        ):
            options = {Role.HEADING.value: "New players", Role.IGNORE.value: "A remark"}
            question = f"{Place(grid, best.number)}: does this row name new players?"
            choices.doubt(grid.row_key(best.number), question, options)
        current = names
        header = _without_title(_joined(*tiers) if len(tiers) > 1 else best.cells)
        yield from ((row.number, header) for row in tiers)


def _candidates(grid: Grid, choices: Choices) -> Iterator[tuple[list[Row], list[Row], bool]]:
    """Each run of rows without scores, the rows of scores under it, and whether it stands apart."""
    run: list[Row] = []
    last_scores = 0
    for at, row in enumerate(grid.rows):
        answer = choices.answers.get(grid.row_key(row.number))
        is_scored = has_scores(row) and (last_scores or not _is_setting(row))
        is_heading = answer == Role.HEADING or _heads_next(grid.rows, at)
        if is_heading or not is_scored:
            run += [row] if answer in (None, Role.HEADING) else []
            continue
        if run := [each for each in run if not each.cells[0].startswith("# ")]:
            below = [*filter(has_scores, grid.rows[at : at + _ROWS_AHEAD])]
            yield run, below, row.number - last_scores > 2
        run, last_scores = [], row.number


def _heads_next(all_rows: Sequence[Row], at: int) -> bool:
    """Whether a row with numbers is headings even so: `2019 | Ann | Bob` or `Name | 1 | 2`."""
    rows = all_rows[at : at + 2]
    if len(rows) < 2 or not any(map(is_label, rows[0].cells + rows[1].cells[:3])):
        return False
    pairs = list(zip(rows[0].cells, rows[1].cells, strict=True))
    numbers = [at for at, (cell, _) in enumerate(pairs) if is_number(cell)]
    if not numbers:
        return False
    if len(numbers) == 1:
        is_under_a_row = at and all_rows[at - 1].number == rows[0].number - 1
        if is_under_a_row and all(all_rows[at - 1].cells[1:]) and not year_in(pairs[numbers[0]][0]):
            return False
        names = {cell for cell, under in pairs[numbers[0] :] if is_label(cell) and is_number(under)}
        return len(names) > 1
    corner, name = pairs[numbers[0] - 1] if numbers[0] else ("", "")
    if not is_label(name) or (corner and not read_heading(corner).is_caption):
        return False
    counted = [whole_number(pairs[at][0]) for at in numbers]
    first = year_in(pairs[numbers[0]][0]) or 1
    is_count = counted == list(range(first, first + len(counted)))
    return is_count and read_heading(corner).number is None


def _labels_over(row: Row, columns: set[int]) -> set[str]:
    return {plain(row.cells[at]) for at in columns if kind_of(row.cells[at]) is not Kind.EMPTY}


def _merit(row: Row, numeric: set[int]) -> tuple[int, ...]:
    kinds = [kind_of(row.cells[at]) for at in numeric]
    covered, are_dates = len(kinds) - kinds.count(Kind.EMPTY), kinds.count(Kind.DATE) > 1
    return covered, len(_labels_over(row, numeric)), are_dates, sum(map(bool, row.cells))


def _could_head(row: Row, over_numbers: set[str], current: set[str]) -> bool:
    """Once a block has begun, it takes more to end it."""
    if len(over_numbers) > 1 or (over_numbers and over_numbers == current):
        return not current or bool(over_numbers & current) or _lacks_numbers(row)
    labels = [read_heading(cell) for cell in row.cells if is_label(cell)]
    if not over_numbers or (current and not all(each.is_caption for each in labels)):
        return False
    return len(labels) > 1 or (not current and any(each.says(*_MEASURES) for each in labels))


def _lacks_numbers(row: Row) -> bool:
    return sum(map(is_number, row.cells)) != 1


def _tiers(best: Row, candidates: list[Row], numeric: set[int]) -> tuple[Row, ...]:
    """Headings may take two rows: names over `Score | Total`, or the other way round."""
    at = candidates.index(best)
    for pair in (candidates[max(at - 1, 0) : at + 1], candidates[at : at + 2]):
        labels = [[read_heading(it.cells[c]) for c in numeric if it.cells[c]] for it in pair]
        if len(pair) < 2 or len(set(labels[1])) == len(labels[1]):
            continue
        has_names = [any(each.is_name or each.says(Word.NAME) for each in it) for it in labels]
        has_measures = [
            any(each.says(*_MEASURES) and not each.is_name for each in it) for it in labels
        ]
        if has_measures[has_names[0]] and has_names[0] != has_names[1]:
            return tuple(pair)
        if has_names[0] and not has_measures[0] and _repeat_under_each(*labels):
            return tuple(pair)
    return (best,)


def _repeat_under_each(names: list[Heading], lower: list[Heading]) -> bool:
    """Whether every name has the same headings under it, of which we may know only some."""
    is_about_scores = any(each.says(Word.SCORE, Word.GAIN, Word.LOSS) for each in lower)
    is_even = {*Counter(lower).values()} == {len(names)}
    return is_even and is_about_scores and not any(each.owner for each in lower if each.words)


def _joined(upper: Row, lower: Row) -> tuple[str, ...]:
    """A merged cell is written only in its first column."""
    spread: Iterator[str] = accumulate(upper.cells, lambda before, cell: cell or before)
    return tuple(
        f"{wide} {cell}".strip() if cell else own
        for own, wide, cell in zip(upper.cells, spread, lower.cells, strict=True)
    )


def _without_title(cells: tuple[str, ...]) -> Header:
    titles = [cell for cell in cells if _is_title(cell)]
    if len(titles) != 1:
        return Header(cells)
    return Header(tuple("" if cell in titles else cell for cell in cells), titles[0])


def _is_title(cell: str) -> bool:
    heading = read_heading(cell)
    is_numbered = heading.says(Word.GAME) and heading.number is not None
    return is_numbered or is_number(cell) or bool(date_in(cell))
