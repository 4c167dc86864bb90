"""Writes a whole table as one file. Columns are named one by one, so that no secret slips in."""

from collections.abc import Iterable

from sqlmodel import col, select

from scorekeeper.services.errors import RefusedError
from scorekeeper.services.store import Store
from scorekeeper.services.table import Row, Table
from scorekeeper.services.tables import version_of
from scorekeeper.services.transfer import packing
from scorekeeper.services.transfer.column_shapes import column_shapes
from scorekeeper.services.transfer.shapes import in_utc
from scorekeeper.storage.rows import ChangeRow, GameRow, Json

_COLUMNS = {kind: tuple(shapes) for kind, shapes in column_shapes({}).items()}
_ATTEMPTS = 5


def export_table(store: Store, table_id: str) -> bytes:
    """Starts again if someone saves meanwhile, since the rows are read in several queries."""
    for _ in range(_ATTEMPTS):
        with store.reading(table_id) as table:
            document, version = _document(table), table.row.version
        if version_of(store, table_id) == version:
            return packing.pack(document)
    raise RefusedError("The table is very busy. Try again.")


def _document(table: Table) -> Json:
    changes = select(ChangeRow).filter_by(table_id=table.row.id).order_by(col(ChangeRow.version))
    return {
        "format": packing.TABLE,
        "version": packing.VERSION,
        "created_at": in_utc(table.row.created_at).isoformat(),
        **_values(table.row, _COLUMNS["table"]),
        "people": [_values(row, ("id", "name", "entry_mode")) for row in table.people.values()],
        "games": [_game(table, row) for row in table.game_rows],
        "history": [_change(row) for row in table.session.exec(changes)],
    }


def _game(table: Table, game: GameRow) -> Json:
    columns = ("serial", *_COLUMNS["round"], "report")
    return {
        **_values(game, ("id", *_COLUMNS["game"])),
        "started_at": in_utc(game.started_at).isoformat(),
        "rounds": [_values(row, columns) for row in table.round_rows(game.id)],
    }


def _change(row: ChangeRow) -> Json:
    return {
        "version": row.version,
        "at": in_utc(row.at).isoformat(timespec="seconds"),
        "actor": row.actor,
        "summary": row.summary,
        "edits": [edit | {"id": ""} if edit["kind"] == "table" else edit for edit in row.edits],
    }


def _values(row: Row, columns: Iterable[str]) -> Json:
    return {column: getattr(row, column) for column in columns}
