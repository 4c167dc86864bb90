"""Reading a table, and the one way in which it is changed."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sqlalchemy import Engine, bindparam, update
from sqlmodel import Session, col, select

from scorekeeper.services.errors import MovedOnError, RefusedError
from scorekeeper.services.table import Table
from scorekeeper.storage.database import CheckedSession, SnapshotSession, open_database
from scorekeeper.storage.engines import end_snapshot
from scorekeeper.storage.rows import ChangeRow, TableRow, new_id

_ATTEMPTS = 50
_DONE = select(ChangeRow.version).filter_by(table_id=bindparam("table"), operation=bindparam("op"))
_RAISE_VERSION = (
    update(TableRow)
    .filter_by(id=bindparam("table"), version=bindparam("seen"))
    .values(version=col(TableRow.version) + 1)
)


class Store:
    def __init__(self, url: str) -> None:
        self.engine: Engine = open_database(url)
        self.listeners: list[Callable[[str], None]] = []
        self._turns = [threading.Lock() for _ in range(64)]

    def session(self) -> Session:
        return CheckedSession(self.engine, autoflush=False, expire_on_commit=False)

    def snapshot(self) -> Session:
        """A table takes several queries to read, and must not change between them."""
        return SnapshotSession(self.engine, autoflush=False, expire_on_commit=False)

    @contextmanager
    def reading(self, table_id: str) -> Iterator[Table]:
        """Whatever is done to this table is thrown away, so it also serves for trying things."""
        with self.snapshot() as session:
            yield Table.load(session, table_id)

    def turn(self, table_id: str) -> threading.Lock:
        """Spares a process's own writers from redoing each other's work. Not a database lock."""
        return self._turns[hash(table_id) % len(self._turns)]

    def announce(self, table_id: str) -> None:
        for listener in self.listeners:
            listener(table_id)


@dataclass(frozen=True)
class Author:
    """Who is changing which table."""

    store: Store
    table_id: str
    seat: str = ""
    operation: str = field(default_factory=new_id)  # a repeat of it changes nothing
    if_version: int | None = None
    via: str = "Someone"

    def change(self, work: Callable[[Table], str]) -> None:
        """Runs work that edits the table and says what it did, and records that in the history.

        The work, which may search for melds, runs before any lock is taken. If another process
        has changed the table by the time of writing, it runs again on the new rows.
        """
        with self.store.turn(self.table_id):
            if not any(self._attempt(work) for _ in range(_ATTEMPTS)):
                raise RefusedError("The table is very busy. Try again.")
        self.store.announce(self.table_id)

    def _attempt(self, work: Callable[[Table], str]) -> bool:
        with self.store.snapshot() as session:
            table = Table.load(session, self.table_id)
            version = table.row.version
            if session.exec(_DONE, params={"table": self.table_id, "op": self.operation}).first():
                return True
            if self.if_version not in (None, version):
                raise MovedOnError(f"The table has moved on to version {version}.")
            actor = table.people[self.seat].name if self.seat in table.people else self.via
            summary = work(table)
            if not (edits := table.edits()) and not table.has_secret_edits:
                return True
            end_snapshot(session.connection())
            unchanged = {"table": self.table_id, "seen": version}
            if not session.connection().execute(_RAISE_VERSION, unchanged).rowcount:
                return False
            table.write_new_rows()
            session.add(
                ChangeRow(
                    table_id=self.table_id,
                    version=version + 1,
                    operation=self.operation,
                    actor=actor,
                    summary=summary,
                    edits=edits,
                )
            )
            session.commit()
            return True
