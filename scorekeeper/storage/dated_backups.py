"""The backups that a server keeps of a SQLite database, and the way back to one."""

import hashlib
import itertools
import os
import re
import socket
import sqlite3
from collections.abc import Container, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from scorekeeper.config import Settings
from scorekeeper.storage.backups import checked_copy
from scorekeeper.storage.drafts import new_file
from scorekeeper.storage.engines import engine_for, sqlite_file
from scorekeeper.storage.errors import UnusableDatabaseError, explained
from scorekeeper.storage.files import opened_sqlite
from scorekeeper.storage.soundness import check_sound

_NAME = re.compile(
    r"scorekeeper-(?P<moment>(?P<day>(?P<month>(?P<year>\d{4})-\d\d)-\d\d)-\d{6})-(?P<tag>\w{6})\.db"
)
# The last backup of each of this many is kept. Only periods that have a backup count.
KEPT = {"moment": 3, "day": 10, "month": 12, "year": 100}


class DatedBackups:
    """Several databases may share a folder. Each thins out only the backups with its own tag."""

    def __init__(self, database: Path, folder: Path) -> None:
        self._database, self._folder = database, folder
        # A damaged or lost database cannot say which backups are its own, so a file beside it does.
        self._tag_file = database.with_name(f"{database.stem}-backup-tag.txt")

    def make(self, when: datetime) -> Path | None:
        """Unless there is nothing new to keep. No other is removed before it has been checked."""
        with explained(f"No backup was made in {self._folder}"):
            tag, versions = self._tag(_owner(self._database)), _versions(self._database)
            if not versions:
                return None
            last = next(filter(_is_good, self._listed({tag})), None)
            made = None if last and _versions(last) == versions else self._write(when, tag)
            if self._last_tag() != tag:
                self._tag_file.write_text(tag, "ascii")
            self._thin(tag)
            return made

    def last_good(self) -> Path | None:
        """Never one that may be another database's."""
        tags, owner = {self._last_tag()}, None
        with suppress(sqlite3.Error, OSError):
            owner = _owner(self._database)
            tags |= {self._tag(owner), _digest(owner)}  # Tags were once made of the owner alone.
        good = filter(_is_good, self._listed(tags))
        return next((backup for backup in good if owner in (None, _owner(backup))), None)

    def likeliest(self) -> Path | None:
        """For an empty database: of the one that lay here before it, or else of any."""
        return next(filter(_is_good, self._listed({self._last_tag()}) or self._listed()), None)

    def _tag(self, owner: str) -> str:
        """A new database has another owner link, and a copy of this one lies somewhere else."""
        return _digest(repr([owner, socket.gethostname(), str(self._database.resolve())]))

    def _last_tag(self) -> str:
        with suppress(OSError, ValueError):
            return self._tag_file.read_text("ascii")
        return ""

    def _write(self, when: datetime, tag: str) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        moments = (when + timedelta(seconds=late) for late in itertools.count())
        names = (f"scorekeeper-{moment:%Y-%m-%d-%H%M%S}-{tag}.db" for moment in moments)
        target = next(path for name in names if not (path := self._folder / name).exists())
        serial = 1 + max(map(_serial, self._listed()), default=0)
        with new_file(target) as draft:
            checked_copy(self._database, draft)
            with opened_sqlite(draft) as copy:
                copy.execute(f"PRAGMA user_version = {serial}")
        return target

    def _listed(self, tags: Container[str] | None = None) -> list[Path]:
        """Newest first."""
        names = (_NAME.fullmatch(path.name) for path in self._folder.glob("*.db"))
        ours = (self._folder / n[0] for n in names if n and (tags is None or n["tag"] in tags))
        return sorted(ours, key=lambda path: (_serial(path), path), reverse=True)

    def _thin(self, tag: str) -> None:
        """One that has gone bad since it was made holds no place, and is left alone."""
        backups = self._listed({tag})
        if len(_worth_keeping(backups)) < len(backups):
            good = [*filter(_is_good, backups)]
            for path in set(good) - _worth_keeping(good):
                path.unlink()


def advice_on_damage(settings: Settings) -> str:
    if not (database := sqlite_file(engine_for(settings.database_url))):
        return "The database is damaged. Restore it from a backup."
    damaged = f"The database {database} is damaged."
    if backup := DatedBackups(database, settings.backup_folder).last_good():
        return (
            f"{damaged} The last good backup is {backup.name}. Stop Scorekeeper, and restore it "
            f"with this command, which also keeps the damaged file: {restoring(settings, backup)}"
        )
    return (
        f"{damaged} There is no good backup in {settings.backup_folder} that is known to be its "
        "own. Stop Scorekeeper, and move the database aside to start afresh, or restore a backup "
        "of your choice with: "
        f"{restoring(settings, Path('BACKUP.db'))}"
    )


def restoring(settings: Settings, backup: Path) -> str:
    """The command, as its user started ours. Every system's shell takes double quotes."""
    program = "uv run scorekeeper" if "UV" in os.environ else "scorekeeper"
    flags = {"--database": settings.database, "--data-dir": settings.data_dir}
    given = "".join(f' {flag} "{value}"' for flag, value in flags.items() if value)
    return f'{program} restore "{backup}"{given}'


def _worth_keeping(newest_first: Sequence[Path]) -> set[Path]:
    kept: set[Path] = set()
    for period, count in KEPT.items():
        last_of: dict[str, Path] = {}
        for path in newest_first:
            last_of.setdefault(_NAME.sub(rf"\g<{period}>", path.name), path)
        kept.update([*last_of.values()][:count])
    return kept


def _is_good(backup: Path) -> bool:
    with suppress(UnusableDatabaseError), explained(""):
        check_sound(backup, "")
        return bool(_versions(backup))
    return False


def _serial(backup: Path) -> int:
    """Its place in the folder's order, which the time in its name loses when a clock goes back."""
    with suppress(sqlite3.Error, OSError), opened_sqlite(backup) as database:
        return int(database.execute("PRAGMA user_version").fetchone()[0])
    return 0


def _owner(file: Path) -> str:
    with opened_sqlite(file) as database:
        return repr(database.execute("SELECT value FROM secrets WHERE name = 'owner'").fetchall())


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:6]


def _versions(file: Path) -> dict[str, int]:
    with opened_sqlite(file) as database:
        return dict(database.execute("SELECT id, version FROM tables"))
