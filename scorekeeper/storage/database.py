"""Opens a database and brings it up to this release's format."""

import sqlite3
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError

_LOCK_WAIT_SECONDS = 5
_MIGRATION_LOCK = 500


class UnusableDatabaseError(Exception):
    """The message says why, in words for whoever runs the server."""


def open_database(url: str) -> Engine:
    try:
        engine = _engine(url)
    except (ArgumentError, ImportError, OSError, ValueError) as error:
        raise UnusableDatabaseError(f"Cannot open the database: {error}") from error
    try:
        with engine.begin() as connection:
            _migrate(connection)
    except DBAPIError as error:
        raise UnusableDatabaseError(
            f"Cannot use the database {engine.url}: {error.orig}"
        ) from error
    return engine


def _engine(url: str) -> Engine:
    parsed = make_url(url)
    if parsed.get_backend_name() != "sqlite":
        return create_engine(parsed, pool_pre_ping=True, hide_parameters=True)
    if parsed.database in (None, "", ":memory:"):
        raise ValueError("SQLite needs a file, as in sqlite:///scores.db")
    Path(str(parsed.database)).parent.mkdir(parents=True, exist_ok=True)
    arguments = {"timeout": _LOCK_WAIT_SECONDS}
    engine = create_engine(parsed, connect_args=arguments, hide_parameters=True)
    event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _: Any) -> None:
    # Readers never wait for a writer, and a commit has reached the disk before it is acknowledged.
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _migrate(connection: Connection) -> None:
    # Servers that start together take turns.
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "scorekeeper.storage:migrations")
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    current = MigrationContext.configure(connection).get_current_revision()
    if current and current not in known:
        raise UnusableDatabaseError(
            f"This database has format {current}, from a newer release of Scorekeeper. "
            "Upgrade Scorekeeper to open it. Nothing was changed."
        )
    command.upgrade(config, "head")
