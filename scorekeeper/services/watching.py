"""Follows the versions of many tables, at almost no cost while nobody is saving."""

from collections.abc import Sequence

from scorekeeper.services.store import Store
from scorekeeper.services.tables import versions
from scorekeeper.storage.change_detector import ChangeDetector


class VersionWatch:
    """For one thread at a time."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._detector = ChangeDetector(store.engine)
        self._seen: object = None
        self._known: dict[str, int] = {}

    def versions(self, table_ids: Sequence[str]) -> dict[str, int]:
        """Tables that no longer exist are left out."""
        state = self._detector.read()  # First, so that a save during the query shows next time.
        known = self._known if state == self._seen else {}
        unknown = [table_id for table_id in table_ids if table_id not in known]
        known = {table_id: known[table_id] for table_id in table_ids if table_id in known}
        self._known, self._seen = known | versions(self._store, unknown), state
        return self._known

    def close(self) -> None:
        self._detector.close()
