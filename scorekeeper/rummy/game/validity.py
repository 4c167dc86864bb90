"""The one statement of what a valid game is. Saves, undo and import all pass through it."""

import re
from collections.abc import Collection, Iterable

from scorekeeper.rummy.entries import check_suits_game
from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.scored import ScoredRound
from scorekeeper.rummy.limits import (
    MAX_ADJUSTMENTS,
    MAX_NOTE,
    MAX_PLAYERS,
    MAX_POINTS,
    MAX_REASON,
    MAX_ROUNDS,
    MIN_PLAYERS,
)
from scorekeeper.rummy.problems import RefusedError, require, unreadable
from scorekeeper.rummy.round import NOBODY, Round, Side, sides
from scorekeeper.rummy.rules.compose import check_playable, check_player_count

_NO_SEAT = "That player has no seat here."


class SidesChangedError(RefusedError):
    pass


def checked(game: Game, people: Collection[str], was: Game | None = None) -> Game:
    """The game, if it is valid among these people, and may follow the valid one that `was`."""
    seats = set(game.seats)
    require(
        MIN_PLAYERS <= len(seats) <= MAX_PLAYERS,
        f"A game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(seats)}.",
    )
    require(len(seats) == len(game.seats), "That player already has a seat.")
    require(all(player in people for player in seats), "Someone is not at this table.")
    require({*game.starts, *game.away, game.first_dealer} <= {*seats, None}, _NO_SEAT)
    require(
        len(game.playing) >= MIN_PLAYERS, "A round needs two players. To finish now, stop the game."
    )
    check_playable(game.rules)
    check_player_count(game.rules, len(seats))
    _check_points(game.starts.values())
    require(
        len(game.note) <= MAX_NOTE,
        f"A note has at most {MAX_NOTE} characters. This one has {len(game.note)}.",
    )
    require(
        len(game.rounds) <= MAX_ROUNDS, f"A game has at most {MAX_ROUNDS} rounds. Start a new one."
    )
    unchanged = {id(each) for each in was.rounds} if was else set()
    for each in game.rounds:
        require(seats.issuperset(each.round.players), "Someone in a round has no seat in the game.")
        if id(each) not in unchanged:
            _check_scored(each, game.id)
    serials = [each.serial for each in game.rounds]
    require(serials == sorted(set(serials)), "The rounds are in disorder.")
    if was:
        _check_sides_kept(game, was)
    return game


def check_round(round_: Round) -> None:
    """What must be so before a round can be scored at all. The cards may still be illegal."""
    require(len(set(round_.players)) == len(round_.players), "That player already has a seat.")
    require(round_.named <= set(round_.players), _NO_SEAT)
    if round_.away & {*round_.entries, round_.out}:
        raise unreadable("bad_line", "Someone who is away cannot also score or go out.")
    if not round_.playing or (round_.rules.scoring == "gin" and len(round_.playing) != 2):
        raise unreadable("bad_line", "Too few players are left to play this round, or too many.")
    check_playable(round_.rules)
    for entry in round_.entries.values():
        check_suits_game(entry, round_.rules)
    for adjustments in round_.adjustments.values():
        if len(adjustments) > MAX_ADJUSTMENTS:
            raise unreadable("too_large", f"The limit is {MAX_ADJUSTMENTS} adjustments a round.")
        _check_points(points for points, _ in adjustments)
    reasons = (reason for each in round_.adjustments.values() for _, reason in each)
    if max(map(len, [round_.overrule or "", *reasons])) > MAX_REASON:
        raise unreadable("too_large", f"A reason has at most {MAX_REASON} characters.")


def _check_points(numbers: Iterable[int]) -> None:
    require(all(abs(n) <= MAX_POINTS for n in numbers), f"The limit is {MAX_POINTS:,} points.")


def _check_scored(scored: ScoredRound, game_id: str) -> None:
    round_, players = scored.round, set(scored.round.players)
    require(re.fullmatch(rf"{game_id}-[1-9]\d{{0,8}}", scored.id), "A round is of another game.")
    check_round(round_)
    require(round_.dealer in round_.playing, "Someone who sits out cannot deal.")
    require(not scored.kept or scored.kept.scores, "The posted scores are missing.")
    for verdict in filter(None, (scored.verdict, scored.kept)):
        named = {*verdict.sums, *verdict.outs, *(each.player for each in verdict.problems)}
        named |= {verdict.question.player} if verdict.question else set()
        require(named <= {*players, NOBODY, None}, _NO_SEAT)
        require(set(verdict.scores) in (players, set()), "Someone has no score.")


def _check_sides_kept(game: Game, was: Game) -> None:
    """A side's total is its members' scores, so other partners would rewrite the past."""

    def pairs(sides: Iterable[Side]) -> set[frozenset[str]]:
        return {frozenset(side) for side in sides if len(side) > 1}

    now = pairs(game.sides)
    settled = {r.id for r in (*was.rounds, was.upcoming)} if now == pairs(was.sides) else set()
    is_reseated = now != pairs(was.sides) and game.rules.partners == was.rules.partners
    for each in game.posted:
        its_own = each.id in settled or pairs(sides(each.round.rules, each.round.players)) == now
        if is_reseated or not its_own:
            raise SidesChangedError(
                f"That changes who are partners, and so the totals since round {each.number}. "
                "Start a new game with the new partners."
            )
