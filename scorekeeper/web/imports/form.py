"""The preview of a spreadsheet: what its form has answered, and what it shows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from werkzeug.datastructures import MultiDict

from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.formats.spreadsheet.choices import WORKSHEET, Doubt
from scorekeeper.formats.spreadsheet.game_files import game_files
from scorekeeper.formats.spreadsheet.grid import Spreadsheet
from scorekeeper.formats.spreadsheet.imported_games import ImportedGame
from scorekeeper.formats.spreadsheet.reader import read_spreadsheet
from scorekeeper.formats.spreadsheet.running_totals import MEANINGS
from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.limits import MAX_PLAYERS
from scorekeeper.rummy.names import checked_name, checked_names
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import compose
from scorekeeper.rummy.rules.presets import GAMES
from scorekeeper.rummy.words import folded, tidy
from scorekeeper.web.imports.grid import Window, windows
from scorekeeper.web.imports.summary import Summary, summary_of

_OF_ANY_IMPORT = {"carried", "cells", "confirm", "repeats", "op", "version"}
_NOT_ANSWERS = {*_OF_ANY_IMPORT, "refresh", "game", "part", "guessed"}
_MOST_DOUBTS, _MOST_NAMES, _MOST_GAMES = 50, 300, 50


class Person(NamedTuple):
    key: str
    written: str  # in the file
    name: str
    is_known: bool


def people_of(written: Iterable[str], typed: Mapping[str, str], table: Table) -> list[Person]:
    """Each name may be retyped. One that the table knows keeps the table's spelling."""
    known, people = {folded(name): name for name in table.people.values()}, []
    for each in dict.fromkeys(written):
        key = f"name-{crc32(each.encode()):x}"
        name = tidy(typed.get(key, "")) or each
        people.append(Person(key, each, known.get(folded(name), name), folded(name) in known))
    return people


def _answers(sent: "MultiDict[str, str]") -> Iterator[tuple[str, str]]:
    """Several controls may share a key. What was in force comes first, and any change after it.

    A guess that was left as it stood is no answer, so that it is made again after each answer.
    """
    guessed = set(sent.getlist("guessed"))
    for key, values in sent.lists():
        different = [it for it in dict.fromkeys(values) if it and f"{key}={it}" not in guessed]
        if key not in _NOT_ANSWERS and different:
            yield key, different[-1]


class SpreadsheetForm:
    presets, meanings, worksheet = GAMES, MEANINGS, WORKSHEET

    def __init__(
        self, file: Spreadsheet, sent: "MultiDict[str, str]", table: Table, own: Rules | None
    ) -> None:
        self.table, self.own_rules, self.preset = table, own, sent.get("game", "")
        self.answers, self._guessed = dict(_answers(sent)), set(sent.getlist("guessed"))
        self._part = sent.get("part", 0, type=int)
        rules = compose(self.preset) if self.preset else own or Rules()
        self.reading = read_spreadsheet(file, rules, self.answers, table.people.values())
        self.choices, self.problems = self.reading.choices, self.reading.problems
        self.worksheets = [grid for grid in file.grids if grid.key in self.choices.made]
        if not self.reading.layouts and not self.worksheets_left_out:
            raise UnreadableError(*self.problems)
        written = [name for game in self.reading.games for name in game.players]
        self.everyone = people_of([*written, *self.reading.wins], self.answers, table)
        self.files: list[GameFile] = []
        self.wins = Counter[str]()
        try:
            names = {person.written: person.name for person in self.everyone}
            self.files = game_files(self.reading.games, rules, names)
            for name, won in self.reading.wins.items():
                self.wins[checked_name(names[name])] += won
        except UnreadableError as error:
            self.problems = error.problems

    @property
    def worksheets_left_out(self) -> list[str]:
        return [grid.name for grid in self.worksheets if self.choices.made[grid.key] == "omit"]

    @property
    def first_game(self) -> GameFile:
        """What a new table begins with, if the file has only earlier wins."""
        return GameFile(Sheet(Rules(), checked_names([*self.wins][:MAX_PLAYERS])))

    @property
    def summary(self) -> Summary:
        return summary_of(self.files)

    @property
    def people(self) -> list[Person]:
        return self.everyone[:_MOST_NAMES]

    @property
    def newcomers(self) -> list[str]:
        """Those whom the table lacks, if the file lacks someone whom they might be."""
        absent = {*self.table.people.values()} - {person.name for person in self.everyone}
        return [person.name for person in self.people if absent and not person.is_known]

    @property
    def replaced_wins(self) -> dict[str, int]:
        """The earlier wins that the table has now, of those whose wins the file changes."""
        now = {self.table.names[person]: won for person, won in self.table.tally.items()}
        return {name: won for name, won in now.items() if self.wins[name] not in (0, won)}

    @property
    def doubts(self) -> list[Doubt]:
        """Any more appear as these are answered or accepted."""
        doubts = self.choices.doubts.values()
        shown = {*self._unseen[:_MOST_DOUBTS], *islice(self.choices.doubts, _MOST_DOUBTS)}
        return [each for each in doubts if each.key in shown]

    @property
    def guesses(self) -> list[str]:
        """Those that this page shows, or that an earlier one did."""
        unseen = set(self._unseen[_MOST_DOUBTS:])
        keys = (it for it in self.choices.doubts if it not in self.answers and it not in unseen)
        return [f"{key}={self.choices.made[key]}" for key in keys]

    @property
    def is_unanswered(self) -> bool:
        return bool(self._unseen)

    @cached_property
    def _unseen(self) -> list[str]:
        """The doubts that have no answer, and whose present guess has not been shown."""
        keys = (key for key in self.choices.doubts if key not in self.answers)
        return [key for key in keys if f"{key}={self.choices.made[key]}" not in self._guessed]

    @cached_property
    def windows(self) -> list[Window]:
        return list(windows(self.reading))

    @property
    def window(self) -> Window | None:
        part = self._part if 0 <= self._part < len(self.windows) else 0
        return self.windows[part] if self.windows else None

    @property
    def games(self) -> list[tuple[Game, ImportedGame]]:
        """Those that begin in the window, unless all can be shown."""
        pairs = list(zip(self.files, self.reading.games, strict=False))
        if len(pairs) > _MOST_GAMES and (window := self.window):
            pairs = [pair for pair in pairs if window.holds(pair[1].place)][:_MOST_GAMES]
        return [(file.game(file.sheet.players), found) for file, found in pairs]
