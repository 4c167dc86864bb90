"""Games, rounds and history as whole values, each game with its outcome.

Format 1's rows are set aside. `format_1/database.py` converts them after the last migration.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _table_id(**options: Any) -> sa.Column[str]:
    return sa.Column("table_id", sa.String, sa.ForeignKey("tables.id"), nullable=False, **options)


def upgrade() -> None:
    for name in ("changes", "rounds", "games", "people", "tables"):
        op.rename_table(name, f"format_1_{name}")
    _create_tables()


def _create_tables() -> None:
    moment = sa.DateTime(timezone=True)
    op.create_table(
        "tables",
        sa.Column("id", sa.String, primary_key=True),
        *_required(sa.String, "play_token", "watch_token", "host_key", "details"),
        *_required(sa.Integer, "version", "links_version"),
        *_required(moment, "created_at"),
        sa.Column("operation", sa.String, index=True, unique=True),
        sa.UniqueConstraint("play_token"),
        sa.UniqueConstraint("watch_token"),
    )
    op.create_table(
        "old_links", sa.Column("token", sa.String, primary_key=True), _table_id(index=True)
    )
    op.create_table(
        "games",
        _table_id(primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        *_required(sa.Integer, "place"),
        *_required(sa.Boolean, "deleted"),
        sa.Column("date", moment),
        *_required(sa.Integer, "entries", "year", "best", "worst"),
        *_required(sa.BigInteger, "comeback"),
        *_required(sa.String, "kind", "people", "winners", "finish", "forms", "game", "outcome"),
        sa.Index("ix_games_place", "table_id", "place"),
        sa.Index("ix_games_winners", "table_id", "deleted", "winners", "id"),
    )
    op.create_table(
        "rounds",
        *_required(sa.String, "table_id", "game_id", "scored"),
        *_required(sa.Integer, "serial"),
        sa.PrimaryKeyConstraint("table_id", "game_id", "serial"),
        sa.ForeignKeyConstraint(["table_id", "game_id"], ["games.table_id", "games.id"]),
    )
    op.create_table(
        "changes",
        _table_id(primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        *_required(sa.String, "operation", "change"),
        *_required(moment, "at"),
        sa.Index("ix_changes_operation", "table_id", "operation", unique=True),
    )
