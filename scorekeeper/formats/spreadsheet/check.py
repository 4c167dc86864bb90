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
from scorekeeper.formats.spreadsheet.headings import Heading, read_heading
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
_COUNTERS = (None, Word.COUNTER, Word.GAME, Word.SESSION)


class _Is(IntEnum):
    UNEXPLAINED = 0
    CAPTIONED = 1
    EXPLAINED = 2


class Check:
    """Counts the file's numbers: as `scores`, as `explained`, or by where they are `left_out`."""

    def __init__(self, games: Sequence[ImportedGame], choices: Choices) -> None:
        self.scores, self.explained, self.left_out = 0, 0, Counter[str]()
        self._games, self._choices, self._asked = len(games), choices, set[str]()
        self._used = {cell for game in games for cell in game.cells}
        self._players = {plain(player) for game in games for player in game.players}
        self._totals = {len(games), *(total for game in games for total in game.totals.values())}
        by_sheet = Counter[object]()
        for game in games:
            by_sheet.update({(game.place.grid.sheet, it): n for it, n in game.totals.items()})
        self._sums = {0, *by_sheet.values(), *added(game.totals for game in games).values()}

    def go_through(self, layout: ColumnLayout) -> None:
        choices, block = self._choices, layout.block
        columns = {it: self._of_column(it, layout) for it in layout.roles}
        doubted = {it for it in columns if it.shared_key in choices.answers}
        above, just_above = Counter[int](), Counter[int]()  # the sums of each column's scores
        for number, cells in block.rows:
            row, used = Place(block.grid, number), {}
            is_scored = not self._used.isdisjoint(range(first := row.id, first + len(cells)))
            for at, (column, role) in enumerate(layout.roles.items()):
                if first + at in self._used:
                    used[at] = whole_number(cells[at]) or 0
                elif _should_be_number(cell := cells[at], column, role, is_scored=is_scored):
                    fits = _fits(cell, column, role, is_scored=is_scored)
                    found = columns[column] if fits else _Is.UNEXPLAINED
                    if not is_scored:
                        sums = (above[at], just_above[at])
                        found = max(found, self._of_cell(cells, at, sums, layout))
                    is_heading = number in block.headers and (
                        block.is_export or not is_number(cell)
                    )
                    if found is _Is.EXPLAINED or is_heading or first + at in choices.explained:
                        self.explained += 1
                    elif fits and (is_scored or not layout.has_players):
                        self.left_out[block.grid.within(str(column).rstrip(","))] += 1
                        doubted |= set() if found else {column}
                    else:
                        self._leave_out(row._replace(column=at), cells, found)
            self.scores += len(used)
            just_above = just_above if used else Counter()
            above.update(used)
            just_above.update(used)
        scoring = Role.SCORES if layout.having(Role.NAME) else Role.PLAYER
        for column, role in layout.roles.items():
            if column in doubted and column.shared_key not in choices.doubts:
                column.ask(scoring, Role.IGNORE if role in SCORING else role, choices)

    def _of_column(self, column: Column, layout: ColumnLayout) -> _Is:
        role, heading, numbers = layout.roles[column], column.heading, column.numbers
        if role in (Role.TOTAL, Role.NAME, Role.RULES, Role.DATE) or column.kind is Kind.DATE:
            return _Is.EXPLAINED
        if column.kind is not Kind.NUMBER:
            has_points = any(re.match(r"\W?\d+\b(?![:/])", it) for it in column.filled[:50])
            if role is Role.IGNORE and has_points and heading.is_name and column.index:
                return _Is.UNEXPLAINED
            return _Is.CAPTIONED if role is Role.IGNORE else _Is.EXPLAINED
        scoring = [it for it in layout.having(*SCORING)[:30] if it is not column]
        scores = [it.numbers for it in scoring]
        is_id = any(column.index < it.index for it in scoring[:1]) and heading.word in _COUNTERS
        if is_in_order(numbers, has_gaps=is_id and not heading.is_name):
            return _Is.EXPLAINED
        may_follow = column.filled[1:] or heading.says(Word.STATISTIC, Word.TOTAL)
        if may_follow and is_derived(numbers, scores):
            return _Is.EXPLAINED
        if layout.having(Role.PLAYER) and scores:  # Nearly any one word may be a name.
            is_plural = heading.word in _CAPTIONS and plain(heading.text).endswith("s")
            may_be_name = self._may_be_name(heading) or (heading.text.isalpha() and not is_plural)
            is_open = may_be_name and is_in_scale(numbers, scores)
        else:
            is_open = heading.says(Word.SCORE) and Word.RIVAL not in heading.words
            is_open = is_open or (not scores and heading.says(Word.TOTAL, Word.ROUND, Word.GAME))
        return _Is.UNEXPLAINED if is_open or heading.is_name or not heading.words else _Is.CAPTIONED

    def _of_cell(
        self, cells: Sequence[str], at: int, above: Sequence[int], layout: ColumnLayout
    ) -> _Is:
        """In a row that gave no scores: by itself, and by the label to its left."""
        cell, value, values = cells[at], whole_number(cells[at]), given(map(whole_number, cells))
        label = read_heading(next((it for it in cells[at::-1] if kind_of(it) is Kind.TEXT), ""))
        numbers = re.findall(r"\d+", _NO_POINTS.sub("", without_dates(cell)))
        if values[1:]:
            is_count = len(values) == values[-1] - values[0] + 1 and values == sorted(set(values))
        else:  # as in `Game | 2`
            is_low = 0 < (value or 0) <= self._games
            is_count = label.says(Word.GAME, Word.SESSION) and (is_low or not layout.is_stacked)
            is_count = value is not None and (is_count or (is_low and not at))
        is_total = label.says(Word.TOTAL) and (
            is_error(cell) or value in above or value in self._totals
        )
        is_sum = label.text and value in self._sums
        if not (numbers or is_error(cell)) or is_count or is_total or is_sum:
            return _Is.EXPLAINED
        if not is_number(cell) and len("".join(numbers)) == 1:  # “bring 2 decks”, but not “Ann 5”
            return _Is.UNEXPLAINED if label.unknown in self._players else _Is.CAPTIONED
        is_listed = (
            layout.is_stacked and label.text.isalpha() and label.says(Word.WINNER, Word.ASIDE)
        )
        before = map(kind_of, takewhile(label.text.__ne__, cells))
        is_game = not {Kind.NUMBER, Kind.DATE}.isdisjoint(before) or (
            numbers[1:] and not is_number(cell)
        )
        is_caption = label.words & _CAPTIONS and not (is_listed or self._may_be_name(label))
        return _Is.CAPTIONED if is_caption and not is_game else _Is.UNEXPLAINED

    def _may_be_name(self, label: Heading) -> bool:
        has_surname = label.text.istitle() and label.unknown not in {"", *self._players}
        return label.is_name or has_surname or plain(label.text) in RARELY_NAMES - {"margin"}

    def _leave_out(self, place: Place, cells: Sequence[str], found: _Is) -> None:
        choices, (grid, row, at) = self._choices, place
        where = grid.within(f"row {row}, {quoted(' '.join(filter(None, cells)))}")
        is_settled = grid.row_key(row) in choices.answers or place.id in choices.omitted
        if not found and not is_settled and where not in self._asked:
            self._asked.add(where)
            doubt = f"{place}: {quoted(cells[at])} counts in no game. Should it?"
            choices.settle("left-out", "omit", {"omit": "No, leave it out"}, doubt)
        self.left_out[where] += 1


def _should_be_number(cell: str, column: Column, role: Role, *, is_scored: bool) -> bool:
    """A word among the games' numbers would cut a game in two."""
    is_slip = is_scored and cell and role is Role.GAME and column.kind is Kind.NUMBER
    return bool(is_slip or _DIGIT.search(cell) or is_error(cell))


def _fits(cell: str, column: Column, role: Role, *, is_scored: bool) -> bool:
    """Whether it is like the rest of its column, as a score that has slipped sideways is not."""
    if role in SCORING or (role is Role.DATE and read_date(cell)):
        return role is Role.DATE and (is_scored or is_number(cell))
    if role in (Role.GAME, Role.ROUND) and column.kind is Kind.NUMBER:
        if (value := whole_number(cell)) is None:  # as `2.1` is
            return is_scored and is_number(cell) and not is_error(cell)
        return 0 <= value <= column.highest_count
    if not is_number(cell):
        is_score = role is Role.IGNORE and re.fullmatch(r"[^\W\d]+:? -?\d{2,3}", cell)
        return is_scored and not (is_score and read_heading(cell).is_name)
    if column.kind is Kind.NUMBER and role not in (Role.NOTE, Role.WINNER, Role.NAME):
        return is_scored or " " not in cell
    is_text = is_error(cell) or role is Role.RULES or cell.startswith("'")
    return is_text or all(map(is_number, column.cells))
