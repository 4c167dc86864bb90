"""One game as an immutable value. Dealer, totals and winner are functions of it.

Each thing that players do is a function to the next game, in `rounds`, `seats` and `lifecycle`.
`validity.checked` says whether that game may be kept.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from itertools import accumulate, count
from typing import NamedTuple

from scorekeeper.rummy.game.race import Race, at_target, judge, leaders
from scorekeeper.rummy.game.scored import ScoredRound
from scorekeeper.rummy.problems import NotFoundError, Status, worst
from scorekeeper.rummy.round import Round, Side, next_dealer, sides
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import unscored


class Crossing(NamedTuple):
    sides: tuple[Side, ...]
    round: int


@dataclass(frozen=True)
class Game:
    rules: Rules
    seats: tuple[str, ...]
    id: str = ""
    date: datetime | None = None
    note: str = ""
    rounds: tuple[ScoredRound, ...] = ()
    starts: Mapping[str, int] = field(default_factory=dict)  # part of the totals, and of no round
    away: frozenset[str] = frozenset()  # who sits out the rounds to come
    first_dealer: str | None = None
    stopped: bool = False
    played_past: str = ""  # the round that had a winner, after which the table played on
    # No later round takes a deleted one's serial, so a late save cannot land in the wrong round.
    last_deleted: int = field(default=0, compare=False)
    year: int | None = None  # of an imported game whose day is unknown

    def __post_init__(self) -> None:
        rounds = tuple(map(ScoredRound.numbered, self.rounds, count(1)))
        object.__setattr__(self, "rounds", rounds)

    @cached_property
    def sides(self) -> tuple[Side, ...]:
        return sides(self.rules, self.seats)

    @property
    def playing(self) -> tuple[str, ...]:
        return tuple(player for player in self.seats if player not in self.away)

    @cached_property
    def upcoming(self) -> ScoredRound:
        """The round that the next entry would start. It is not in `rounds` until then."""
        last = self.rounds[-1] if self.rounds else None
        round_ = Round(self.rules, self.seats, len(self.rounds) + 1, away=self.away)
        dealer = last.dealer_of(round_) if last else next_dealer(self.seats, None, self.away)
        if not last and (first := self.first_dealer):
            dealer = next_dealer(self.seats, first, self.away) if first in self.away else first
        round_ = replace(round_, dealer=dealer)
        serial = max(last.serial if last else 0, self.last_deleted) + 1
        return ScoredRound(f"{self.id}-{serial}", round_, unscored(round_))

    @property
    def knows_next_dealer(self) -> bool:
        """Not while the deal hangs on a round that has no scores yet."""
        return self.rules.next_dealer == "left" or self.current is self.upcoming

    @property
    def current(self) -> ScoredRound:
        """The round being played or entered."""
        return self.rounds[-1] if self.rounds and not self.rounds[-1].posted else self.upcoming

    @cached_property
    def posted(self) -> tuple[ScoredRound, ...]:
        return tuple(each for each in self.rounds if each.posted)

    @property
    def unfinished(self) -> tuple[ScoredRound, ...]:
        """The open rounds, less a last one that nobody has entered yet."""
        blank = None if self.current.round.entries else self.current
        return tuple(each for each in self.rounds if not each.posted and each is not blank)

    @property
    def entries(self) -> int:
        return sum(len(each.round.entries) for each in self.rounds)

    @property
    def has_only_final_scores(self) -> bool:
        """As from a notebook: everyone's total is in `starts`, and the game is over."""
        return self.stopped and not self.rounds and set(self.starts) == set(self.seats)

    @cached_property
    def running(self) -> dict[Side, list[int]]:
        """Each side's total at the start and after each posted round, before the end's bonuses."""
        steps = [self.starts, *(each.posted.scores for each in self.posted if each.posted)]
        scores = {player: [step.get(player, 0) for step in steps] for player in self.seats}
        by_side = {side: zip(*map(scores.__getitem__, side), strict=True) for side in self.sides}
        return {side: list(accumulate(map(sum, each))) for side, each in by_side.items()}

    @cached_property
    def first_steps(self) -> dict[Side, int]:
        """Where in `running` each side first played. Before that its total is in no race."""
        played = [set(each.round.playing) for each in self.posted]
        return {
            side: next(
                (step for step, players in enumerate(played, 1) if players.intersection(side)),
                len(played) + 1,
            )
            for side in self.sides
        }

    def totals_after(self, step: int) -> dict[Side, int]:
        """Of the sides that had played by that posted round."""
        return {s: self.running[s][step] for s, first in self.first_steps.items() if first <= step}

    @cached_property
    def race(self) -> Race:
        totals = {side: running[-1] for side, running in self.running.items()}
        if self.has_only_final_scores:
            return Race(totals, leaders(self.rules, totals))
        if not self.posted or self.posted[-1].number > len(self.posted):
            return Race(totals)  # Nobody wins while an earlier round is open.
        return judge(self.rules, totals, self.posted, stopped=self.stopped)

    @property
    def is_over(self) -> bool:
        """Someone has won, and nobody is playing on."""
        plays_on = self.current.round.entries or self.played_past in (
            r.id for r in self.posted[-1:]
        )
        return bool(self.race.winners) and not plays_on

    @property
    def is_in_progress(self) -> bool:
        return bool(self.rounds) and not self.is_over

    @cached_property
    def crossing(self) -> Crossing | None:
        """Who first reached the target with a clear leader, and when, if play went on."""
        target = self.rules.target
        if target == "none" or max(map(max, self.running.values())) < target:
            return None
        for step, each in enumerate(self.posted, 1):
            totals = self.totals_after(step)
            if (there := at_target(self.rules, totals)) and len(leaders(self.rules, totals)) == 1:
                went_on = step < len(self.posted) or (self.race.winners and not self.is_over)
                return Crossing(there, each.number) if went_on else None
        return None

    @property
    def status(self) -> Status:
        statuses = [each.verdict.status for each in self.rounds]
        return worst([*statuses, self.race.problem.status] if self.race.problem else statuses)

    def find(self, round_id: str) -> ScoredRound | None:
        return self._by_id.get(round_id)

    @cached_property
    def _by_id(self) -> dict[str, ScoredRound]:
        return {each.id: each for each in (*self.rounds, self.upcoming)}

    def round(self, round_id: str) -> ScoredRound:
        if found := self.find(round_id):
            return found
        raise NotFoundError("That round is gone. If it was deleted, History can bring it back.")

    def with_rounds(self, *changed: ScoredRound) -> "Game":
        """A last round of which nothing is said is the upcoming one, so it is not kept."""
        by_serial = {each.serial: each for each in (*self.rounds, *changed)}
        rounds = tuple(by_serial[serial] for serial in sorted(by_serial))
        if changed and (last := rounds[-1]).id in (each.id for each in changed) and not last.posted:
            rest = replace(self, rounds=rounds[:-1])
            if (last.id, last.round) == (rest.upcoming.id, rest.upcoming.round):
                return rest
        return replace(self, rounds=rounds)

    def without_rounds(self, *round_ids: str) -> "Game":
        gone = set(round_ids)
        serials = [each.serial for each in self.rounds if each.id in gone]
        rounds = tuple(each for each in self.rounds if each.id not in gone)
        return replace(self, rounds=rounds, last_deleted=max([self.last_deleted, *serials]))
