"""The database, as the services use it."""

import hashlib
import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from sqlalchemy import URL, Engine
from sqlmodel import Session

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.table import Table
from scorekeeper.services.ledger import Ledger
from scorekeeper.storage.database import CheckedSession, SnapshotSession, open_database
from scorekeeper.storage.engines import patience, sqlite_file
from scorekeeper.storage.errors import DamagedDatabaseError
from scorekeeper.storage.rows import SecretRow, TableRow
from scorekeeper.storage.soundness import Checkup


class Store:
    def __init__(self, url: str | URL, journal_mode: str = "WAL") -> None:
        self.engine: Engine = open_database(url, journal_mode)
        self._checkup = Checkup(file) if (file := sqlite_file(self.engine)) else None
        self.listeners: list[Callable[[str], None]] = []
        # Takes the game on the scorecard from whoever has just saved it.
        self.hand_on: Callable[[TableRow, Table, Game], None] = lambda *_: None
        self._turns = WeakValueDictionary[str, threading.Lock]()
        self._finding_turn = threading.Lock()

    def session(self) -> Session:
        return CheckedSession(self.engine, autoflush=False, expire_on_commit=False)

    def snapshot(self) -> Session:
        """A table takes several queries to read, and must not change between them."""
        return SnapshotSession(self.engine, autoflush=False, expire_on_commit=False)

    @contextmanager
    def reading(self, table_id: str) -> Iterator[Ledger]:
        """Whatever is put in this ledger is thrown away."""
        with self.snapshot() as session:
            yield Ledger.load(session, table_id)

    @contextmanager
    def turn(self, table_id: str) -> Iterator[None]:
        """Spares a process's own writers from redoing each other's work.

        It is no database lock, so whoever has run out of patience may go ahead without it.
        """
        with self._finding_turn:
            lock = self._turns.setdefault(table_id, threading.Lock())
        is_ours = lock.acquire(timeout=patience())
        try:
            yield
        finally:
            if is_ours:
                lock.release()

    def check(self) -> None:
        """Raises if the database is out of reach, of another format or damaged."""
        with self.session() as session:
            session.get_one(SecretRow, "owner")
        if self._checkup and self._checkup.finds_damage():
            raise DamagedDatabaseError

    def announce(self, table_id: str) -> None:
        for listener in self.listeners:
            listener(table_id)


def fingerprint(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
