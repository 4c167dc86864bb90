"""A spreadsheet's numbers, which may be round scores or running totals."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.rummy.game.validity import check_round
from scorekeeper.rummy.limits import MAX_POINTS
from scorekeeper.rummy.problems import RefusedError, unreadable
from scorekeeper.rummy.round import Entry, Round
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import check_player_count

Meaning = Literal["scores", "running"]
Numbers = tuple[int | None, ...]  # in seat order; None for whoever sat out


@dataclass(frozen=True)
class Grid:
    players: tuple[str, ...]
    rows: tuple[Numbers, ...]
    stated: Meaning | None = None  # as a totals row shows
    notes: tuple[str, ...] = ()  # what was assumed or left out
    has_start: bool = False  # The first row holds starting scores.

    @property
    def certain(self) -> Meaning | None:
        same = self.scores("scores") == self.scores("running")
        return self.stated or ("scores" if same else None)

    @property
    def likely(self) -> Meaning | None:
        """Running totals seldom fall. Rising numbers could be either, so someone must say."""
        columns = ([n for n in column if n is not None] for column in zip(*self.rows, strict=True))
        falls = [after < before for column in columns for before, after in pairwise(column)]
        return self.certain or ("scores" if sum(falls) >= max(3, 0.4 * len(falls)) else None)

    def meaning(self, answer: str) -> Meaning:
        answers: dict[str, Meaning] = {"scores": "scores", "running": "running"}
        if meaning := self.certain or answers.get(answer):
            return meaning
        raise RefusedError("Say whether the numbers are round scores or running totals.")

    def scores(self, meaning: Meaning) -> tuple[Numbers, ...]:
        if meaning == "scores":
            return self.rows
        rounds, totals = [], [0] * len(self.players)
        for row in self.rows:
            pairs = list(zip(row, totals, strict=True))
            rounds.append(tuple(None if now is None else now - was for now, was in pairs))
            totals = [was if now is None else now for now, was in pairs]
        return tuple(rounds)

    def totals(self, meaning: Meaning) -> tuple[int, ...]:
        rounds = self.scores(meaning)
        return tuple(sum(row[seat] or 0 for row in rounds) for seat in range(len(self.players)))

    def sheet(self, rules: Rules, meaning: Meaning) -> Sheet:
        check_player_count(rules, len(self.players))
        rounds: list[Round] = []
        first = zip(self.players, self.rows[0] if self.has_start else (), strict=False)
        starts = {player: score for player, score in first if score}
        for row in self.scores(meaning)[self.has_start :]:
            if any(abs(score or 0) > MAX_POINTS for score in row):
                raise unreadable("too_large", f"A round scores at most {MAX_POINTS:,} points.")
            scores = zip(self.players, row, strict=True)
            entries = {player: Entry(total=score) for player, score in scores if score is not None}
            if entries:
                away = frozenset(self.players) - set(entries)
                rounds.append(Round(rules, self.players, len(rounds) + 1, entries, away=away))
                check_round(rounds[-1])
        return Sheet(rules, self.players, tuple(rounds), starts)
