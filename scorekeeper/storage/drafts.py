"""New database files, which appear whole or not at all, and never replace another."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

_UNFINISHED, _DRAFT, _LOCK = ".unfinished-", "copy.db", "lock"


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """Yields a place to write a database, which then becomes the target."""
    with draft_in(target.parent) as draft:
        yield draft
        finish(draft)
        target.touch(0o600, exist_ok=False)
        draft.replace(target)
    sync_folder(target.parent)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty file, on the same disk as its destination. It is gone afterwards."""
    clear_abandoned(folder)
    with TemporaryDirectory(prefix=_UNFINISHED, dir=folder) as name, _locked(Path(name)):
        draft = Path(name, _DRAFT)
        draft.touch(0o600)  # It holds every link.
        yield draft


def finish(draft: Path) -> None:
    """Makes it one file, with no log beside it, and sees that to the disk."""
    with closing(sqlite3.connect(draft)) as copy:
        copy.execute("PRAGMA journal_mode = DELETE")
    with draft.open("r+b") as file:
        os.fsync(file.fileno())


def clear_abandoned(folder: Path) -> None:
    """Removes the drafts of programs that were killed, which hold links and fill the disk."""
    for unfinished in folder.glob(f"{_UNFINISHED}*"):
        with suppress(OSError, sqlite3.Error):
            if all(part.name.startswith((_DRAFT, _LOCK)) for part in unfinished.iterdir()):
                with _locked(unfinished):
                    pass
                shutil.rmtree(unfinished)


def sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _locked(unfinished: Path) -> Iterator[None]:
    """Raises if it is in use. SQLite's lock works on every system, and ends with its process."""
    with closing(sqlite3.connect(unfinished / _LOCK, timeout=0)) as lock:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield
