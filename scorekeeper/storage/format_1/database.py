"""Moves the rows that format 2's migration set aside into today's tables."""

from collections.abc import Iterator

import sqlalchemy as sa
from sqlmodel import SQLModel

from scorekeeper.storage.codec import DamagedError
from scorekeeper.storage.columns import Columns, change_columns, game_columns, round_columns
from scorekeeper.storage.errors import UnusableDatabaseError
from scorekeeper.storage.format_1 import converted
from scorekeeper.storage.rows import ChangeRow, GameRow, RoundRow, TableRow
from scorekeeper.storage.shapes import TABLE

_CHILDREN_FIRST = ("changes", "rounds", "games", "people", "tables")
_KEPT = ("id", "play_token", "watch_token", "host_key", "version", "links_version", "created_at")


def convert_rows(connection: sa.Connection) -> None:
    schema = sa.MetaData()
    schema.reflect(connection)
    old = {name: schema.tables[f"format_1_{name}"] for name in _CHILDREN_FIRST}
    for table_id in connection.scalars(sa.select(old["tables"].c.id)).all():
        try:
            for kind, rows in _new_rows(_document(connection, old, table_id)):
                if rows:
                    connection.execute(sa.insert(kind), rows)
        except DamagedError as error:
            raise UnusableDatabaseError(
                f"The database was not upgraded, because of table {table_id}. {error}"
            ) from error
    for table in old.values():
        table.drop(connection)


def _document(connection: sa.Connection, old: dict[str, sa.Table], table_id: str) -> Columns:
    """One table's rows, nested as in a table file."""

    def rows(name: str, order: str, **key: str) -> list[Columns]:
        query = sa.select(old[name]).filter_by(**key).order_by(order)
        return [dict(row) for row in connection.execute(query).mappings()]

    (table,) = rows("tables", "id", id=table_id)
    games = rows("games", "number", table_id=table_id)
    return table | {
        "people": rows("people", "id", table_id=table_id),
        "games": [
            game | {"rounds": rows("rounds", "serial", game_id=game["id"])} for game in games
        ],
        "history": rows("changes", "version", table_id=table_id),
    }


def _new_rows(document: Columns) -> Iterator[tuple[type[SQLModel], list[Columns]]]:
    """Parents first."""
    table_id, contents = document["id"], converted(document)
    kept = {name: document[name] for name in _KEPT}
    yield TableRow, [kept | {"details": TABLE.write(contents.table)}]
    for place, filed in enumerate(contents.games, 1):
        yield GameRow, [game_columns(table_id, filed, place)]
        yield RoundRow, [round_columns(table_id, filed.game.id, it) for it in filed.game.rounds]
    history = zip(contents.history, document["history"], strict=True)
    yield ChangeRow, [change_columns(table_id, new, old["operation"]) for new, old in history]
