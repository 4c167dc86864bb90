"""The current rows are the truth; history only records how they came to be so.

Values are kept as JSON text, in the shapes of shapes.py.
"""

import secrets
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import BigInteger, DateTime, ForeignKeyConstraint, Index
from sqlmodel import Field, SQLModel


def new_id() -> str:
    return secrets.token_hex(8)


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def now() -> datetime:
    return datetime.now(UTC)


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
    details: str = "{}"  # a Table
    operation: str | None = Field(default=None, index=True, unique=True)  # that made it


class OldLinkRow(SQLModel, table=True):
    __tablename__ = "old_links"

    token: str = Field(primary_key=True)
    table_id: str = Field(foreign_key="tables.id", index=True)


class GameRow(SQLModel, table=True):
    __tablename__ = "games"
    __table_args__ = (
        Index("ix_games_place", "table_id", "place"),
        Index("ix_games_winners", "table_id", "deleted", "winners", "id"),  # for the series score
    )

    table_id: str = Field(foreign_key="tables.id", primary_key=True)
    id: str = Field(primary_key=True)
    place: int  # The scorecard shows the highest that is not deleted.
    deleted: bool = False
    date: datetime | None = Field(sa_type=DateTime(timezone=True))
    entries: int
    # A Digest.
    year: int
    kind: str
    people: str
    winners: str
    finish: str
    best: int
    worst: int
    comeback: int = Field(sa_type=BigInteger)
    forms: str
    game: str  # a Game, without its rounds
    outcome: str  # an Outcome


class RoundRow(SQLModel, table=True):
    """A deleted round lives on only in the history."""

    __tablename__ = "rounds"
    __table_args__ = (
        ForeignKeyConstraint(["table_id", "game_id"], ["games.table_id", "games.id"]),
    )

    table_id: str = Field(primary_key=True)
    game_id: str = Field(primary_key=True)
    serial: int = Field(primary_key=True)
    scored: str  # a ScoredRound


class ChangeRow(SQLModel, table=True):
    __tablename__ = "changes"
    __table_args__ = (Index("ix_changes_operation", "table_id", "operation", unique=True),)

    table_id: str = Field(foreign_key="tables.id", primary_key=True)
    version: int = Field(primary_key=True)
    operation: str
    at: datetime = _moment()
    change: str  # a Change


class RecallRow(SQLModel, table=True):
    """An operation that its sender has taken back, in case it is still on its way."""

    __tablename__ = "recalls"

    table_id: str = Field(foreign_key="tables.id", primary_key=True)
    operation: str = Field(primary_key=True)
    at: datetime = _moment()


class SecretRow(SQLModel, table=True):
    __tablename__ = "secrets"

    name: str = Field(primary_key=True)
    value: str
