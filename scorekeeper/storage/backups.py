"""Backing up and restoring. A backup is a SQLite file, whichever database it came from."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import URL, Connection, Engine, delete, func, insert, inspect, select, update
from sqlmodel import col

from scorekeeper.rummy.game.changes import Action, Change
from scorekeeper.storage.columns import change_columns
from scorekeeper.storage.engines import begin_snapshot, engine_for, name_of, sqlite_file, sqlite_url
from scorekeeper.storage.errors import UnusableDatabaseError, explained
from scorekeeper.storage.files import copy_pages, copy_sqlite, new_file, set_aside, unused_name
from scorekeeper.storage.formats import check_format, lock_out_writers, migrate
from scorekeeper.storage.rows import ChangeRow, OldLinkRow, TableRow, now
from scorekeeper.storage.soundness import check_sound, is_damaged

_PARENTS_FIRST = TableRow.metadata.sorted_tables
_IN_EVERY_FORMAT = {"alembic_version", "tables", "games", "rounds", "secrets"}
_BATCH = 500


class Restored(NamedTuple):
    tables: int
    kept: Path | None  # what was replaced, unless there was nothing


def back_up(url: str | URL, target: Path) -> None:
    """Never creates or migrates the database, since an older server may be using it."""
    if target.exists():
        raise UnusableDatabaseError(f"{target} already exists. Choose another name.")
    if not target.parent.is_dir():
        raise UnusableDatabaseError(f"There is no folder {target.parent}. Make it first.")
    with _opened(url) as engine, explained(f"Cannot back up {name_of(engine)} to {target}"):
        file = sqlite_file(engine)
        if file and not file.exists():
            raise UnusableDatabaseError(f"There is no database at {file}.")
        with engine.connect() as connection:
            begin_snapshot(connection)
            if not _is_ours(connection):
                raise UnusableDatabaseError(f"{name_of(engine)} is not a Scorekeeper database.")
            if file:
                checked_copy(file, target)
            else:
                check_format(connection)
                _write_backup(connection, target)


def checked_copy(file: Path, target: Path) -> None:
    with new_file(target) as draft:
        copy_pages(file, draft)
        check_sound(draft, f"Cannot back up {file}")


def restore(url: str | URL, backup: Path, keep_in: Path, journal_mode: str = "WAL") -> Restored:
    """Replaces everything in one transaction, so running servers see all of it or none."""
    with _read_backup(backup) as source, _opened(url, journal_mode) as engine:
        file = sqlite_file(engine)
        with explained(f"Nothing was restored into {name_of(engine)}"):
            damaged = set_aside(file) if file and is_damaged(file) else None
            with engine.begin() as target:
                migrate(target)
            with engine.begin() as target:
                lock_out_writers(target)
                check_format(target)
                kept = _keep_a_copy(target, file.parent if file else keep_in)
                _replace_rows(source, target)
                return Restored(_count_tables(target), damaged or kept)


@contextmanager
def _opened(url: str | URL, journal_mode: str = "WAL") -> Iterator[Engine]:
    engine = engine_for(url, journal_mode)
    try:
        yield engine
    finally:
        engine.dispose()


def _opened_alone(file: Path) -> AbstractContextManager[Engine]:
    """Nobody else reads it, so it needs no write-ahead log, which a phone could not keep."""
    return _opened(sqlite_url(file), "DELETE")


@contextmanager
def _read_backup(backup: Path) -> Iterator[Connection]:
    """Works on a copy, so that an older backup can be migrated and still be left as it is."""
    refusal = f"{backup} is not a usable Scorekeeper backup"
    with TemporaryDirectory() as folder, explained(refusal):
        copy = Path(folder, "backup.db")
        copy_sqlite(backup, copy)
        check_sound(copy, refusal)
        with _opened_alone(copy) as engine, engine.connect() as connection:
            if not _is_ours(connection):
                raise UnusableDatabaseError(f"{refusal}.")
            migrate(connection)
            yield connection


def _is_ours(connection: Connection) -> bool:
    return set(inspect(connection).get_table_names()) >= _IN_EVERY_FORMAT


def _count_tables(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(TableRow)).scalar_one()


def _keep_a_copy(connection: Connection, folder: Path) -> Path | None:
    if not _count_tables(connection):
        return None
    folder.mkdir(parents=True, exist_ok=True)
    kept = unused_name(folder, "before-restore")
    _write_backup(connection, kept)
    return kept


def _write_backup(source: Connection, target: Path) -> None:
    with new_file(target) as draft, _opened_alone(draft) as engine, engine.begin() as copy:
        migrate(copy)
        _copy_rows(source, copy)


def _copy_rows(source: Connection, target: Connection) -> None:
    for table in reversed(_PARENTS_FIRST):
        target.execute(delete(table))
    for table in _PARENTS_FIRST:
        rows = source.execute(select(table).execution_options(yield_per=_BATCH))
        for batch in rows.mappings().partitions():
            target.execute(insert(table), [dict(row) for row in batch])


def _replace_rows(source: Connection, target: Connection) -> None:
    """A table that servers already know keeps its links, and its version only goes up.

    Servers and phones take an equal version for an equal scorecard, and a link that was
    replaced because it leaked must stay dead, whether here or where the backup was made.
    """
    if target.dialect.name != "sqlite":
        # Saves in progress can no longer commit. Once they have let go, none can deadlock with us.
        target.exec_driver_sql("LOCK TABLE tables IN EXCLUSIVE MODE")
    known = {row.id: row for row in target.execute(select(TableRow))}
    replaced_here, replaced_there = _old_links(target), _old_links(source)
    _copy_rows(source, target)
    for row in target.execute(select(TableRow)).all():
        if was := known.get(row.id):
            raised = max(row.version, was.version) + 1
            links = {name: getattr(was, name) for name in ("play_token", "watch_token")}
            alive = {name: token for name, token in links.items() if token not in replaced_there}
            links_version = was.links_version if alive == links else raised
            target.execute(
                update(TableRow)
                .filter_by(id=row.id)
                .values(version=raised, links_version=links_version, **alive)
            )
            change = Change(raised, now(), "owner", Action("restored"))
            target.execute(insert(ChangeRow), change_columns(row.id, change))
    restored = set(target.scalars(select(col(TableRow.id))))
    for token, table_id in replaced_here.items():
        if table_id in restored and token not in replaced_there:
            target.execute(insert(OldLinkRow), {"token": token, "table_id": table_id})


def _old_links(connection: Connection) -> dict[str, str]:
    """Each replaced link's table."""
    return {row.token: row.table_id for row in connection.execute(select(OldLinkRow))}
