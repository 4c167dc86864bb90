"""Backing up and restoring. A backup is a SQLite file, whichever database it came from."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import URL, Connection, Engine, delete, func, insert, inspect, select, update
from sqlalchemy.exc import DBAPIError
from sqlmodel import col

from scorekeeper.rummy.game.changes import Action, Change
from scorekeeper.storage.columns import change_columns
from scorekeeper.storage.drafts import draft_in, new_file
from scorekeeper.storage.engines import begin_snapshot, engine_for, name_of, sqlite_file, sqlite_url
from scorekeeper.storage.errors import UnusableDatabaseError, explained
from scorekeeper.storage.files import copy_contents, replace_damaged, unused_name
from scorekeeper.storage.formats import check_format, lock_out_writers, migrate
from scorekeeper.storage.rows import ChangeRow, OldLinkRow, TableRow, now
from scorekeeper.storage.scalars import in_utc
from scorekeeper.storage.soundness import check_sound, is_damaged

_PARENTS_FIRST = TableRow.metadata.sorted_tables
_IN_EVERY_FORMAT = {"alembic_version", "tables", "games", "rounds", "secrets"}
_BATCH = 500
# A table's version after a restore is this far past its backup's, and one more for each step of
# time since. No table changes so fast, and a version still stays within its bounds.
_LEAST_LEAP, _LEAP_STEP, _MOST_STEPS = 100_000, timedelta(seconds=10), 10_000_000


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
                with new_file(target) as draft:
                    checked_copy(file, draft)
            else:
                check_format(connection)
                _write_backup(connection, target)


def checked_copy(file: Path, draft: Path) -> None:
    """Copying writes the pages anew, which could hide damage, so the original is checked too."""
    check_sound(file, f"Cannot back up {file}")
    copy_contents(file, draft)
    check_sound(draft, f"Cannot back up {file}")


def restore(url: str | URL, backup: Path, keep_in: Path, journal_mode: str = "WAL") -> Restored:
    """Replaces everything in one step, so running servers see all of it or none."""
    with _read_backup(backup) as source, _opened(url, journal_mode) as engine:
        file = sqlite_file(engine)
        with explained(f"Nothing was restored into {name_of(engine)}"):
            if not (file and is_damaged(file)):
                return _restore_into(engine, source, file.parent if file else keep_in)
            with draft_in(file.resolve().parent) as draft:
                with _opened_alone(draft) as replacement:
                    tables, _ = _restore_into(replacement, source, keep_in)
                return Restored(tables, replace_damaged(file.resolve(), draft))


def _restore_into(engine: Engine, source: Connection, keep_in: Path) -> Restored:
    with engine.begin() as target:
        migrate(target)
    with engine.connect() as target:
        lock_out_writers(target)
        check_format(target)
        kept = _keep_a_copy(target, keep_in)
        try:
            _replace_rows(source, target)
            tables = _count_tables(target)
            target.commit()
        except DBAPIError as error:
            # Only if the connection was lost may the commit have gone through after all.
            if kept and not error.connection_invalidated:
                kept.unlink()
            raise
    return Restored(tables, kept)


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
    check_sound(backup, refusal)
    failure = "Nothing was restored, because a temporary copy of the backup could not be made"
    with explained(failure), TemporaryDirectory() as folder:
        copy_contents(backup, copy := Path(folder, "backup.db"))
        with _opened_alone(copy) as engine, engine.connect() as connection:
            if not _is_ours(connection):
                raise UnusableDatabaseError(f"{refusal}.")
            with explained(refusal):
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
    """A table's version only goes up, and one that servers already know keeps its links.

    Servers and phones take a higher version for a later scorecard, and a link that was
    replaced because it leaked must stay dead, whether here or where the backup was made.
    """
    if target.dialect.name != "sqlite":
        # Saves in progress can no longer commit. Once they have let go, none can deadlock with us.
        target.exec_driver_sql("LOCK TABLE tables IN EXCLUSIVE MODE")
    known = {row.id: row for row in target.execute(select(TableRow))}
    replaced_here, replaced_there = _old_links(target), _old_links(source)
    _copy_rows(source, target)
    # Each table gets a change, and they must stay in the order in which they were last played.
    last = select(func.max(ChangeRow.at)).filter_by(table_id=TableRow.id).scalar_subquery()
    in_order, moment = select(TableRow).order_by(func.coalesce(last, TableRow.created_at)), now()
    for place, row in enumerate(target.execute(in_order).all()):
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
        else:
            raised = row.version + _leap(target, row.id)
            target.execute(update(TableRow).filter_by(id=row.id).values(version=raised))
        change = Change(raised, moment + timedelta(microseconds=place), "owner", Action("restored"))
        target.execute(insert(ChangeRow), change_columns(row.id, change))
    restored = set(target.scalars(select(col(TableRow.id))))
    for token, table_id in replaced_here.items():
        if table_id in restored and token not in replaced_there:
            target.execute(insert(OldLinkRow), {"token": token, "table_id": table_id})


def _leap(connection: Connection, table_id: str) -> int:
    """Past any version that a page may have had from a database that is now lost or damaged.

    It grows with time, so that it also passes an earlier restoring of the same backup.
    """
    last = connection.scalar(select(func.max(ChangeRow.at)).filter_by(table_id=table_id))
    steps = (now() - in_utc(last)) // _LEAP_STEP if last else 0
    return _LEAST_LEAP + min(max(steps, 0), _MOST_STEPS)


def _old_links(connection: Connection) -> dict[str, str]:
    """Each replaced link's table."""
    return {row.token: row.table_id for row in connection.execute(select(OldLinkRow))}
