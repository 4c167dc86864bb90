"""The current rows are the truth; history only records how they came to be so.

JSON columns are replaced, never changed in place. Their formats are in columns.py.
"""

import secrets
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import JSON, DateTime, UniqueConstraint
from sqlmodel import Field, SQLModel

Json = dict[str, Any]


def new_id() -> str:
    return secrets.token_hex(8)


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def now() -> datetime:
    return datetime.now(UTC)


def _json(empty: type) -> Any:
    return Field(default_factory=empty, sa_type=JSON)


def _moment() -> Any:
    return Field(default_factory=now, sa_type=DateTime(timezone=True))


class TableRow(SQLModel, table=True):
    __tablename__ = "tables"

    id: str = Field(default_factory=new_id, primary_key=True)
    play_token: str = Field(default_factory=new_secret, unique=True)
    watch_token: str = Field(default_factory=new_secret, unique=True)
    host_key: str = Field(default_factory=new_secret)
    version: int = 0
    links_version: int = 0  # the version at which a link was last replaced
    created_at: datetime = _moment()
    house_rules: list[str] = _json(list)  # in the table's own words
    ruling: Json = _json(dict)  # the last one that was shown to everyone


class PersonRow(SQLModel, table=True):
    __tablename__ = "people"

    id: str = Field(default_factory=new_id, primary_key=True)
    table_id: str = Field(foreign_key="tables.id", index=True)
    name: str
    entry_mode: str = "keypad"


class GameRow(SQLModel, table=True):
    __tablename__ = "games"

    id: str = Field(default_factory=new_id, primary_key=True)
    table_id: str = Field(foreign_key="tables.id", index=True)
    number: int
    started_at: datetime = _moment()
    rules: Json = _json(dict)
    seats: list[str] = _json(list)
    away: list[str] = _json(list)  # who sits out the rounds to come
    first_dealer: str | None = None
    note: str = ""
    stopped: bool = False
    deleted: bool = False


class RoundRow(SQLModel, table=True):
    __tablename__ = "rounds"

    # The game's id and the serial, so that phones which start the same round get the same row.
    id: str = Field(primary_key=True)
    game_id: str = Field(foreign_key="games.id", index=True)
    serial: int  # never reused, unlike the round's number
    rules: Json = _json(dict)
    seats: list[str] = _json(list)
    dealer: str
    away: list[str] = _json(list)
    entries: Json = _json(dict)
    adjustments: Json = _json(dict)
    out: str | None = None
    wild: int | None = None
    overrule: Json = _json(dict)
    report: Json = _json(dict)  # the verdict on the entries as they are now
    posted: Json = _json(dict)  # the last verdict that stood; empty while the round is open
    deleted: bool = False


class ChangeRow(SQLModel, table=True):
    __tablename__ = "changes"
    __table_args__ = (UniqueConstraint("table_id", "operation"),)

    table_id: str = Field(foreign_key="tables.id", primary_key=True)
    version: int = Field(primary_key=True)
    operation: str
    at: datetime = _moment()
    actor: str
    summary: str
    edits: list[Json] = _json(list)  # each row's kind and id, and its columns before and after


class SecretRow(SQLModel, table=True):
    __tablename__ = "secrets"

    name: str = Field(primary_key=True)
    value: str
