"""Reads an untrusted table file. Each game is checked as it is taken, as a save would be."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from typing import Any

from scorekeeper.rummy.game.changes import Change
from scorekeeper.rummy.game.table import Filed, Table, checked_table
from scorekeeper.rummy.game.validity import checked
from scorekeeper.rummy.problems import RefusedError, require
from scorekeeper.storage import format_1
from scorekeeper.storage.codec import Codec, DamagedError
from scorekeeper.storage.contents import Contents
from scorekeeper.storage.scalars import Moment
from scorekeeper.storage.shapes import CHANGE, FILED, TABLE

MAX_GAMES = 20_000  # Deleted ones count.
MAX_CHANGES = 1_000_000
_MOST_FORMAT_1_ROWS = 150_000  # games and rounds, whose ids the converter keeps in memory
_MOMENT = Codec[datetime](Moment)


def read_table(document: dict[str, Any]) -> Contents:
    created_at, table, games, history = (
        format_1.converted(document, _MOST_FORMAT_1_ROWS)
        if document["version"] == 1
        else _shaped(document)
    )
    with _at("table"):
        checked_table(table)
    return Contents(created_at, table, _checked_games(games, table), _checked_history(history))


def _shaped(document: dict[str, Any]) -> Contents:
    return Contents(
        _MOMENT.check(document.get("created_at"), "created_at"),
        TABLE.check(document.get("table"), "table"),
        FILED.check_each(document, "games"),
        CHANGE.check_each(document, "history"),
    )


def _checked_games(games: Iterable[Filed], table: Table) -> Iterator[Filed]:
    deleted: dict[str, bool] = {}
    for place, filed in enumerate(games):
        require(place < MAX_GAMES, f"A table file has at most {MAX_GAMES:,} games.")
        with _at("games", place):
            game = checked(filed.game, table.names)
            require(game.id, "it needs an id")
            require(game.id not in deleted, "two games have the same id")
        deleted[game.id] = filed.deleted
        yield filed
    if all(deleted.values()):
        raise DamagedError("it has no game")


def _checked_history(history: Iterable[Change]) -> Iterator[Change]:
    """Its old values need only their shape, since an undo is checked when it is made."""
    version = 0

    def check(place: int, change: Change) -> Change:
        nonlocal version
        require(place < MAX_CHANGES, f"A table file has at most {MAX_CHANGES:,} changes.")
        if change.version <= version:
            raise DamagedError("it is in disorder", "history", place)
        version = change.version
        return change

    return map(check, count(), history)  # Unlike a loop, it lets each go before the next is read.


@contextmanager
def _at(*place: object) -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        raise DamagedError(str(error), *place) from None
