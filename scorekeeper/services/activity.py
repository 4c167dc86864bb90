"""Whether anyone is playing."""

from datetime import timedelta

from sqlmodel import col, select

from scorekeeper.services.store import Store
from scorekeeper.storage.rows import ChangeRow, TableRow, now


def changed_within(store: Store, period: timedelta) -> bool:
    """At any table. Only each table's latest change is read."""
    latest = select(ChangeRow.at).where(
        ChangeRow.table_id == TableRow.id, ChangeRow.version == TableRow.version
    )
    query = select(TableRow.id).where(latest.where(col(ChangeRow.at) > now() - period).exists())
    with store.session() as session:
        return session.exec(query.limit(1)).first() is not None
