"""A game reduced to its numbers, with people named by id so that renames carry."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from scorekeeper.rummy.round import sides
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import title
from scorekeeper.services.table import Table
from scorekeeper.services.views import GameView, RoundView


class Side(NamedTuple):
    name: str
    people: tuple[str, ...]
    total: int
    has_won: bool


class Scored(NamedTuple):
    number: int
    scores: dict[str, int]
    playing: frozenset[str]  # Someone who is away may still be given a penalty.
    adjusted: dict[str, int]  # how much of each score is a penalty or a starting score


@dataclass(frozen=True)
class Result:
    id: str
    started_at: datetime
    note: str
    rules: Rules
    names: dict[str, str]
    sides: tuple[Side, ...]
    rounds: tuple[Scored, ...]  # those whose scores stand

    @property
    def title(self) -> str:
        return title(self.rules)

    @property
    def sign(self) -> int:
        """Points times this are better when greater."""
        return -1 if self.rules.best == "lowest" else 1

    @property
    def winners(self) -> list[Side]:
        return [side for side in self.sides if side.has_won]

    def merit(self, side: Side) -> tuple[bool, int]:
        """Where going out decides, the winner need not have the best total."""
        return side.has_won, self.sign * side.total

    @property
    def ranked(self) -> list[Side]:
        return sorted(self.sides, key=self.merit, reverse=True)

    @cached_property
    def players(self) -> frozenset[str]:
        """Those who played at least one round."""
        return frozenset(person for each in self.rounds for person in each.playing)

    @cached_property
    def running(self) -> dict[Side, list[int]]:
        """Each side's total after each round, before any closing bonus."""
        return {
            side: list(
                accumulate(sum(each.scores.get(p, 0) for p in side.people) for each in self.rounds)
            )
            for side in self.sides
        }


def result_of(game: GameView) -> Result:
    ids = {name: person for person, name in game.names.items()}
    race, started = game.race, game.row.started_at
    return Result(
        id=game.row.id,
        started_at=started if started.tzinfo else started.replace(tzinfo=UTC),
        note=game.row.note,
        rules=game.rules,
        names=game.names,
        sides=tuple(
            Side(name, tuple(ids[p] for p in team), race.totals[name], name in race.winners)
            for name, team in sides(game.rules, game.players).items()
        ),
        rounds=tuple(_scored(view) for view in game.rounds if view.posted),
    )


def results(table: Table) -> list[Result]:
    """Every game that is not deleted, oldest first."""
    found = (result_of(table.game(row.id)) for row in table.game_rows if not row.deleted)
    return sorted(found, key=lambda result: result.started_at)


def _scored(view: RoundView) -> Scored:
    scores = {view.ids[name]: points for name, points in view.verdict.scores.items()}
    adjusted = {person: sum(n for n, _ in each) for person, each in view.row.adjustments.items()}
    return Scored(view.number, scores, frozenset(view.row.seats) - set(view.row.away), adjusted)
