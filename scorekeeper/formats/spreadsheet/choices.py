"""The roles that rows and columns can have, and the record of each guess, answer and doubt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum


class Role(StrEnum):
    PLAYER = "player"
    DEDUCTION = "deduction"
    NAME = "name"
    SCORES = "scores"
    TOTAL = "total"
    DATE = "date"
    GAME = "game"
    ROUND = "round"
    WINNER = "winner"
    RULES = "rules"
    NOTE = "note"
    HEADING = "heading"
    OPENING = "opening"
    START = "start"
    TITLE = "title"
    IGNORE = "ignore"


SCORING = (Role.PLAYER, Role.SCORES, Role.DEDUCTION)
WORKSHEET = {"keep": "Import it", "omit": "Leave it out"}
COLUMN_ROLES: Mapping[str, str] = {
    Role.PLAYER: "Player",
    Role.DEDUCTION: "Minus",
    Role.NAME: "Names",
    Role.SCORES: "Scores",
    Role.TOTAL: "Total",
    Role.DATE: "Date",
    Role.GAME: "Game",
    Role.ROUND: "Round",
    Role.WINNER: "Winner",
    Role.RULES: "Rules",
    Role.NOTE: "Note",
    Role.IGNORE: "Ignore",
}
ROW_ROLES: Mapping[str, str] = {
    Role.HEADING: "Headings",
    Role.SCORES: "Scores",
    Role.OPENING: "New game",
    Role.START: "Start",
    Role.TOTAL: "Total",
    Role.TITLE: "Title",
    Role.IGNORE: "Ignore",
}


@dataclass
class Doubt:
    """A choice that the file leaves open, and that changes a total, a date or who played."""

    key: str
    question: str
    options: Mapping[str, str]  # each answer, with its words
    places: int = 1

    def __str__(self) -> str:
        more = f" This comes up {self.places:,} times." if self.places > 1 else ""
        return self.question + more


class Choices:
    """A key is also the name of a field in the preview's form."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self.answers = answers
        self.made: dict[str, str] = {}
        self.doubts: dict[str, Doubt] = {}
        self.explained: set[int] = set()  # cells that were seen to follow from the scores
        self.omitted: set[int] = set()  # cells that were asked about, and left out

    def omit(self, cells: Iterable[int]) -> None:
        self.omitted.update(cells)

    def settle(self, key: str, guess: str, options: Mapping[str, str], doubt: str = "") -> str:
        """The answer, or else the guess. A doubt stays listed once it has been answered."""
        if doubt:
            self.doubt(key, doubt, options)
        answer = self.answers.get(key, "")
        self.made[key] = answer if answer in options else guess
        return self.made[key]

    def doubt(self, key: str, question: str, options: Mapping[str, str]) -> None:
        if key in self.doubts:
            self.doubts[key].places += 1
        else:
            self.doubts[key] = Doubt(key, question, options)
