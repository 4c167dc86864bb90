"""The least changes that make format 1's values valid. None changes a seated player's score.

Format 1 undid a change by writing its old columns back, whatever had happened to the others.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.rounds import dealt
from scorekeeper.rummy.game.validity import check_round
from scorekeeper.rummy.limits import MIN_PLAYERS
from scorekeeper.rummy.problems import RefusedError, require, worst
from scorekeeper.rummy.round import NOBODY, Round
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import check_playable, check_player_count
from scorekeeper.rummy.scoring.checks import absences
from scorekeeper.rummy.verdicts import Verdict

T = TypeVar("T")


def game(old: Game) -> Game:
    """If too few are left to play, everyone is back in."""
    return replace(
        old,
        rules=_rules_for(old.rules, len(old.seats)),
        away=old.away & set(old.seats) if len(old.playing) >= MIN_PLAYERS else frozenset(),
        first_dealer=old.first_dealer if old.first_dealer in old.seats else None,
    )


def round_among(old: Round, seats: Collection[str]) -> Round:
    """Format 1 scored nothing for someone who was away, so their entry gives way."""
    players = tuple(player for player in old.players if player in seats)
    require(players, "nobody in a round has a seat in the game")
    playing = [player for player in players if player not in old.away] or players
    round_ = replace(
        old,
        players=players,
        entries=_only(old.entries, playing),
        adjustments=_only(old.adjustments, players),
        away=frozenset(players) - set(playing),
        out=old.out if old.out in (*playing, NOBODY) else None,
        dealer=old.dealer if old.dealer in players else playing[0],
    )
    return _scorable(dealt(round_))


def verdict_among(old: Verdict, players: Collection[str]) -> Verdict:
    """Someone who was seated after the round was scored has 0."""
    return replace(
        old,
        scores={player: old.scores.get(player, 0) for player in players if old.scores},
        sums=_only(old.sums, players),
        readings=tuple(_only(reading, players) for reading in old.readings),
        problems=tuple(each for each in old.problems if each.player in (*players, None)),
        outs=tuple(out for out in old.outs if out in (*players, NOBODY)),
        question=old.question if old.question and old.question.player in players else None,
        hints=_only(old.hints, players),
    )


def report_on(round_: Round, old: Verdict) -> Verdict:
    """An undo in a deleted game left the report as it was, so it may wait for the wrong people."""
    report = verdict_among(old, round_.players)
    others = (problem for problem in report.problems if problem.code != "not_entered")
    problems = (*others, *absences(round_))
    if set(problems) == set(old.problems):
        return report
    return replace(report, problems=problems, status=worst(each.status for each in problems))


def _only(values: Mapping[str, T], people: Collection[str]) -> dict[str, T]:
    return {person: value for person, value in values.items() if person in people}


def _rules_for(rules: Rules, players: int) -> Rules:
    for looser in _loosened(rules, players):
        with suppress(RefusedError):
            check_playable(looser)
            check_player_count(looser, players)
            return looser
    raise RefusedError(f"its rules cannot be played by {players}")


def _loosened(rules: Rules, players: int) -> Iterator[Rules]:
    """Each gives up more than the one before, and typed totals suit any number of players."""
    yield rules
    rules = replace(
        rules,
        seats=rules.seats if rules.seats == players else "any",
        partners=rules.partners and players in (4, 6, 8),
    )
    yield rules
    yield from (replace(rules, packs=n) for n in (2, 3, 4) if n > rules.pack_count(players))
    yield replace(rules, scoring="totals")


def _scorable(round_: Round) -> Round:
    """Entries outlast a way of scoring that cannot take them. Scoring by melds takes any."""
    for scoring in (round_.rules.scoring, "totals"):
        with suppress(RefusedError):
            return _checked(replace(round_, rules=replace(round_.rules, scoring=scoring)))
    return _checked(replace(round_, rules=replace(round_.rules, scoring="melds")))


def _checked(round_: Round) -> Round:
    check_round(round_)
    return round_
