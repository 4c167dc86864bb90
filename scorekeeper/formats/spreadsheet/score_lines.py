"""Reads a block by its roles into lines, each with everyone's score for one round or game.

After this, nothing needs to know whether the players were columns or rows.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from scorekeeper.formats.lines import Collector
from scorekeeper.formats.spreadsheet.cells import (
    Kind,
    is_error,
    kind_of,
    read_score,
    says_away,
    whole_number,
)
from scorekeeper.formats.spreadsheet.choices import Choices, Role
from scorekeeper.formats.spreadsheet.columns import Column, ColumnLayout
from scorekeeper.formats.spreadsheet.dates import date_in, read_date, year_in
from scorekeeper.formats.spreadsheet.escaping import unescaped
from scorekeeper.formats.spreadsheet.grid import Place
from scorekeeper.formats.spreadsheet.headings import read_heading
from scorekeeper.formats.spreadsheet.label_columns import round_number
from scorekeeper.formats.spreadsheet.name_columns import BOTH_SCORES, paired
from scorekeeper.formats.spreadsheet.row_roles import Divider, LabelledRow, labelled_rows
from scorekeeper.formats.spreadsheet.vocabulary import Word
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.words import folded

Scores = dict[str, int | None]  # None for whoever is said to be away
_BOTH = re.compile(r"\D*(\d{1,5})\D+(\d{1,3})")
_SIGNS = {"minus": "Yes", "plus": "No"}
_DITTO = ('"', "''", "〃", "”", "ditto", "same")


@dataclass(slots=True)
class ScoreLine:
    place: Place
    role: Role
    divider: Divider = Divider.NOTHING
    scores: Scores = field(default_factory=dict)
    cells: tuple[int, ...] = ()  # the ids of those that the scores came from
    title: str = ""
    running: dict[str, int] | None = None  # the totals that stand beside the scores
    date: str = ""
    year: int | None = None  # for a date that has none
    game: str = ""
    session: str = ""  # It may hold several games.
    round: str = ""  # its label
    winner: str = ""
    rules: str = ""
    note: str = ""
    is_row: bool = True  # and not a column, or several rows

    @property
    def number(self) -> int | None:
        return round_number(self.round) if self.round else None

    @property
    def day(self) -> object:
        """Equal for one day, however it is written."""
        return self.date and (read_date(self.date) or self.date)

    @property
    def top(self) -> int:
        return max(filter(None, self.scores.values()), default=0)


class Spellings(dict[str, str]):
    """A name is spelt throughout as it was the first time."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._first = {folded(name): name for name in set(names)}

    def __missing__(self, name: str) -> str:
        self[name] = self._first.setdefault(folded(name), name)
        return self[name]


class LineReader:
    def __init__(self, layout: ColumnLayout, spellings: Spellings, problems: Collector) -> None:
        self._layout, self._spellings, self._problems = layout, spellings, problems
        self._having = {role: layout.having(role) for role in Role}
        self._pairs = paired(self._having[Role.NAME], self._having[Role.SCORES])
        self._last_date = ""
        self._last_year: int | None = None
        self._games_in_a_row = _games_in_a_row(self._having[Role.PLAYER])
        counters = layout.having(Role.ROUND, Role.GAME)
        self._game_and_round = next(filter(_counts_games_and_rounds, counters), None)

    def read(self, choices: Choices) -> list[ScoreLine]:
        rows = labelled_rows(self._layout, choices)
        if self._layout.is_stacked:
            lines = self._stacked(list(rows))
        elif self._games_in_a_row:
            lines = (line for row in rows for line in self._each_game(row))
        else:
            lines = self._signed(list(rows), choices)
        return [line for line in lines if any(n is not None for n in line.scores.values())]

    def _labels(self, scored: LabelledRow) -> ScoreLine:
        """The line that a row begins, without its scores."""
        cells = scored.row.cells

        def first(role: Role) -> str:
            return next((cells[column.index] for column in self._having[role]), "")

        place = Place(self._layout.block.grid, scored.row.number)
        line = ScoreLine(
            place, scored.role, scored.divider, year=scored.year, round=first(Role.ROUND)
        )
        line.title, line.winner, line.rules = scored.title, first(Role.WINNER), first(Role.RULES)
        line.note = unescaped(first(Role.NOTE))
        for column in self._having[Role.GAME]:
            if _numbers_games(column, cells[column.index]):
                line.game += cells[column.index]
            else:
                line.session += cells[column.index]
        if self._game_and_round and (both := _BOTH.fullmatch(cells[self._game_and_round.index])):
            line.game, line.round = both[1], f"Round {both[2]}"
        parts = {it.heading.word: cells[it.index] for it in self._having[Role.DATE]}
        year = parts.pop(Word.YEAR, "")
        self._last_year = year_in(year) if year else self._last_year
        line.year = self._last_year or line.year
        month, day = parts.pop(Word.MONTH, ""), next(iter(parts.values()), "")
        month = month or (scored.title if day.isdecimal() and not day[2:] else "")
        if month and day:
            day = f"{line.year}-{month}-{day}" if month.isdecimal() else f"{day} {month}"
        self._last_date = self._last_date if day.lower() in _DITTO else day
        line.date = self._last_date or ("" if parts else scored.date)
        return line

    def _each_game(self, scored: LabelledRow) -> Iterator[ScoreLine]:
        for number, columns in self._games_in_a_row.items():
            line = self._labels(scored)
            line.place = line.place._replace(column=columns[0].index)
            line.game, line.round, line.is_row = f"{line.place.row}/{number}", "", False
            for column in columns:
                self._add(line, self._layout.players[column], scored, column)
            yield line

    def _signed(self, rows: list[LabelledRow], choices: Choices) -> Iterator[ScoreLine]:
        """A row called `Penalty`, or `In hand` under one called `Melds`, may lack its minus."""
        first = min((it.index for it in self._having[Role.PLAYER]), default=0)
        labels = [_last_caption(scored.row.cells[:first]) for scored in rows]
        losses = (Word.LOSS, Word.ROUND) if Word.GAIN in labels else (Word.LOSS,)
        for scored, label in zip(rows, labels, strict=True):
            line = self._across(scored)
            if label in losses and line.role is Role.SCORES and line.top > 0:
                doubt = f"{line.place}: are the numbers in this row taken off the scores?"
                if choices.settle("row-signs", "minus", _SIGNS, doubt) == "minus":
                    line.scores = {it: n and -abs(n) for it, n in line.scores.items()}
            yield line

    def _across(self, scored: LabelledRow) -> ScoreLine:
        """A row with everyone's scores."""
        line, cells, names = self._labels(scored), scored.row.cells, self._layout.players
        for column in (*self._having[Role.PLAYER], *self._having[Role.DEDUCTION]):
            self._add(line, names[column], scored, column)
        for name, column in self._pairs.items():
            player = self._spellings[unescaped(cells[name.index])]
            if player in line.scores:
                self._refuse(scored, name, f"Two players are called {player}.", "bad_players")
            self._add(line, player, scored, column)
        if not self._pairs and len(self._having[Role.NAME]) == 2 and self._having[Role.SCORES]:
            self._add_both(line, scored)
        for column in self._having[Role.TOTAL]:
            if (total := whole_number(cells[column.index])) is not None:
                line.running = (line.running or {}) | {self._spellings[names[column]]: total}
        return line

    def _add(self, line: ScoreLine, name: str, scored: LabelledRow, column: Column) -> None:
        cell, player = scored.row.cells[column.index], self._spellings[name]
        if kind_of(cell) is Kind.EMPTY:
            if says_away(cell) and name:
                line.scores.setdefault(player, None)
            return
        if is_error(cell) and line.role is Role.TOTAL:  # It would only have checked the scores.
            return
        if not name:
            self._refuse(scored, column, "This score has no name beside it.")
        try:
            score = read_score(cell)
        except UnreadableError as error:
            self._refuse(scored, column, str(error), error.problems[0].code)
            return
        score = -abs(score) if self._layout.roles[column] is Role.DEDUCTION else score
        line.scores[player] = (line.scores.get(player) or 0) + score
        line.cells += (Place(line.place.grid, scored.row.number, column.index).id,)

    def _add_both(self, line: ScoreLine, scored: LabelledRow) -> None:
        cells, column = scored.row.cells, self._having[Role.SCORES][0]
        if both := BOTH_SCORES.fullmatch(cells[column.index][:20]):
            names = (self._spellings[cells[each.index]] for each in self._having[Role.NAME])
            line.scores = dict(zip(names, map(int, both.groups()), strict=True))
            line.cells = (line.place.id + column.index,)
        else:
            self._refuse(scored, column, "Write both scores, like 510-320.")

    def _refuse(
        self, scored: LabelledRow, column: Column, cause: str, code: str = "bad_line"
    ) -> None:
        with self._problems.at(None):
            place = Place(self._layout.block.grid, scored.row.number, column.index)
            raise place.refusal(cause, code)

    def _stacked(self, rows: list[LabelledRow]) -> Iterator[ScoreLine]:
        """A row is one player's. Each column of scores gives a line for a group of rows."""
        (names,) = self._having[Role.NAME]
        steps, deductions = self._having[Role.SCORES], self._having[Role.DEDUCTION]
        if len(steps) == 1 or deductions:
            sets = [[*steps, *deductions]]
        else:
            sets = [[column] for column in self._layout.having(Role.SCORES, Role.TOTAL)]
        own = [row for row in rows if row.role is Role.SCORES]
        labels = _filled_down([self._labels(row) for row in own])
        players = [unescaped(row.row.cells[names.index]) for row in own]
        for group in _groups(labels, [self._spellings[player] for player in players]):
            for at, columns in enumerate(sets):
                line = replace(labels[group[0]], scores={}, is_row=False)
                if len(sets) > 1:
                    self._label_step(line, columns[0], names, is_first=at == 0)
                for member in group:
                    for column in columns:
                        self._add(line, players[member], own[member], column)
                yield line

    def _label_step(
        self, line: ScoreLine, column: Column, names: Column, *, is_first: bool
    ) -> None:
        """By its heading. Bare numbers count whatever the corner says."""
        heading = column.heading
        line.place = line.place._replace(column=column.index)
        line.role = self._layout.roles[column]
        line.divider = Divider.TITLE if is_first else Divider.NOTHING
        line.date = date_in(heading.text) or (
            heading.text if kind_of(heading.text) is Kind.DATE else line.date
        )
        words = heading.words or names.heading.words
        if line.role is Role.TOTAL or heading.number is None:
            return
        if not line.date and (year := year_in(heading.text)):
            line.year = year
        elif Word.GAME in words and Word.ROUND not in words:
            line.game = str(heading.number)
        elif Word.SESSION in words:
            line.session = str(heading.number)
        elif round_number(heading.text) is not None or Word.ROUND in words:
            line.round = f"Round {heading.number}" if Word.ROUND in words else str(heading.number)


def _last_caption(cells: Sequence[str]) -> Word | None:
    cell = next(filter(None, reversed(cells)), "")
    if kind_of(cell) is not Kind.TEXT:
        return None
    label = read_heading(cell)
    return label.word if label.is_caption and label.number is None else None


def _games_in_a_row(players: list[Column]) -> dict[int, list[Column]]:
    """The columns of each game, under headings like `Ann game 1`."""
    games: dict[int, list[Column]] = {}
    for column in players:
        if not column.heading.says(Word.GAME) or column.heading.number is None:
            return {}
        games.setdefault(column.heading.number, []).append(column)
    return games if all(len(columns) > 1 for columns in games.values()) else {}


def _counts_games_and_rounds(column: Column) -> bool:
    """As `1.1, 1.2, 2.1` and `Game 1 hand 2` do."""
    pairs = [(both[1], int(both[2])) for cell in column.filled if (both := _BOTH.fullmatch(cell))]
    firsts = [now for (before, _), (game, now) in pairwise(pairs) if game != before]
    return set(firsts) == {1} and len(firsts) + 1 < len(pairs) and any(n > 1 for _, n in pairs)


def _numbers_games(column: Column, cell: str) -> bool:
    """Else it names an evening or a kind of game."""
    is_session = column.heading.says(Word.SESSION, Word.MONTH, Word.DAY)
    return not is_session and (len(cell) < 3 or any(map(str.isdecimal, cell)))


def _filled_down(labels: list[ScoreLine]) -> list[ScoreLine]:
    """What is written once, beside a game's first player, holds for the others."""
    for before, line in pairwise(labels):
        if line.divider is Divider.NOTHING and (not line.game or line.game == before.game):
            line.game, line.round = before.game, line.round or before.round
            line.date, line.session = line.date or before.date, line.session or before.session
    return labels


def _groups(labels: Sequence[ScoreLine], players: Sequence[str]) -> list[list[int]]:
    """The rows that belong to one round or game. They are together, unless sorted otherwise."""
    keys = [(line.day, line.session, line.game, line.number) for line in labels]
    is_told_apart = len(set(zip(keys, players, strict=True))) == len(keys)
    is_by_player = len(list(groupby(players))) == len(set(players)) < len(players)
    is_whole = not any(line.divider for line in labels[1:])
    if is_by_player or (is_told_apart and is_whole and any(keys[0][:3] if keys else ())):
        gathered = defaultdict[object, list[int]](list)
        times = defaultdict[object, int](int)
        for at, (key, player) in enumerate(zip(keys, players, strict=True)):
            times[key, player] += 1
            gathered[key, times[key, player]].append(at)
        return list(gathered.values())
    groups: list[list[int]] = []
    seen: set[str] = set()
    for at, line in enumerate(labels):
        is_divided = line.divider > (Divider.GAP if line.round or line.game else Divider.NOTHING)
        if not at or is_divided or keys[at] != keys[at - 1] or players[at] in seen:
            groups.append([])
            seen.clear()
        groups[-1].append(at)
        seen.add(players[at])
    return groups
