"""Finds the round for a save that may have waited, while the table moved on or stood still."""

from collections.abc import Callable
from dataclasses import dataclass

from scorekeeper.rummy.game import Game, rounds
from scorekeeper.rummy.game.scored import game_id_of
from scorekeeper.rummy.round import Round
from scorekeeper.services.authors import StaleError
from scorekeeper.services.ledger import Ledger
from scorekeeper.wording.history import actor

_CHANGES_SEARCHED = 200


class OvertakenError(StaleError):
    """The round is no longer what the sender took it for. They may insist."""

    def __init__(self, message: str, becomes: int | None = None) -> None:
        super().__init__(message)
        self.becomes = becomes  # its number, if that has changed


@dataclass(frozen=True)
class Expected:
    """What a phone took for granted of a round that it had not seen anyone enter."""

    number: int
    plays_on: bool = False  # It knew of a win, and went on.
    insists: bool = False


def game_for(ledger: Ledger, round_id: str, expected: Expected | None) -> Game:
    """The game, in which this round can now be entered."""
    game = ledger.game(game_id_of(round_id))
    if not expected:
        return game
    reached = rounds.reaching(game, round_id)
    number = reached.round(round_id).number
    if expected.insists:
        return reached
    if number > len(game.rounds) and game.id != ledger.current_id:
        raise OvertakenError(f"Another game was started before round {number} arrived.")
    if game.is_over and not reached.round(round_id).posted and not expected.plays_on:
        raise OvertakenError(f"The game was over before round {number} arrived.")
    if number != expected.number:
        raise OvertakenError(
            f"The rounds have changed, so round {expected.number} would be round {number}.", number
        )
    return reached


def who_said(ledger: Ledger, round_id: str, fact: Callable[[Round], object]) -> str:
    """Who last changed this fact of a round, for a save that clashes with it. Empty if unknown."""
    for change in ledger.changes_before(ledger.row.version + 1, _CHANGES_SEARCHED):
        game = change.edits.games.get(game_id_of(round_id))
        edit = game.rounds.get(round_id) if game else None
        if edit and edit.after and fact(edit.after) != (edit.before and fact(edit.before)):
            name = actor(change, ledger.names)
            return name if change.actor in ledger.table.names else name.lower()
    return ""
