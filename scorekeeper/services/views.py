"""Stored games and rounds in the terms of the rules. Reading them never runs the search."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from scorekeeper.formats.result import Report
from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.rummy.entries import read_entry
from scorekeeper.rummy.race import Race, judge
from scorekeeper.rummy.round import Adjustment, Round, next_dealer
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.verdicts import Verdict
from scorekeeper.storage.columns import load_rules, load_verdict
from scorekeeper.storage.rows import GameRow, PersonRow, RoundRow

People = Mapping[str, PersonRow]


def fingerprint(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class RoundView:
    """Views cache what they read, so make a new one after changing the row."""

    row: RoundRow
    number: int
    people: People

    @cached_property
    def names(self) -> dict[str, str]:
        """Each seat's name by its person's id, in seat order."""
        return {person: self.people[person].name for person in self.row.seats}

    @cached_property
    def ids(self) -> dict[str, str]:
        return {name: person for person, name in self.names.items()}

    @cached_property
    def round(self) -> Round:
        row, names = self.row, self.names
        return Round(
            rules=load_rules(row.rules),
            players=tuple(names.values()),
            number=self.number,
            entries={names[p]: read_entry(zones.items()) for p, zones in row.entries.items()},
            adjustments={
                names[person]: tuple(Adjustment(*each) for each in adjustments)
                for person, adjustments in row.adjustments.items()
            },
            away=frozenset(names[person] for person in row.away),
            out=row.out and names[row.out],
            wild=row.wild,
            overrule=row.overrule.get("reason"),
            dealer=names[row.dealer],
        )

    @cached_property
    def report(self) -> Verdict:
        if not self.row.report:
            return Verdict("incomplete")
        return load_verdict(self.row.report, self.names, self.number)

    @cached_property
    def posted(self) -> Verdict | None:
        if self.row.posted == self.row.report:
            return self.report if self.row.posted else None
        return load_verdict(self.row.posted, self.names, self.number) if self.row.posted else None

    @property
    def verdict(self) -> Verdict:
        """The present verdict, with the scores that stand."""
        if not self.posted or self.posted is self.report:
            return self.report
        return replace(self.report, scores=self.posted.scores, outs=self.posted.outs)

    @property
    def suspects(self) -> set[str]:
        """The players whose entries may be what keeps the round from posting."""
        problems = [
            p for p in self.report.problems if p.code not in ("not_entered", "needs_answer")
        ]
        doubled = {card for p in problems if p.code == "too_many_copies" for card in p.cards}
        too_hard = any(problem.code == "needs_grouping" for problem in problems)
        return {
            player
            for player, entry in self.round.entries.items()
            if too_hard
            or any(problem.player == player for problem in problems)
            or any(card.face in doubled for card in entry.cards)
        }

    def mode_of(self, person: str) -> str | None:
        """The way of entering that can show a person's present entry whole."""
        entry = self.round.entries.get(self.names[person])
        if entry is None:
            return None
        if entry.total is not None:
            return "totals"
        if entry.table_points is not None or entry.hand_points is not None:
            return "text" if entry.cards else "sums"
        return "text" if self.people[person].entry_mode == "text" else "keypad"

    def revision(self, person: str) -> str:
        """Names an entry as it is now, so that a save can say what it means to replace."""
        return fingerprint(self.row.entries[person]) if person in self.row.entries else ""


@dataclass(frozen=True)
class GameView:
    row: GameRow
    round_rows: Sequence[RoundRow]  # deleted ones too
    people: People

    @property
    def rules(self) -> Rules:
        return load_rules(self.row.rules)

    @cached_property
    def names(self) -> dict[str, str]:
        return {person: self.people[person].name for person in self.row.seats}

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(self.names.values())

    @cached_property
    def rounds(self) -> list[RoundView]:
        kept = (row for row in self.round_rows if not row.deleted)
        return [RoundView(row, number, self.people) for number, row in enumerate(kept, 1)]

    @cached_property
    def next_round(self) -> RoundView:
        """The round that the next entry would start. It is not stored until then."""
        game = self.row
        serial = max((row.serial for row in self.round_rows), default=0) + 1
        if self.rounds or game.first_dealer not in set(game.seats) - set(game.away):
            last = self.rounds[-1].row.dealer if self.rounds else None
            dealer = next_dealer(game.seats, last, frozenset(game.away))
        else:
            dealer = str(game.first_dealer)
        row = RoundRow(
            id=f"{game.id}-{serial}",
            game_id=game.id,
            serial=serial,
            rules=game.rules,
            seats=game.seats,
            away=game.away,
            dealer=dealer,
        )
        return RoundView(row, len(self.rounds) + 1, self.people)

    @property
    def current_round(self) -> RoundView:
        """The round being played or entered."""
        is_open = self.rounds and not self.rounds[-1].row.posted
        return self.rounds[-1] if is_open else self.next_round

    @property
    def is_over(self) -> bool:
        """Someone has won, and nobody is playing on."""
        return bool(self.race.winners) and not self.current_round.row.entries

    @cached_property
    def report(self) -> Report:
        verdicts = tuple(self._for_everyone(view.verdict) for view in self.rounds)
        return Report(verdicts, judge(self.rules, self.players, verdicts, stopped=self.row.stopped))

    @property
    def race(self) -> Race:
        return self.report.race

    def _for_everyone(self, verdict: Verdict) -> Verdict:
        """Whoever joined later scored 0."""
        if not verdict.scores or tuple(verdict.scores) == self.players:
            return verdict
        return replace(verdict, scores={p: verdict.scores.get(p, 0) for p in self.players})

    def sheet(self) -> Sheet:
        return Sheet(self.rules, self.players, tuple(map(self._exported, self.rounds)))

    def _exported(self, view: RoundView) -> Round:
        """A scoresheet seats everyone in every round, which must not change an old round's deck."""
        round_ = view.round
        packs = round_.rules.pack_count(len(round_.players))
        rules = round_.rules
        if packs != rules.pack_count(len(self.players)) and rules.scoring != "totals":
            rules = replace(rules, packs=packs)
        return replace(
            round_,
            rules=rules,
            players=self.players,
            away=round_.away | (set(self.players) - set(round_.players)),
            awarded=view.posted.scores if view.posted else {},
        )
