"""The one boundary at which format 1, from a database or a table file, becomes today's values."""

from collections.abc import Iterator
from functools import partial
from math import inf
from typing import Any

from scorekeeper.rummy.game.table import Filed
from scorekeeper.rummy.problems import RefusedError, require
from scorekeeper.rummy.scoring import score_round
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.storage.codec import DamagedError
from scorekeeper.storage.contents import Contents
from scorekeeper.storage.format_1.history import changes_of
from scorekeeper.storage.format_1.rows import CHANGE_ROW, GAME_ROW, HEAD, GameRow
from scorekeeper.storage.format_1.values import game_of, table_of
from scorekeeper.storage.spooled_list import SpooledList


def converted(document: dict[str, Any], most_rows: float = inf) -> Contents:
    """The document is a parsed table file, which may hold anything."""
    head, games = HEAD.check(document), SpooledList(GAME_ROW.check_each(document, "games"))
    if not games:
        raise DamagedError("it has no game")
    rows_held = sum(1 + len(game.rounds) for game in games)
    require(rows_held <= most_rows, f"The limit is {most_rows:,} games and rounds together.")
    is_all_deleted = all(game.deleted for game in games)

    def rows() -> Iterator[GameRow]:
        for count, row in enumerate(games, 1):
            row.deleted &= not (is_all_deleted and count == len(games))
            yield row

    history = changes_of(head, rows(), CHANGE_ROW.check_each(document, "history"))
    return Contents(head.created_at, table_of(head, head.people), _games(rows()), history)


def _games(rows: Iterator[GameRow]) -> Iterator[Filed]:
    judge = partial(score_round, budget=Budget())  # Shared, so that no file can multiply it.
    for place, row in enumerate(rows):
        try:
            yield Filed(game_of(row, judge), row.deleted)
        except RefusedError as error:
            raise DamagedError(str(error), "games", place) from None
