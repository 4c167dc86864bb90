"""Finding tables by their links."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlmodel import and_, col, select

from scorekeeper.services.store import Store
from scorekeeper.storage.engines import quick_rows
from scorekeeper.storage.rows import ChangeRow, OldLinkRow, SecretRow, TableRow
from scorekeeper.storage.scalars import in_utc

_BY_TOKEN = {
    role: f"SELECT id, version FROM tables WHERE {role}_token = ?" for role in ("play", "watch")
}
_BY_ID = "SELECT version FROM tables WHERE id = ?"
# Of one fixed size, because every connection keeps each different statement that it has run.
_BATCH = 250
_BY_IDS = f"SELECT id, version FROM tables WHERE id IN ({', '.join('?' * _BATCH)})"


class Link(NamedTuple):
    table_id: str
    version: int
    can_play: bool


def follow_link(store: Store, role: str, token: str) -> Link | None:
    if not (token.isascii() and token.isprintable()):
        return None
    found = quick_rows(store.engine, _BY_TOKEN[role], [token])
    return next((Link(table_id, version, role == "play") for table_id, version in found), None)


def table_that_replaced(store: Store, token: str) -> TableRow | None:
    if not (token.isascii() and token.isprintable()):
        return None
    with store.session() as session:
        return session.exec(select(TableRow).join(OldLinkRow).filter_by(token=token)).first()


def version_of(store: Store, table_id: str) -> int | None:
    return next((version for (version,) in quick_rows(store.engine, _BY_ID, [table_id])), None)


def versions(store: Store, table_ids: Sequence[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for start in range(0, len(table_ids), _BATCH):
        batch = [*table_ids[start : start + _BATCH], *[""] * _BATCH][:_BATCH]
        found.update(quick_rows(store.engine, _BY_IDS, batch))
    return found


def all_tables(store: Store, skip: int, count: int) -> list[TableRow]:
    with store.session() as session:
        newest_first = select(TableRow).order_by(col(TableRow.created_at).desc())
        return list(session.exec(newest_first.offset(skip).limit(count)))


def by_last_change(store: Store) -> list[tuple[TableRow, datetime]]:
    """Every table, the latest first."""
    last = and_(col(ChangeRow.table_id) == TableRow.id, col(ChangeRow.version) == TableRow.version)
    with store.session() as session:
        found = session.exec(select(TableRow, ChangeRow.at).outerjoin(ChangeRow, last))
        dated = [(row, in_utc(at or row.created_at)) for row, at in found]
    return sorted(dated, key=lambda each: each[1], reverse=True)


def owner_key(store: Store) -> str:
    with store.session() as session:
        return session.get_one(SecretRow, "owner").value


def same_secret(given: str, actual: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), actual.encode())
