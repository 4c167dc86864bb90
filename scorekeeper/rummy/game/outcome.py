"""A game reduced to what lists and statistics need, so that they never read its rounds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from typing import NamedTuple

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.round import Side
from scorekeeper.rummy.rules import Rules


class Standing(NamedTuple):
    side: Side
    total: int
    has_won: bool = False


class RoundScore(NamedTuple):
    points: int
    round: int


class RoundFigures(NamedTuple):
    """One player's posted rounds, without adjustments."""

    rounds: int
    points: int
    best: RoundScore
    worst: RoundScore


class Comeback(NamedTuple):
    """The furthest that a winner was behind the leader, once both had played."""

    side: Side
    deficit: int
    round: int


@dataclass(frozen=True)
class Outcome:
    id: str
    rules: Rules
    standings: tuple[Standing, ...]  # in seat order
    date: datetime | None = None
    note: str = ""
    forms: Mapping[str, RoundFigures] = field(default_factory=dict)
    comeback: Comeback | None = None
    rounds: int = 0  # that are posted
    entries: int = 0
    is_over: bool = False
    year: int | None = None  # if it has no date

    @property
    def winners(self) -> list[Side]:
        return [each.side for each in self.standings if each.has_won]

    @property
    def ranked(self) -> list[Standing]:
        return sorted(self.standings, key=self.merit, reverse=True)

    def merit(self, standing: Standing) -> tuple[bool, int]:
        """Where going out decides, the winner need not have the best total."""
        return standing.has_won, self.rules.sign * standing.total

    def present(self, side: Side) -> list[str]:
        """Those of a side who played. Of a game with only final scores, everyone did."""
        return [player for player in side if player in self.forms or not self.rounds]


def outcome_of(game: Game) -> Outcome:
    race = game.race
    return Outcome(
        id=game.id,
        rules=game.rules,
        standings=tuple(Standing(s, total, s in race.winners) for s, total in race.totals.items()),
        date=game.date,
        note=game.note,
        forms={player: form for player in game.seats if (form := _figures(game, player))},
        comeback=_comeback(game),
        rounds=len(game.posted),
        entries=game.entries,
        is_over=game.is_over,
        year=game.year,
    )


def _figures(game: Game, player: str) -> RoundFigures | None:
    played = {each.number: each.earned[player] for each in game.posted if player in each.earned}
    if not played:
        return None
    numbers = (pick(played, key=played.__getitem__) for pick in (max, min)[:: game.rules.sign])
    best, worst = (RoundScore(played[number], number) for number in numbers)
    return RoundFigures(len(played), sum(played.values()), best, worst)


def _comeback(game: Game) -> Comeback | None:
    if not game.race.winners:
        return None
    sign, steps = game.rules.sign, map(game.totals_after, count(1))
    found = (
        Comeback(side, sign * (other - totals[side]), each.number)
        for each, totals in zip(game.posted[:-1], steps, strict=False)
        for side in game.race.winners
        if side in totals
        for other in totals.values()
    )
    return max((each for each in found if each.deficit > 0), key=lambda c: c.deficit, default=None)
