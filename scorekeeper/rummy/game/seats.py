"""Who sits where: the order, the deal, joining and sitting out."""

from collections.abc import Mapping
from dataclasses import replace

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.rounds import amend
from scorekeeper.rummy.game.validity import checked
from scorekeeper.rummy.problems import NotFoundError, RefusedError, require


class GameOverError(RefusedError):
    pass


def seated(game: Game, player: str) -> str:
    if player not in game.seats:
        raise NotFoundError("That player has no seat in this game.")
    return player


def move_up(game: Game, player: str) -> Game:
    require(
        not (game.rules.partners and game.has_only_final_scores),
        "That changes who were partners. Start a new game with the new partners.",
    )
    seats, at = list(game.seats), game.seats.index(seated(game, player))
    seats[at - 1], seats[at] = seats[at], seats[at - 1]
    moved = replace(game, seats=tuple(seats))
    for each in game.rounds:
        if game.rules.partners and not each.posted:  # Its sides are the new ones too.
            moved = amend(moved, each.id, players=moved.seats)
    return moved


def set_dealer(game: Game, player: str) -> Game:
    """For the round being played. The deal passes on from there."""
    current = game.current
    require(
        seated(game, player) in current.round.playing,
        f"Someone who is not playing round {current.number} cannot deal it.",
    )
    if game.rounds:
        return amend(game, current.id, dealer=player)
    return game if player == current.round.dealer else replace(game, first_dealer=player)


def join(game: Game, player: str, start: int) -> Game:
    """From the first round in which nobody has entered yet. Earlier rounds keep their seats."""
    if game.is_over:
        raise GameOverError("This game is over. Start the next one, with everyone who is playing.")
    require(
        game.rules.target == "none" or start < game.rules.target,
        f"That would end the game. Start below the target of {game.rules.target}.",
    )
    seats, starts = (*game.seats, player), {player: start} if start else {}
    joined = checked(replace(game, seats=seats, starts={**game.starts, **starts}), seats, game)
    require(
        joined.race.winners == game.race.winners,
        "That would change who has won. Give another starting score, or start a new game.",
    )
    current = game.current
    if current is game.upcoming or current.round.entries:
        return joined
    return amend(joined, current.id, players=(*current.round.players, player))


def set_starts(game: Game, starts: Mapping[str, int]) -> Game:
    """Whoever is not named keeps theirs. A final score is kept even if it is 0."""
    changed = {**game.starts, **{seated(game, player): n for player, n in starts.items()}}
    kept = {player: n for player, n in changed.items() if n or game.has_only_final_scores}
    return replace(game, starts=kept)


def set_away(game: Game, player: str, *, away: bool) -> Game:
    """Sits a player out, or brings them back, from the first round that they have not entered."""

    def changed(absent: frozenset[str]) -> frozenset[str]:
        return absent | {player} if away else absent - {player}

    seated(game, player)
    result, current = (
        checked(replace(game, away=changed(game.away)), game.seats, game),
        game.current,
    )
    round_ = current.round
    has_played = player in round_.entered or player == round_.out
    if current is game.upcoming or has_played or player not in round_.players:
        return result
    return amend(result, current.id, away=changed(round_.away))
