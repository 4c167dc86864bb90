"""Copies of SQLite files, which appear whole or not at all and never replace another file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from scorekeeper.storage.engines import WAIT_SECONDS


def copy_sqlite(source: Path, target: Path) -> None:
    """Consistent even while others write to the source."""
    existing = f"{source.resolve().as_uri()}?mode=rw"
    with closing(sqlite3.connect(existing, uri=True, timeout=WAIT_SECONDS)) as original:
        # Reading gives up on a locked file, where the backup would wait for ever.
        original.execute("BEGIN")
        original.execute("SELECT count(*) FROM sqlite_master").fetchall()
        with new_file(target) as draft, closing(sqlite3.connect(draft)) as copy:
            original.backup(copy)


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """Yields a place to write a database, which then becomes the target."""
    with TemporaryDirectory(prefix=".unfinished-", dir=target.parent) as folder:
        draft = Path(folder, "copy.db")
        draft.touch(0o600)  # It holds every link.
        yield draft
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = DELETE")  # One file, with no log beside it.
        target.touch(0o600, exist_ok=False)
        draft.replace(target)
    _sync_folder(target.parent)


def unused_name(folder: Path, stem: str) -> Path:
    names = (folder / f"{stem}-{number}.db" for number in count(1))
    return next(name for name in names if not name.exists())


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
