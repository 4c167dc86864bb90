"""SQLite databases as files: copying, comparing, checkpointing and replacing them."""

import sqlite3
from contextlib import ExitStack, closing, suppress
from itertools import count, zip_longest
from pathlib import Path

from scorekeeper.storage.drafts import finish, sync_folder
from scorekeeper.storage.engines import WAIT_SECONDS, make_private
from scorekeeper.storage.errors import UnusableDatabaseError


def opened_sqlite(file: Path) -> closing[sqlite3.Connection]:
    """By its path, since SQLite takes no `file:` address for a Windows network share."""
    file.stat()  # Connecting would create a file that is missing.
    return closing(sqlite3.connect(file, timeout=WAIT_SECONDS))


def copy_contents(source: Path, draft: Path) -> None:
    """As at one moment, and without the unused pages in which deleted tables may linger."""
    with opened_sqlite(source) as original:
        original.execute("VACUUM INTO ?", [str(draft)])


def hold_the_same(one: Path, other: Path) -> bool:
    with suppress(sqlite3.Error), opened_sqlite(one) as first, opened_sqlite(other) as second:
        return all(a == b for a, b in zip_longest(first.iterdump(), second.iterdump()))
    return False


def checkpoint(file: Path) -> bool:
    """Writes the -wal file's commits into the database itself, and says whether all went in."""
    with opened_sqlite(file) as guard, opened_sqlite(file) as database:
        # Before SQLite 3.51.3, a save that starts the log afresh just as a checkpoint begins can be
        # lost (sqlite.org/wal.html#walresetbug). SQLite's stricter modes would not do instead of
        # this lock: they go ahead without theirs when it is busy.
        guard.execute("BEGIN IMMEDIATE")
        database.execute("PRAGMA fullfsync = ON")
        _, logged, written = database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    return bool(logged == written >= 0)


def replace_damaged(file: Path, draft: Path) -> Path:
    """Returns the damaged file's new name. If this fails, it still has its old one."""
    finish(draft)
    _refuse_if_in_use(file)
    make_private(file)
    kept = unused_name(file.parent, f"{file.stem}-damaged")
    with ExitStack() as undo:
        for ending in ("-shm", "-wal", ""):
            if (part := Path(f"{file}{ending}")).exists():
                undo.callback(part.rename(f"{kept}{ending}").rename, part)
        draft.rename(file)
        undo.pop_all()
    sync_folder(file.parent)
    return kept


def unused_name(folder: Path, stem: str) -> Path:
    names = (folder / f"{stem}-{number}.db" for number in count(1))
    return next(name for name in names if not name.exists())


def _refuse_if_in_use(file: Path) -> None:
    """A server would go on writing to the file under its new name."""
    try:
        with opened_sqlite(file) as database:
            database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise UnusableDatabaseError(
                f"Nothing was restored: {file} is damaged, and still in use. "
                "Stop Scorekeeper, and try again."
            ) from None
