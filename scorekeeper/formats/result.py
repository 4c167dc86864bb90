"""The JSON that the command line and the API give for a game."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.scored import ScoredRound
from scorekeeper.rummy.problems import Misprint, Problem
from scorekeeper.wording.names import Names
from scorekeeper.wording.problems import problem_text

Json = dict[str, Any]


def result_json(game: Game, names: Names) -> Json:
    problems = [(problem, each) for each in game.rounds for problem in each.verdict.problems]
    problems += [(game.race.problem, game.posted[-1])] if game.race.problem else []
    return {
        "status": game.status,
        "rounds": [_round_json(each, game.seats, names) for each in game.rounds],
        "totals": {names.side(side): total for side, total in game.race.totals.items()},
        "winners": [names.side(side) for side in game.race.winners],
        "problems": [_problem_json(problem, each, names) for problem, each in problems],
    }


def unreadable_json(problems: Iterable[Misprint]) -> Json:
    return {
        "status": "unreadable",
        "rounds": [],
        "totals": {},
        "winners": [],
        "problems": [misprint_json(problem) for problem in problems],
    }


def misprint_json(problem: Misprint) -> Json:
    return {name: value for name, value in asdict(problem).items() if value}


def _round_json(scored: ScoredRound, seats: tuple[str, ...], names: Names) -> Json:
    """Whoever joined later scored 0."""
    verdict, posted = scored.verdict, scored.posted
    return {
        "status": verdict.status,
        "checked": verdict.checked,
        "scores": {names[p]: posted.scores.get(p, 0) for p in seats} if posted else {},
        "readings": [{names[p]: n for p, n in reading.items()} for reading in verdict.readings],
    }


def _problem_json(problem: Problem, scored: ScoredRound, names: Names) -> Json:
    fields = {
        "code": problem.code,
        "message": problem_text(problem, names, scored.verdict.question),
        "round": scored.number,
        "player": problem.player and names[problem.player],
        "cards": [str(card.face) for card in problem.cards],
    }
    return {name: value for name, value in fields.items() if value}
