"""A block's columns, and the roles that they have been given."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import inf
from statistics import median_low
from typing import NamedTuple

from scorekeeper.formats.spreadsheet.blocks import Block
from scorekeeper.formats.spreadsheet.cells import Kind, kind_of, whole_number
from scorekeeper.formats.spreadsheet.choices import Choices, Role
from scorekeeper.formats.spreadsheet.headings import Heading
from scorekeeper.formats.spreadsheet.patterns import given, share
from scorekeeper.formats.spreadsheet.vocabulary import Word, plain
from scorekeeper.rummy.words import quoted

_SAMPLE, _GAPS = 200, 10
_QUESTIONS = {
    Role.PLAYER: "is {} a player’s scores?",
    Role.DEDUCTION: "is {} taken off the score?",
    Role.DATE: "does {} hold dates?",
    Role.SCORES: "does {} count towards the totals?",
}


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    heading: Heading
    cells: Sequence[str]  # in the rows that hold scores
    block: Block

    @property
    def letter(self) -> str:
        return self.block.grid.letter(self.index)

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if kind_of(cell) is not Kind.EMPTY]

    @cached_property
    def kind(self) -> Kind:
        """That of most of its cells. Numbers win a tie, so that a slip among them is reported."""
        kinds = Counter(map(kind_of, self.filled))
        if kinds and self.heading.says(Word.SCORE) and self.heading.number is not None:
            return Kind.NUMBER
        return max(kinds, key=lambda it: (kinds[it], it is Kind.NUMBER), default=Kind.EMPTY)

    @cached_property
    def numbers(self) -> list[int | None]:
        """Enough of them to judge by."""
        return [whole_number(cell) for cell in self.cells[:_SAMPLE]]

    @cached_property
    def highest_count(self) -> float:
        """What it may reach, if it counts without gaps."""
        numbers = given(self.numbers)
        is_dense = share(abs(after - before) <= 1 for before, after in pairwise(numbers)) >= 0.5
        return median_low(numbers) + len(self.cells) + _GAPS if is_dense else inf

    @property
    def shared_key(self) -> str:
        """One doubt serves all worksheets that have the same headings."""
        return f"ask-{self.letter}-{self.block.key}"

    @property
    def key(self) -> str:
        return f"column-{self.letter}-{self.block.key}-{self.block.grid.sheet}"

    @property
    def player(self) -> str:
        """Whose scores it holds, if it is a player's."""
        heading = self.heading
        if "??" in heading.text:  # Letters that were lost in saving may leave two names alike.
            return f"{heading.text} {self.letter}"
        if plain(heading.owner) == "my":
            return "Me"
        if heading.says(Word.ROUND, Word.GAME) and heading.unknown and heading.number is not None:
            return heading.owner.rstrip("0123456789 _")
        is_whole = heading.is_name or heading.owner.isdecimal()
        return (not is_whole and heading.owner) or heading.text or f"Column {self.letter}"

    def ask(self, role: Role, otherwise: Role, choices: Choices) -> None:
        yes, no = (role, otherwise) if role in _QUESTIONS else (otherwise, role)
        place = self.block.place._replace(column=self.index)
        question = f"{place}: {_QUESTIONS[yes].format(self)}"
        choices.doubt(self.shared_key, question, {yes.value: "Yes", no.value: "No"})

    def __str__(self) -> str:
        heading = f", {quoted(self.heading.text)}," if self.heading.text else ""
        return f"column {self.letter}{heading}"


class Guess(NamedTuple):
    role: Role
    otherwise: Role | None = None  # the role that it might have, if that is in doubt
    player: str = ""  # where the heading's own words are not the name


Guesses = dict[Column, Guess]


@dataclass(frozen=True)
class ColumnLayout:
    block: Block
    roles: Mapping[Column, Role]
    players: Mapping[Column, str]

    def having(self, *roles: Role) -> list[Column]:
        return [column for column, role in self.roles.items() if role in roles]

    @cached_property
    def is_stacked(self) -> bool:
        """Whether each row is one player's."""
        one_name = len(self.having(Role.NAME)) == 1
        return one_name and bool(self.having(Role.SCORES)) and not self.having(Role.PLAYER)

    @cached_property
    def has_players(self) -> bool:
        names = self.having(Role.NAME) if self.having(Role.SCORES) else []
        if self.is_stacked:
            return len(set(names[0].filled)) > 1
        return len(self.having(Role.PLAYER)) + len(names) > 1 and len(self._sides) > 1

    @property
    def _sides(self) -> set[object]:
        """`Ann score` and `Ann bonus` are one side, but two columns called `Ann` are two."""
        return {
            self.players[column] if column.heading.says(Word.GAIN, Word.SCORE) else column
            for column in self.having(Role.PLAYER, Role.NAME)
        }
