"""Brings a database up to this release's format, and keeps this release out of any other."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from glob import escape

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from scorekeeper.storage.drafts import new_file
from scorekeeper.storage.engines import sqlite_file
from scorekeeper.storage.errors import FormatError, explained
from scorekeeper.storage.files import copy_contents, hold_the_same, unused_name
from scorekeeper.storage.format_1.database import convert_rows
from scorekeeper.storage.outcomes import renew_outcomes

MIGRATIONS = "scorekeeper.storage:migrations"
_LOCK = 500  # PostgreSQL's advisory lock. Every release must use the same one.


def migrate(connection: Connection) -> None:
    if _stored_format(connection) == _formats(MIGRATIONS)[0]:
        return  # Without the lock, so that a server can join others that are busy saving.
    lock_out_writers(connection)
    stored = _stored_format(connection)
    if stored == _formats(MIGRATIONS)[0]:
        return
    with _copied_first(connection, stored):
        config = _config(MIGRATIONS)
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        if stored in (None, "1"):
            convert_rows(connection)
        else:
            renew_outcomes(connection)


@contextmanager
def _copied_first(connection: Connection, stored: str | None) -> Iterator[None]:
    """However often an upgrade fails or is cut short, its copies must not fill the disk."""
    if not (stored and (file := sqlite_file(connection.engine))):
        yield
        return
    stem = f"{file.stem}-format-{stored}-copy"
    if any(hold_the_same(file, each) for each in file.parent.glob(f"{escape(stem)}-*.db")):
        yield
        return
    copy = unused_name(file.parent, stem)
    failure = "The database was not upgraded, because it could not be copied first"
    with explained(failure), new_file(copy) as draft:
        copy_contents(file, draft)
    try:
        yield
    except BaseException:
        copy.unlink()  # Nothing was committed, so the database is still the same.
        raise


def lock_out_writers(connection: Connection) -> None:
    """Until the transaction ends. It waits long, as for another server's migration."""
    if connection.dialect.name == "sqlite":
        usual = connection.exec_driver_sql("PRAGMA busy_timeout").scalar()
        connection.exec_driver_sql("PRAGMA busy_timeout = 60000")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {usual}")
    else:
        connection.exec_driver_sql("SET LOCAL lock_timeout = '60s'")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK})")


def check_format(connection: Connection) -> None:
    stored = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if stored != _formats(MIGRATIONS)[0]:
        _refuse_if_newer(stored)
        raise FormatError(
            f"This database has the older format {stored}. Start the server to upgrade it."
        )


def check_before_commit(connection: Connection) -> None:
    """A newer release may have migrated the database since this transaction began."""
    # SQLite's write lock already keeps migrations out. Waiting here could deadlock with one.
    share = f"SELECT pg_try_advisory_xact_lock_shared({_LOCK})"
    try:
        if connection.dialect.name != "sqlite" and not connection.exec_driver_sql(share).scalar():
            raise FormatError("The database is being upgraded or restored.")
        check_format(connection)
    except Exception:
        # SQLAlchemy assumes that a commit which failed has ended the transaction.
        if not connection.invalidated:
            connection.connection.rollback()
        raise


def _stored_format(connection: Connection) -> str | None:
    stored = MigrationContext.configure(connection).get_current_revision()
    _refuse_if_newer(stored)
    return stored


def _refuse_if_newer(stored: str | None) -> None:
    if stored and stored not in _formats(MIGRATIONS):
        raise FormatError(
            f"This database has format {stored}, from a newer release of Scorekeeper. "
            "Upgrade Scorekeeper to open it. Nothing was changed."
        )


@cache
def _formats(migrations: str) -> list[str]:
    """Newest first."""
    scripts = ScriptDirectory.from_config(_config(migrations))
    return [script.revision for script in scripts.walk_revisions()]


def _config(migrations: str) -> Config:
    config = Config()
    config.set_main_option("script_location", migrations)
    return config
