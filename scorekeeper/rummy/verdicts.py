"""What the scorekeeper makes of a round."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.rummy.cards import Cards
from scorekeeper.rummy.problems import Problem, Status
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.round import Entry


class Line(NamedTuple):
    """One item of a player's sum."""

    label: Remark
    points: int
    cards: Cards = ()
    notes: tuple[Remark, ...] = ()


Sums = Mapping[str, tuple[Line, ...]]
Scores = Mapping[str, int]


class Answer(NamedTuple):
    """One tap, and the entry that it leaves the player with."""

    label: Remark
    entry: Entry


class Question(NamedTuple):
    player: str
    prompt: Remark
    answers: tuple[Answer, ...]


@dataclass(frozen=True)
class Count:
    """What one way of scoring found, before adjustments and overrules."""

    readings: tuple[Sums, ...] = ({},)
    problems: tuple[Problem, ...] = ()
    checked: bool = False
    outs: tuple[str, ...] = ()
    question: Question | None = None


@dataclass(frozen=True)
class Verdict:
    status: Status
    checked: bool = False
    scores: Scores = field(default_factory=dict)  # empty unless the round stands
    sums: Sums = field(default_factory=dict)  # provisional unless the status is ok
    readings: tuple[Scores, ...] = ()
    problems: tuple[Problem, ...] = ()
    outs: tuple[str, ...] = ()  # everyone who may have gone out; NOBODY is among them if so
    question: Question | None = None
    hints: Mapping[str, Remark] = field(default_factory=dict)

    @property
    def out(self) -> str | None:
        return self.outs[0] if len(self.outs) == 1 else None

    @property
    def faults(self) -> list[Problem]:
        """The rules that were broken, whether or not the table overruled them."""
        return [problem for problem in self.problems if problem.status == "illegal"]

    @property
    def shown_problems(self) -> list[Problem]:
        """That a card which was claimed twice also fits no meld would only confuse."""
        twice = {card for p in self.problems if p.code == "too_many_copies" for card in p.cards}
        return [
            problem
            for problem in self.problems
            if problem.code != "no_place" or not {card.face for card in problem.cards} <= twice
        ]


def points(lines: Iterable[Line]) -> int:
    return sum(line.points for line in lines)


def scores_of(sums: Sums) -> dict[str, int]:
    return {player: points(lines) for player, lines in sums.items()}


def joined(*parts: Sums) -> Sums:
    players = dict.fromkeys(player for part in parts for player in part)
    return {p: tuple(line for part in parts for line in part.get(p, ())) for p in players}
