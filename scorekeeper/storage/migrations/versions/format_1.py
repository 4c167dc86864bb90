"""Tables, their people, games, rounds and history."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _id() -> sa.Column[str]:
    return sa.Column("id", sa.String, primary_key=True)


def _parent(name: str, table: str) -> sa.Column[str]:
    return sa.Column(name, sa.String, sa.ForeignKey(f"{table}.id"), nullable=False, index=True)


def upgrade() -> None:
    moment = sa.DateTime(timezone=True)
    op.create_table(
        "tables",
        _id(),
        *_required(sa.String, "play_token", "watch_token", "host_key"),
        *_required(sa.Integer, "version", "links_version"),
        *_required(moment, "created_at"),
        *_required(sa.JSON, "house_rules", "ruling"),
        sa.UniqueConstraint("play_token"),
        sa.UniqueConstraint("watch_token"),
    )
    op.create_table(
        "people", _id(), _parent("table_id", "tables"), *_required(sa.String, "name", "entry_mode")
    )
    op.create_table(
        "games",
        _id(),
        _parent("table_id", "tables"),
        *_required(sa.Integer, "number"),
        *_required(moment, "started_at"),
        *_required(sa.JSON, "rules", "seats", "away"),
        sa.Column("first_dealer", sa.String),
        *_required(sa.String, "note"),
        *_required(sa.Boolean, "stopped", "deleted"),
    )
    op.create_table(
        "rounds",
        _id(),
        _parent("game_id", "games"),
        *_required(sa.Integer, "serial"),
        *_required(sa.String, "dealer"),
        *_required(sa.JSON, "rules", "seats", "away", "entries", "adjustments"),
        sa.Column("out", sa.String),
        sa.Column("wild", sa.Integer),
        *_required(sa.JSON, "overrule", "report", "posted"),
        *_required(sa.Boolean, "deleted"),
    )
    op.create_table(
        "changes",
        sa.Column("table_id", sa.String, sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        *_required(sa.String, "operation", "actor", "summary"),
        *_required(moment, "at"),
        *_required(sa.JSON, "edits"),
        sa.UniqueConstraint("table_id", "operation"),
    )
    stored_secrets = op.create_table(
        "secrets", sa.Column("name", sa.String, primary_key=True), *_required(sa.String, "value")
    )
    op.bulk_insert(stored_secrets, [{"name": "owner", "value": secrets.token_urlsafe(16)}])
