"""Who sits where: the order, the deal, joining and sitting out."""

from dataclasses import replace

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.rounds import amend
from scorekeeper.rummy.game.validity import checked
from scorekeeper.rummy.problems import NotFoundError, require


def seated(game: Game, player: str) -> str:
    if player not in game.seats:
        raise NotFoundError("That player has no seat in this game.")
    return player


def move_up(game: Game, player: str) -> Game:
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
    seats, starts = (*game.seats, player), {player: start} if start else {}
    joined = checked(replace(game, seats=seats, starts={**game.starts, **starts}), seats, game)
    current = game.current
    if current is game.upcoming or current.round.entries:
        return joined
    return amend(joined, current.id, players=(*current.round.players, player))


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
