"""Values as the columns of their rows, and a game read back from them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.changes import Change
from scorekeeper.rummy.game.digest import digest_of
from scorekeeper.rummy.game.outcome import outcome_of
from scorekeeper.rummy.game.scored import ScoredRound
from scorekeeper.rummy.game.table import Filed
from scorekeeper.rummy.limits import MAX_ROUNDS
from scorekeeper.storage.rows import new_id
from scorekeeper.storage.scalars import in_utc
from scorekeeper.storage.shapes import CHANGE, GAME, OUTCOME, SCORED

Columns = dict[str, Any]


def game_columns(table_id: str, filed: Filed, place: int) -> Columns:
    game = filed.game
    return {
        **outcome_columns(game),
        "table_id": table_id,
        "id": game.id,
        "date": game.date and in_utc(game.date),
        "entries": game.entries,
        "place": place,
        "deleted": filed.deleted,
        "game": GAME.write(replace(game, rounds=())),
    }


def outcome_columns(game: Game) -> Columns:
    """Those that only sum the game up, and so can always be worked out again."""
    digest = digest_of(outcome := outcome_of(game))._asdict()
    del digest["id"]
    return {**digest, "outcome": OUTCOME.write(outcome)}


def round_columns(table_id: str, game_id: str, scored: ScoredRound) -> Columns:
    key = {"table_id": table_id, "game_id": game_id, "serial": scored.serial}
    return {**key, "scored": SCORED.write(scored)}


def change_columns(table_id: str, change: Change, operation: str = "") -> Columns:
    return {
        "table_id": table_id,
        "version": change.version,
        "operation": operation or new_id(),
        "at": change.at,
        "change": CHANGE.write(change, in_ascii=True),  # Or one emoji quadruples its memory.
    }


def read_game(game: str, rounds: Iterable[str]) -> Game:
    scored = tuple(_read_round(text, number) for number, text in enumerate(rounds, 1))
    return replace(GAME.read(game), rounds=scored)


@lru_cache(MAX_ROUNDS)
def _read_round(text: str, number: int) -> ScoredRound:
    """A save changes one round, so the rest of a long game is parsed once."""
    return SCORED.read(text).numbered(number)
