"""Creating tables, and finding them by their links."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from sqlmodel import col, select

from scorekeeper.formats.result import score_rounds
from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.rummy.rules.compose import title
from scorekeeper.rummy.words import listed
from scorekeeper.services.games import add_game
from scorekeeper.services.store import Store
from scorekeeper.services.table import Table
from scorekeeper.storage.engines import quick_rows
from scorekeeper.storage.rows import ChangeRow, SecretRow, TableRow, new_id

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


def create_table(store: Store, sheet: Sheet) -> TableRow:
    verdicts = score_rounds(sheet.rounds)
    with store.session() as session:
        table = Table.create(session)
        add_game(table, sheet, verdicts)
        commit_new_table(
            table, f"Started a game of {title(sheet.rules)} for {listed(sheet.players)}"
        )
        return table.row


def commit_new_table(table: Table, summary: str) -> None:
    table.write_new_rows()
    table.session.add(
        ChangeRow(
            table_id=table.row.id,
            version=table.row.version,
            operation=new_id(),
            actor="The host",
            summary=summary,
        )
    )
    table.session.commit()


def follow_link(store: Store, role: str, token: str) -> Link | None:
    if not (token.isascii() and token.isprintable()):
        return None
    found = quick_rows(store.engine, _BY_TOKEN[role], [token])
    return next((Link(table_id, version, role == "play") for table_id, version in found), None)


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


def owner_key(store: Store) -> str:
    with store.session() as session:
        return session.get_one(SecretRow, "owner").value


def same_secret(given: str, actual: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), actual.encode())
