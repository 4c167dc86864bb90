"""Looks after a SQLite database while the server runs: one whole file, and dated backups."""

import logging
import math
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from glob import escape
from pathlib import Path

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from scorekeeper.config import Settings
from scorekeeper.storage.change_detector import ChangeDetector
from scorekeeper.storage.dated_backups import DatedBackups, advice_on_damage
from scorekeeper.storage.drafts import clear_abandoned
from scorekeeper.storage.engines import LONG_LOG_BYTES, make_private, sqlite_file
from scorekeeper.storage.errors import DamagedDatabaseError, UnusableDatabaseError
from scorekeeper.storage.files import checkpoint

POLL_SECONDS = 1
PAUSE_SECONDS = 3  # without a change, before the file is brought up to date
BREAK_SECONDS = 600  # and before a backup
DAY_SECONDS = 24 * 3600

log = logging.getLogger(__name__)


@contextmanager
def scheduled_backups(settings: Settings, engine: Engine) -> Iterator[None]:
    """PostgreSQL is left to whoever runs it."""
    if not (file := sqlite_file(engine)):
        yield
        return
    for folder in (file.parent, settings.backup_folder):
        clear_abandoned(folder)
    for damaged in file.parent.glob(f"{escape(file.stem)}-damaged-*.db"):
        make_private(damaged)
    scheduler, stop = BackupScheduler(settings, engine, file), threading.Event()

    def run() -> None:
        while not stop.wait(POLL_SECONDS):
            scheduler.look(time.monotonic())

    thread = threading.Thread(target=run, name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
        scheduler.finish()


class BackupScheduler:
    def __init__(self, settings: Settings, engine: Engine, file: Path) -> None:
        self._settings, self._engine, self._file = settings, engine, file
        self._backups = DatedBackups(file, settings.backup_folder)
        self._detector = ChangeDetector(engine)
        self._seen: object = None
        # The last run may have been cut short, so the first look makes a backup.
        self._changed_at = self._tried_at = -math.inf
        self._is_whole = self._is_backed_up = False

    def look(self, now: float) -> None:
        # The pages tell of trouble with the database. Here it only means looking again.
        with suppress(sqlite3.Error, DBAPIError, OSError):
            if (state := self._detector.read()) != self._seen:
                self._seen, self._changed_at = state, now
                self._is_whole = self._is_backed_up = False
            has_paused = now - self._changed_at >= PAUSE_SECONDS
            if not self._is_whole and (has_paused or self._has_long_log()):
                self._is_whole = checkpoint(self._file)
        has_rested = now - max(self._changed_at, self._tried_at) >= BREAK_SECONDS
        if not self._is_backed_up and (has_rested or now - self._tried_at >= DAY_SECONDS):
            self._tried_at, self._is_backed_up = now, self._back_up()

    def finish(self) -> None:
        self._detector.close()
        self._engine.dispose()
        is_whole = False
        with suppress(sqlite3.Error, OSError):
            is_whole = checkpoint(self._file)
        if not is_whole:
            log.warning("The latest scores may be only in %s-wal. Keep it too.", self._file)
        self._back_up()

    def _has_long_log(self) -> bool:
        return Path(f"{self._file.resolve()}-wal").stat().st_size > LONG_LOG_BYTES

    def _back_up(self) -> bool:
        try:
            self._backups.make(datetime.now())
        except DamagedDatabaseError:
            log.error(advice_on_damage(self._settings))
            return False
        except UnusableDatabaseError as error:
            log.warning(error)
            return False
        return True
