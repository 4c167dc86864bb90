"""A table's current game, read once for each version.

After a save, the scorecard, every phone's controls and every tap on a keypad all want the same one.
"""

from threading import Lock
from typing import NamedTuple

from scorekeeper.services.rulings import fresh_ruling
from scorekeeper.services.store import Store
from scorekeeper.services.tables import version_of
from scorekeeper.services.views import GameView
from scorekeeper.storage.rows import Json, TableRow
from scorekeeper.web.http.recent import Recent

_TABLES_KEPT = 32  # A long game takes megabytes.


class Current(NamedTuple):
    """Shared between requests, so nothing in it may be changed."""

    table: TableRow
    game: GameView
    ruling: Json | None


class CurrentGames:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._kept: Recent[Current] = Recent(_TABLES_KEPT)
        self._turns = [Lock() for _ in range(64)]

    def of(self, table_id: str, version: int | None = None) -> Current:
        """At this version or a later one; with no version, the latest."""
        version = version or version_of(self._store, table_id)
        with self._turns[hash(table_id) % len(self._turns)]:
            kept = self._kept.get(table_id)
            if kept and kept.table.version == version:
                return kept
            with self._store.reading(table_id) as table:
                current = Current(table.row, table.game(), fresh_ruling(table))
            return self._kept.put(table_id, current)
