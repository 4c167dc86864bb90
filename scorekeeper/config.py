"""Settings. Each has a flag on `scorekeeper serve` and a SCOREKEEPER_ environment variable."""

import os
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from platformdirs import user_data_path

if TYPE_CHECKING:
    from sqlalchemy import URL


def _setting(default: Any, kind: "click.ParamType[Any]", meaning: str) -> Any:
    return field(default=default, metadata={"kind": kind, "help": meaning})


@dataclass(frozen=True)
class Settings:
    host: str = _setting("0.0.0.0", click.STRING, "Address to listen on. By default, all of them.")
    port: int | None = _setting(
        None,
        click.IntRange(0, 65535),
        "Port. By default the last one used, or a free one from 8500.",
    )
    database: str = _setting(
        "", click.STRING, "SQLAlchemy URL. By default, SQLite in the data folder."
    )
    data_dir: str = _setting(
        "", click.STRING, "Data folder. By default, your system's usual place."
    )
    backup_dir: str = _setting(
        "", click.STRING, "Folder for dated backups. By default, backups in the data folder."
    )
    public_url: str = _setting(
        "", click.STRING, "Address for links and QR codes, if ours is wrong."
    )
    workers: int = _setting(1, click.IntRange(1, 64), "Number of server processes.")
    cdn: bool = _setting(True, click.BOOL, "Load htmx from its CDN, or only from this server.")
    new_tables: int = _setting(1000, click.IntRange(1), "Tables that one address may make an hour.")
    search_seconds: int = _setting(
        900, click.IntRange(1), "Seconds of checking cards that one address may use an hour."
    )
    streams: int = _setting(10_000, click.IntRange(1), "Live pages that one process holds open.")
    browser: bool = _setting(True, click.BOOL, "Open the set-up page at the first start.")

    def __post_init__(self) -> None:
        # Without a scheme, a phone takes the QR code for plain text.
        if self.public_url and "://" not in self.public_url:
            object.__setattr__(self, "public_url", f"http://{self.public_url}")

    @property
    def data_folder(self) -> Path:
        return Path(self.data_dir or user_data_path("scorekeeper", appauthor=False))

    @property
    def backup_folder(self) -> Path:
        return Path(self.backup_dir or self.data_folder / "backups").expanduser()

    @property
    def database_url(self) -> "str | URL":
        from scorekeeper.storage.engines import sqlite_url  # Slow to load, and not always needed.

        return self.database or sqlite_url(self.data_folder / "scorekeeper.db")

    @classmethod
    def from_environment(cls) -> "Settings":
        texts = {each: os.environ.get(variable(each.name)) for each in fields(cls)}
        return cls(
            **{each.name: each.metadata["kind"](text) for each, text in texts.items() if text}
        )

    def environment(self) -> dict[str, str]:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return {
            variable(name): "" if value is None else str(value) for name, value in values.items()
        }


def variable(setting: str) -> str:
    return f"SCOREKEEPER_{setting.upper()}"
