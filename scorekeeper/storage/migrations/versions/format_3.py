"""Values may hold keys and options that format 2 lacks, and outcomes are worked out anew."""

import json
from datetime import datetime

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    """Format 2's values read as they are."""
    op.create_table(
        "recalls",
        sa.Column("table_id", sa.String, sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("operation", sa.String, primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    )
    _note_how_house_rules_count(op.get_bind())


def _note_how_house_rules_count(connection: sa.Connection) -> None:
    """Their points were meant for the game that was begun last before they were written."""

    def values(query: str, **keys: str) -> sa.ScalarResult[str]:
        return connection.scalars(sa.text(query), keys)

    with_points = sa.text("SELECT id, details FROM tables WHERE details LIKE '%house_points%'")
    for key, details in connection.execute(with_points).all():
        table, events = json.loads(details), []
        for game in map(json.loads, values("SELECT game FROM games WHERE table_id = :t", t=key)):
            if game.get("date"):
                events.append((game["date"], "", game["rules"]["options"].get("best", "highest")))
        written = "SELECT change FROM changes WHERE table_id = :t AND change LIKE '%wrote_rule%'"
        for change in map(json.loads, values(written, t=key)):
            if change["deed"].get("text") in table.get("house_points", ()):
                events.append((change["at"], change["deed"]["text"], ""))
        best = ""
        for _, rule, its_best in sorted(events, key=lambda it: datetime.fromisoformat(it[0])):
            best = its_best or best
            if rule and best:
                table.setdefault("house_best", {})[rule] = best
        update = sa.text("UPDATE tables SET details = :details WHERE id = :t")
        connection.execute(update, {"details": json.dumps(table), "t": key})
