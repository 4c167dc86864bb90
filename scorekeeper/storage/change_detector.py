"""Tells, without reading a row, whether anyone has written to the database."""

import sqlite3

from sqlalchemy import Engine, PoolProxiedConnection

from scorekeeper.storage.engines import quick_rows


class ChangeDetector:
    """Two equal readings mean that nothing was committed between them. For one thread at a time."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._connection: PoolProxiedConnection | None = None

    def read(self) -> object:
        if self._engine.dialect.name != "sqlite":
            return quick_rows(self._engine, "SELECT txid_current_snapshot()::text", [])
        # SQLite counts, for each connection, the commits of the others. So this one never writes.
        if self._connection is None:
            self._connection = self._engine.raw_connection()
            self._connection.detach()
        try:
            cursor = self._connection.cursor()
            cursor.execute("PRAGMA data_version")
            return self._connection, cursor.fetchall()
        except sqlite3.Error:
            broken, self._connection = self._connection, None
            broken.invalidate()
            raise

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
