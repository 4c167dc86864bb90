"""A scored game, and the JSON that the command line and the API give for it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.rummy.problems import Problem, Status, worst
from scorekeeper.rummy.race import Race, judge
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.scoring import score_round
from scorekeeper.rummy.search.budget import WORK_LIMIT, Budget
from scorekeeper.rummy.verdicts import Verdict

# What each further round adds to a sheet's work limit: several times an ordinary round's need.
_STEPS_PER_ROUND = 60_000


@dataclass(frozen=True)
class Report:
    verdicts: tuple[Verdict, ...]
    race: Race

    @property
    def problems(self) -> list[Problem]:
        found = [problem for verdict in self.verdicts for problem in verdict.problems]
        return [*found, self.race.problem] if self.race.problem else found

    @property
    def status(self) -> Status:
        statuses = [verdict.status for verdict in self.verdicts]
        return worst([*statuses, self.race.problem.status] if self.race.problem else statuses)


def score_sheet(sheet: Sheet) -> Report:
    verdicts = score_rounds(sheet.rounds)
    return Report(verdicts, judge(sheet.rules, sheet.players, verdicts))


def score_rounds(rounds: Iterable[Round]) -> tuple[Verdict, ...]:
    """The rounds share one work limit, so that a file of hard ones cannot multiply it."""
    budget = Budget()
    verdicts = []
    for round_ in rounds:
        verdicts.append(score_round(round_, budget))
        budget = Budget(min(max(budget.left, 0) + _STEPS_PER_ROUND, WORK_LIMIT))
    return tuple(verdicts)


def report_json(report: Report) -> dict[str, Any]:
    return {
        "status": report.status,
        "rounds": [
            {
                "status": verdict.status,
                "checked": verdict.checked,
                "scores": dict(verdict.scores),
                "readings": [dict(reading) for reading in verdict.readings],
            }
            for verdict in report.verdicts
        ],
        "totals": report.race.totals,
        "winners": list(report.race.winners),
        "problems": [problem_json(problem) for problem in report.problems],
    }


def unreadable_json(problems: Iterable[Problem]) -> dict[str, Any]:
    return {
        "status": "unreadable",
        "rounds": [],
        "totals": {},
        "winners": [],
        "problems": [problem_json(problem) for problem in problems],
    }


def problem_json(problem: Problem) -> dict[str, Any]:
    fields = {
        "code": problem.code,
        "message": problem.message,
        "round": problem.round,
        "line": problem.line,
        "player": problem.player,
        "cards": [str(card.face) for card in problem.cards],
    }
    return {name: value for name, value in fields.items() if value}
