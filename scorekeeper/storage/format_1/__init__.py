"""The one boundary at which format 1, from a database or a table file, becomes today's values."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from scorekeeper.rummy.game.table import Filed
from scorekeeper.rummy.problems import RefusedError
from scorekeeper.rummy.scoring import score_round
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.storage.contents import Contents
from scorekeeper.storage.format_1.history import changes_of
from scorekeeper.storage.format_1.rows import DOCUMENT, GameRow
from scorekeeper.storage.format_1.values import game_of, table_of
from scorekeeper.storage.shaping import DamagedError


def converted(document: dict[str, Any]) -> Contents:
    """The document is a parsed table file, which may hold anything."""
    old = DOCUMENT.check(document)
    if all(game.deleted for game in old.games):
        old.games[-1].deleted = False
    return Contents(old.created_at, table_of(old, old.people), _games(old.games), changes_of(old))


def _games(rows: list[GameRow]) -> Iterator[Filed]:
    judge = partial(score_round, budget=Budget())  # Shared, so that no file can multiply it.
    for place, row in enumerate(rows):
        try:
            yield Filed(game_of(row, judge), row.deleted)
        except RefusedError as error:
            raise DamagedError(str(error), "games", place) from None
