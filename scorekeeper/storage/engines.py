"""How SQLite and PostgreSQL are connected to, so that both behave alike and neither hangs."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, OperationalError
from sqlalchemy.pool import ConnectionPoolEntry

from scorekeeper.storage.errors import UnusableDatabaseError

# Less than a phone waits for an answer, so that it hears the reason.
WAIT_SECONDS = 3
_LEAST_WAIT_SECONDS = 0.2
# When the request in hand arrived. The time that it has spent in queues counts as waiting.
arrived_at: ContextVar[float | None] = ContextVar("arrived_at", default=None)
# Parameters hold links, so they stay out of errors.
_COMMON: dict[str, Any] = {"hide_parameters": True}
# With fewer connections than threads, the pool keeps opening and closing the rest.
_THREADS = 16
LONG_LOG_BYTES = 4_000_000  # of a -wal file; about where SQLite would checkpoint by itself
_POSTGRES_DEFAULTS = {
    "client_encoding": "utf8",
    "connect_timeout": str(WAIT_SECONDS),
    # These four end a connection whose other end has vanished without a word.
    "tcp_user_timeout": "10000",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
}


def engine_for(url: str | URL, journal_mode: str = "WAL") -> Engine:
    """Does not connect yet."""
    try:
        parsed = make_url(url)
        if parsed.get_backend_name() == "sqlite":
            return _sqlite(parsed, journal_mode)
        if parsed.get_backend_name() in ("postgresql", "postgres"):
            return _postgres(parsed)
        raise ValueError("its URL must start with sqlite:/// or postgresql://")
    except (ArgumentError, ImportError, OSError, ValueError) as error:
        raise UnusableDatabaseError(f"Cannot open the database: {error}") from error


def sqlite_url(file: Path) -> URL:
    """A path is no text of a URL: it may have a drive, a `%` or a `?`."""
    return URL.create("sqlite", database=str(file))


def name_of(engine: Engine) -> str:
    """For people to read. It has no password."""
    return str(sqlite_file(engine) or engine.url)


def patience() -> float:
    """Seconds that the request in hand may still wait for a lock."""
    arrival = arrived_at.get()
    waited = 0 if arrival is None else time.monotonic() - arrival
    return max(round(WAIT_SECONDS - waited, 1), _LEAST_WAIT_SECONDS)


def sqlite_file(engine: Engine) -> Path | None:
    return Path(str(engine.url.database)) if engine.dialect.name == "sqlite" else None


def make_private(file: Path) -> None:
    """A database and its logs hold every link."""
    for ending in ("", "-wal", "-shm"):
        with suppress(OSError):  # It is missing, or is not ours, or its disk has no permissions.
            part = Path(f"{file.resolve()}{ending}")
            if part.is_file() and (mode := part.stat().st_mode) & 0o077:
                part.chmod(mode & 0o700)


def begin_snapshot(connection: Connection) -> None:
    """Until the transaction ends, every query sees the database as it was at one moment."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN")
    else:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")


def end_snapshot(connection: Connection) -> None:
    """Behind the session's back, so that it keeps its rows and their unwritten edits."""
    connection.exec_driver_sql("COMMIT")


def quick_rows(engine: Engine, sql: str, values: Sequence[str]) -> list[tuple[Any, ...]]:
    """For the few queries that run all the time, on which SQLAlchemy costs more than the work."""
    if engine.dialect.name != "sqlite":
        sql = sql.replace("?", "%s")
    try:
        with closing(engine.raw_connection()) as connection:
            try:
                cursor = connection.cursor()
                cursor.execute(sql, values)
                rows = list(cursor.fetchall())
                connection.rollback()
            except Exception:
                # Or the pool would roll a dead connection back, and log a traceback.
                connection.invalidate()
                raise
            return rows
    except engine.dialect.loaded_dbapi.Error as error:
        raise OperationalError(None, None, error) from error


def _limit_waiting(engine: Engine, setting: str) -> None:
    @event.listens_for(engine, "checkout")
    def limit(connection: Any, record: ConnectionPoolEntry, _: Any) -> None:
        if record.info.get("patience") != (seconds := patience()):
            connection.execute(f"{setting} = {round(seconds * 1000)}")
            connection.commit()
            record.info["patience"] = seconds


def _sqlite(url: URL, journal_mode: str) -> Engine:
    if url.database in (None, "", ":memory:"):
        raise ValueError("SQLite needs a file, as in sqlite:///scores.db")
    (file := Path(str(url.database))).parent.mkdir(0o700, parents=True, exist_ok=True)
    engine = create_engine(
        url, connect_args={"timeout": WAIT_SECONDS}, pool_size=_THREADS, **_COMMON
    )
    event.listen(engine, "do_connect", lambda *_: _create_private(file))
    event.listen(engine, "connect", lambda connection, _: _use_journal(connection, journal_mode))
    event.listen(engine, "connect", _prepare_sqlite)
    _limit_waiting(engine, "PRAGMA busy_timeout")
    return engine


def _create_private(file: Path) -> None:
    """SQLite then gives its logs the same permissions."""
    with suppress(OSError):  # It exists already, or SQLite will say why it cannot.
        file.touch(0o600, exist_ok=False)
    make_private(file)


def _prepare_sqlite(connection: sqlite3.Connection, _: Any) -> None:
    # A commit has reached the disk before it is acknowledged. macOS needs fullfsync for that.
    for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
    connection.execute("PRAGMA cache_size = -500")  # in kB; the system caches the file for us all
    connection.execute("PRAGMA secure_delete = ON")  # A deleted table is overwritten.
    connection.execute(f"PRAGMA journal_size_limit = {LONG_LOG_BYTES}")
    if sqlite3.sqlite_version_info < (3, 51, 3):
        # Its own checkpoints can lose a save; see `files.checkpoint`, which the server runs.
        connection.execute("PRAGMA wal_autocheckpoint = 0")


def _use_journal(connection: sqlite3.Connection, mode: str) -> None:
    """Under WAL, readers never wait for a writer. SQLite does not queue to switch, so we do."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            connection.execute(f"PRAGMA journal_mode = {mode}")
            return
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _postgres(url: URL) -> Engine:
    try:
        engine = create_engine(
            url.set(drivername="postgresql+psycopg"),
            connect_args={k: v for k, v in _POSTGRES_DEFAULTS.items() if k not in url.query},
            pool_pre_ping=True,
            pool_timeout=WAIT_SECONDS,
            **_COMMON,
        )
    except ImportError as error:
        raise UnusableDatabaseError(
            "PostgreSQL needs the psycopg driver. Start with: uv run --extra postgres scorekeeper"
        ) from error
    event.listen(engine, "connect", _prepare_postgres)
    _limit_waiting(engine, "SET lock_timeout")
    return engine


def _prepare_postgres(connection: Any, _: Any) -> None:
    connection.execute(
        "SET TIME ZONE 'UTC';"
        "SET default_transaction_isolation = 'read committed';"
        # A server that freezes in mid-save must not keep its table locked for the others.
        "SET idle_in_transaction_session_timeout = '60s'"
    )
    connection.commit()
