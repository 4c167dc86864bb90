"""The preview of a spreadsheet: what its form has answered, and what it shows."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from werkzeug.datastructures import MultiDict

from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.spreadsheet.choices import Doubt
from scorekeeper.formats.spreadsheet.games import game_files
from scorekeeper.formats.spreadsheet.grid import Spreadsheet
from scorekeeper.formats.spreadsheet.meanings import MEANINGS
from scorekeeper.formats.spreadsheet.reader import read_spreadsheet
from scorekeeper.formats.spreadsheet.tallies import Tally
from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import compose
from scorekeeper.rummy.rules.presets import GAMES
from scorekeeper.rummy.words import folded, tidy
from scorekeeper.web.imports.grid import Window, windows

_OF_ANY_IMPORT = {"carried", "cells", "confirm", "repeats", "op", "version"}
_NOT_ANSWERS = {*_OF_ANY_IMPORT, "refresh", "game", "part"}
_MOST_DOUBTS, _MOST_NAMES, _MOST_GAMES = 50, 100, 50


class Person(NamedTuple):
    key: str
    written: str  # in the file
    name: str
    is_known: bool


def _answers(sent: "MultiDict[str, str]") -> Iterator[tuple[str, str]]:
    """Several controls may share a key. What was in force comes first, and any change after it."""
    for key, values in sent.lists():
        if key not in _NOT_ANSWERS and (different := list(dict.fromkeys(filter(None, values)))):
            yield key, different[-1]


class SpreadsheetForm:
    presets, meanings = GAMES, MEANINGS

    def __init__(
        self, file: Spreadsheet, sent: "MultiDict[str, str]", table: Table, own: Rules | None
    ) -> None:
        self.table, self.own_rules, self.preset = table, own, sent.get("game", "")
        self.answers = dict(_answers(sent))
        self._part = sent.get("part", 0, type=int)
        rules = compose(self.preset) if self.preset else own or Rules()
        self.reading = read_spreadsheet(file, rules, self.answers)
        self.choices, self.problems = self.reading.choices, self.reading.problems
        if not self.reading.layouts:
            raise UnreadableError(*self.problems)
        self.files: list[GameFile] = []
        try:
            names = {person.written: person.name for person in self.everyone}
            self.files = game_files(self.reading.tallies, rules, names)
        except UnreadableError as error:
            self.problems = error.problems

    @cached_property
    def everyone(self) -> list[Person]:
        known = {folded(name): name for name in self.table.names.values()}
        people = []
        for written in dict.fromkeys(it for tally in self.reading.tallies for it in tally.players):
            key = f"name-{crc32(written.encode()):x}"
            name = tidy(self.answers.get(key, "")) or written
            people.append(
                Person(key, written, known.get(folded(name), name), folded(name) in known)
            )
        return people

    @property
    def people(self) -> list[Person]:
        return self.everyone[:_MOST_NAMES]

    @property
    def newcomers(self) -> list[str]:
        """Those whom the table lacks, if the file lacks someone whom they might be."""
        absent = {*self.table.names.values()} - {person.name for person in self.everyone}
        return [person.name for person in self.people if absent and not person.is_known]

    @property
    def doubts(self) -> list[Doubt]:
        """Any more appear as these are answered."""
        doubts = self.choices.doubts.values()
        unanswered = [each.key for each in doubts if each.key not in self.answers]
        shown = {*unanswered[:_MOST_DOUBTS], *islice(self.choices.doubts, _MOST_DOUBTS)}
        return [each for each in doubts if each.key in shown]

    @property
    def is_unanswered(self) -> bool:
        return any(key not in self.answers for key in self.choices.doubts)

    @cached_property
    def windows(self) -> list[Window]:
        return list(windows(self.reading))

    @property
    def window(self) -> Window:
        return self.windows[self._part if 0 <= self._part < len(self.windows) else 0]

    @property
    def games(self) -> list[tuple[Game, Tally]]:
        """Those that begin in the window, unless all can be shown."""
        pairs = list(zip(self.files, self.reading.tallies, strict=False))
        if len(pairs) > _MOST_GAMES:
            pairs = [pair for pair in pairs if self.window.holds(pair[1].place)][:_MOST_GAMES]
        return [(file.game(file.sheet.players), tally) for file, tally in pairs]
