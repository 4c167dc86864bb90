"""Goes back to the file, to see that the games explain every cell that holds a digit.

A number is a score, follows from the scores, is a date or a count, or is left out. What is left
out is listed, and is asked about unless a caption says what it is.
"""

import re
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from itertools import takewhile

from scorekeeper.formats.spreadsheet.cells import Kind, is_error, is_number, kind_of, whole_number
from scorekeeper.formats.spreadsheet.choices import SCORING, Choices, Role
from scorekeeper.formats.spreadsheet.columns import Column, ColumnLayout
from scorekeeper.formats.spreadsheet.dates import read_date, without_dates
from scorekeeper.formats.spreadsheet.grid import Place
from scorekeeper.formats.spreadsheet.headings import read_heading
from scorekeeper.formats.spreadsheet.imported_games import ImportedGame, added
from scorekeeper.formats.spreadsheet.patterns import given, is_derived, is_in_order, is_in_scale
from scorekeeper.formats.spreadsheet.vocabulary import RARELY_NAMES, Word, plain
from scorekeeper.rummy.words import quoted

_DIGIT = re.compile(r"\d")
_NO_POINTS = re.compile(
    r"\d+(?:st|nd|rd|th)\b|(?:game|match|round|hand|week|\bno|#)\W*\d+"
    r"|(?:rummy|to) ?\d+00|\d+ rummy"
)
_CAPTIONS = {Word.STATISTIC, Word.ASIDE, Word.RULES, Word.RUNNING, Word.WINNER, Word.COUNTER}


class _Is(IntEnum):
    UNEXPLAINED = 0
    CAPTIONED = 1
    EXPLAINED = 2


class Check:
    """Counts the file's numbers, as `scores`, as `explained`, or by where they are `left_out`."""

    def __init__(
        self, layouts: list[ColumnLayout], games: Sequence[ImportedGame], choices: Choices
    ) -> None:
        self.scores, self.explained, self.left_out = 0, 0, Counter[str]()
        self._last_asked = ""
        self._choices, self._used = choices, {cell for game in games for cell in game.cells}
        self._players = {plain(player) for game in games for player in game.players}
        self._totals = {len(games), *(total for game in games for total in game.totals.values())}
        self._count, by_sheet = len(games), Counter[object]()
        for game in games:
            by_sheet.update({(game.place.grid.sheet, it): n for it, n in game.totals.items()})
        self._sums = {0, *by_sheet.values(), *added(game.totals for game in games).values()}
        for layout in layouts:
            self._go_through(layout)

    def _go_through(self, layout: ColumnLayout) -> None:
        choices, grid = self._choices, layout.block.grid
        columns = {it: _of_column(it, layout) for it in layout.roles}
        doubted = {it for it in columns if it.shared_key in choices.answers}
        above, just_above = Counter[int](), Counter[int]()  # the sums of each column's scores
        for number, cells in layout.block.rows:
            row = Place(grid, number)
            used = {
                at: whole_number(it) or 0
                for at, it in enumerate(cells)
                if row.id + at in self._used
            }
            self.scores += len(used)
            for at, (column, cell) in enumerate(zip(columns, cells, strict=True)):
                is_slip = used and layout.roles[column] is Role.GAME and column.kind is Kind.NUMBER
                if at in used or not (_DIGIT.search(cell) or is_error(cell) or (is_slip and cell)):
                    continue
                is_alike = _is_alike(cell, column, layout.roles[column], is_scored=bool(used))
                found = columns[column] if is_alike else _Is.UNEXPLAINED
                is_heading = number in layout.block.headers and not is_number(cell)
                if row.id + at in choices.explained or is_heading:
                    found = _Is.EXPLAINED
                elif not used and found < _Is.EXPLAINED:
                    sums = (above[at], just_above[at])
                    found = max(found, self._of_cell(cells, at, sums, layout.is_stacked))
                if found is _Is.EXPLAINED:
                    self.explained += 1
                elif is_alike and (used or not layout.has_players):
                    self.left_out[grid.within(str(column).rstrip(","))] += 1
                    doubted |= set() if found else {column}
                else:
                    self._leave_out(row._replace(column=at), cells, found)
            just_above = just_above if used else Counter()
            above.update(used)
            just_above.update(used)
        for column in (it for it in columns if it in doubted):
            role = Role.SCORES if layout.having(Role.NAME) else Role.PLAYER
            if column.shared_key not in choices.doubts:
                column.ask(
                    role,
                    Role.IGNORE if layout.roles[column] in SCORING else layout.roles[column],
                    choices,
                )

    def _of_cell(
        self, cells: Sequence[str], at: int, above: tuple[int, int], is_listed: bool
    ) -> _Is:
        """In a row that gave no scores: by itself, and by the label to its left.

        Where players are listed, any one word there may be a name.
        """
        cell, value = cells[at], whole_number(cells[at])
        label = read_heading(next((it for it in cells[at::-1] if kind_of(it) is Kind.TEXT), ""))
        numbers = re.findall(r"\d+", _NO_POINTS.sub("", without_dates(cell)))
        values = given(map(whole_number, cells))
        is_count = values[1:] and values == list(range(values[0], values[-1] + 1))
        is_title = label.says(Word.GAME, Word.SESSION) and len(values) == 1 and not is_listed
        is_title = is_title or (
            values == [value] and 0 < values[0] <= self._count and (not at or label.says(Word.GAME))
        )
        is_total = label.says(Word.TOTAL) and (value in {*above, *self._totals} or is_error(cell))
        is_sum = label.text and value in self._sums
        if not (numbers or is_error(cell)) or is_count or is_title or is_total or is_sum:
            return _Is.EXPLAINED
        is_surname = label.text.istitle() and label.unknown not in {"", *self._players}
        may_be_name = label.is_name or is_surname or plain(label.text) in RARELY_NAMES - {"margin"}
        may_be_name = may_be_name or (
            is_listed and label.text.isalpha() and label.says(Word.WINNER, Word.ASIDE)
        )
        is_game = any(
            kind_of(it) in (Kind.NUMBER, Kind.DATE) for it in takewhile(label.text.__ne__, cells)
        )
        if (
            label.words & _CAPTIONS
            and not is_game
            and not may_be_name
            and (is_number(cell) or not numbers[1:])
        ):
            return _Is.CAPTIONED
        is_prose = not is_number(cell) and label.unknown not in self._players  # “bring 2 decks”
        return _Is.CAPTIONED if is_prose and len("".join(numbers)) == 1 else _Is.UNEXPLAINED

    def _leave_out(self, place: Place, cells: Sequence[str], found: _Is) -> None:
        choices, (grid, row, at) = self._choices, place
        where = grid.within(f"row {row}, {quoted(' '.join(filter(None, cells)))}")
        is_asked = grid.row_key(row) in choices.answers or place.id in choices.omitted
        if not found and not is_asked and where != self._last_asked:
            self._last_asked = where
            doubt = f"{place}: {quoted(cells[at])} counts in no game. Should it?"
            choices.settle("left-out", "omit", {"omit": "No, leave it out"}, doubt)
        self.left_out[where] += 1


def _of_column(column: Column, layout: ColumnLayout) -> _Is:
    role, heading = layout.roles[column], column.heading
    if role in (Role.TOTAL, Role.NAME, Role.RULES) or column.kind is Kind.DATE:
        return _Is.EXPLAINED
    if column.kind is not Kind.NUMBER:
        has_points = any(re.match(r"\W?\d+\b(?![:/])", it) for it in column.filled[:50])
        is_open = has_points and heading.is_name and column.index > 0
        return (
            _Is.EXPLAINED
            if role is not Role.IGNORE
            else _Is.UNEXPLAINED
            if is_open
            else _Is.CAPTIONED
        )
    scoring = layout.having(*SCORING)[:30]
    scores = [it.numbers for it in scoring]
    is_label = heading.word in (None, Word.COUNTER, Word.GAME, Word.SESSION, Word.ROUND)
    is_label = (
        is_label and bool(scoring) and column.index < scoring[0].index and not heading.is_name
    )
    may_follow = len(column.filled) > 1 or heading.says(Word.STATISTIC, Word.TOTAL)
    is_date = role is Role.DATE and (
        heading.says(Word.YEAR, Word.MONTH, Word.DAY, Word.DATE) or read_date(column.filled[0])
    )
    if role in SCORING:
        return _Is.UNEXPLAINED
    if (
        is_date
        or is_in_order(column.numbers, has_gaps=is_label)
        or (may_follow and is_derived(column.numbers, scores))
    ):
        return _Is.EXPLAINED
    if layout.having(Role.PLAYER):  # Any one word may be a name.
        is_plural = heading.says(Word.STATISTIC, Word.ASIDE) and plain(heading.text).endswith("s")
        is_open = heading.text.isalpha() and not is_plural and is_in_scale(column.numbers, scores)
    else:
        is_open = heading.says(Word.SCORE) and Word.RIVAL not in heading.words
        is_open = is_open or (not scores and heading.says(Word.TOTAL, Word.ROUND, Word.GAME))
    return _Is.UNEXPLAINED if is_open or heading.is_name or not heading.words else _Is.CAPTIONED


def _is_alike(cell: str, column: Column, role: Role, *, is_scored: bool) -> bool:
    """Whether it is like the rest of its column, as a score that has slipped sideways is not."""
    if role in SCORING or (role is Role.DATE and read_date(cell)):
        return role is Role.DATE and (is_scored or is_number(cell))
    if (
        role in (Role.GAME, Role.ROUND)
        and column.kind is Kind.NUMBER
        and whole_number(cell) is None
    ):
        return is_scored and is_number(cell) and not is_error(cell)
    if not is_number(cell):
        is_score = role is Role.IGNORE and re.fullmatch(r"[^\W\d]+:? -?\d{2,3}", cell)
        return is_scored and not (is_score and read_heading(cell).is_name)
    if column.kind is not Kind.NUMBER or role in (Role.NOTE, Role.WINNER):
        return (
            is_error(cell)
            or role is Role.RULES
            or cell.startswith("'")
            or all(map(is_number, column.cells))
        )
    highest = column.highest_count if role in (Role.ROUND, Role.GAME) else None
    return highest is None or 0 <= (whole_number(cell) or 0) <= highest
