"""Opens a database, in this release's format."""

from typing import Any

from sqlalchemy import URL, Connection, Engine, event
from sqlmodel import Session

from scorekeeper.storage.engines import begin_snapshot, engine_for, name_of
from scorekeeper.storage.errors import UnusableDatabaseError, explained
from scorekeeper.storage.formats import check_before_commit, check_format, migrate

__all__ = ["CheckedSession", "SnapshotSession", "UnusableDatabaseError", "open_database"]


class CheckedSession(Session):
    """Refuses a database that a newer release has migrated, rather than misread it."""


class SnapshotSession(CheckedSession):
    """Sees no change that is committed after its first query."""


def open_database(url: str | URL, journal_mode: str = "WAL") -> Engine:
    engine = engine_for(url, journal_mode)
    try:
        with explained(f"Cannot use the database {name_of(engine)}"), engine.begin() as connection:
            migrate(connection)
    except UnusableDatabaseError:
        engine.dispose()
        raise
    event.listen(engine, "commit", check_before_commit)
    return engine


@event.listens_for(CheckedSession, "after_begin")
def _begin(session: Session, _: Any, connection: Connection) -> None:
    if isinstance(session, SnapshotSession):
        begin_snapshot(connection)
    check_format(connection)
