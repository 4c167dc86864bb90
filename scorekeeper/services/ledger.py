"""One table within one database session. It loads only the games that are asked for."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import Any

from sqlalchemy import CursorResult, Executable, bindparam, delete, func, insert, update
from sqlmodel import Session, col, select

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.changes import Change, Edits, game_edit, table_edits
from scorekeeper.rummy.game.outcome import Outcome
from scorekeeper.rummy.game.table import Filed, Table, checked_table
from scorekeeper.rummy.game.validity import checked
from scorekeeper.rummy.problems import NotFoundError, require
from scorekeeper.storage import columns
from scorekeeper.storage.contents import Contents
from scorekeeper.storage.rows import ChangeRow, GameRow, RoundRow, TableRow
from scorekeeper.storage.scalars import in_utc
from scorekeeper.storage.shapes import CHANGE, OUTCOME, TABLE
from scorekeeper.wording.names import Names

# Made once, since building a query takes longer than running it.
_OURS: dict[str, Any] = {"table_id": bindparam("table")}
_THE_GAME = {**_OURS, "id": bindparam("key")}
_ITS_ROUNDS = {**_OURS, "game_id": bindparam("key")}
_TABLE = select(TableRow).filter_by(id=bindparam("table"))
_GAME = select(GameRow.game, GameRow.deleted, GameRow.place).filter_by(**_THE_GAME)
_ROUNDS = select(RoundRow.scored).filter_by(**_ITS_ROUNDS).order_by(col(RoundRow.serial))
_LATEST = (
    select(GameRow.place, GameRow.id)
    .filter_by(**_OURS, deleted=False)
    .order_by(col(GameRow.place).desc())
    .limit(bindparam("count"))
)
_PLACES = select(func.min(GameRow.place), func.max(GameRow.place)).filter_by(**_OURS)
_REWRITE_GAME = update(GameRow).filter_by(**_THE_GAME)
_DROP_ROUND = delete(RoundRow).filter_by(**_ITS_ROUNDS, serial=bindparam("serial"))
_BATCH = 500
_NEW_GAME, _NEW_ROUND = insert(GameRow), insert(RoundRow)


class Ledger:
    """Every value that is put here has been checked. Nothing is written before `write`."""

    def __init__(self, session: Session, row: TableRow) -> None:
        self.session, self.row = session, row
        self.table = self._stored_table = TABLE.read(row.details)
        self._stored: dict[str, Filed] = {}
        self._changed: dict[str, Filed] = {}
        self._places: dict[str, int] = {}

    @classmethod
    def load(cls, session: Session, table_id: str) -> "Ledger":
        if row := session.exec(_TABLE, params={"table": table_id}).first():
            return cls(session, row)
        raise NotFoundError("This table has been deleted.")

    def trial(self) -> "Ledger":
        """A copy to try something on, which shares what has been loaded."""
        trial = copy(self)
        trial._changed = dict(self._changed)
        return trial

    @property
    def names(self) -> Names:
        return Names(self.table.names)

    @property
    def current_id(self) -> str | None:
        """Of the game on the scorecard."""
        latest = self._run(_LATEST, count=len(self._changed) + 1)
        places = {row.id: row.place for row in latest if row.id not in self._changed}
        places |= {key: self._places[key] for key, it in self._changed.items() if not it.deleted}
        return max(places, key=places.__getitem__, default=None)

    @property
    def game_count(self) -> int:
        query = select(func.count()).select_from(GameRow).filter_by(**_OURS, deleted=False)
        return int(self._run(query).scalar_one())

    def game(self, game_id: str | None = None) -> Game:
        """By default, the one on the scorecard."""
        filed = self.filed(str(self.current_id) if game_id is None else game_id)
        if filed.deleted:
            raise NotFoundError("That game has been deleted. History can bring it back.")
        return filed.game

    def filed(self, game_id: str) -> Filed:
        if game_id not in self._changed and game_id not in self._stored:
            self._stored[game_id] = self._read(game_id)
        return self._changed.get(game_id) or self._stored[game_id]

    def contents(self) -> Contents:
        """Only one game is in memory at a time."""
        ids = select(GameRow.id).filter_by(**_OURS).order_by(col(GameRow.place))
        games = (self._read(game_id) for (game_id,) in self._run(ids).all())
        history = self.history(1, self.row.version)
        return Contents(in_utc(self.row.created_at), self.table, games, history)

    def outcomes(self) -> list[Outcome]:
        """Of every game that is not deleted, oldest first."""
        query = select(GameRow.outcome).filter_by(**_OURS, deleted=False)
        found = map(OUTCOME.read, self._run(query.order_by(col(GameRow.place))).scalars())
        return sorted(found, key=lambda outcome: outcome.date or 0)

    def history(self, first: int, last: int) -> Iterator[Change]:
        """The changes from one version to another, oldest first."""
        versions = col(ChangeRow.version)
        query = select(ChangeRow.change).filter_by(**_OURS).order_by(versions)
        while first <= last:
            texts = self._run(query.where(versions.between(first, last)).limit(_BATCH)).scalars()
            yield from (batch := [CHANGE.read(text) for text in texts])
            first = 1 + (batch[-1].version if len(batch) == _BATCH else last)

    def changes_before(self, version: int, count: int) -> list[Change]:
        """Newest first."""
        versions = col(ChangeRow.version)
        query = select(ChangeRow.change).filter_by(**_OURS).where(versions < version)
        return [
            *map(CHANGE.read, self._run(query.order_by(versions.desc()).limit(count)).scalars())
        ]

    def undone_by(self, change: Change) -> Change | None:
        return next(self.history(change.undoes, change.undoes), None) if change.undoes else None

    def made_by(self, operation: str) -> Change | None:
        query = select(ChangeRow.change).filter_by(**_OURS, operation=operation)
        return next(map(CHANGE.read, self._run(query).scalars().all()), None)

    def put_table(self, table: Table) -> None:
        require(table.names.keys() >= self.table.names.keys(), "People stay at the table.")
        self.table = table if table == self.table else checked_table(table)

    def put(self, game: Game) -> None:
        self._changed[game.id] = Filed(checked(game, self.table.names, self.game(game.id)))

    def add(self, game: Game, *, behind: bool = False) -> None:
        """Onto the scorecard, or else behind every other game."""
        places = [place or 0 for place in (*self._run(_PLACES).one(), *self._places.values())]
        self._places[game.id] = min(places) - 1 if behind else max(places) + 1
        self._changed[game.id] = Filed(checked(game, self.table.names))

    def set_deleted(self, game_id: str, *, deleted: bool) -> None:
        self._changed[game_id] = Filed(self.filed(game_id).game, deleted)

    def edits(self) -> Edits:
        games, added, removed = {}, {}, []
        for game_id, now in self._changed.items():
            was = self._stored.get(game_id, Filed(now.game, deleted=True))
            if was.game != now.game:
                games[game_id] = game_edit(was.game, now.game)
            if was.deleted and not now.deleted:
                added[game_id] = now.game.entries
            if now.deleted and not was.deleted:
                removed.append(game_id)
        edits = table_edits(self._stored_table, self.table)
        return replace(edits, games=games, added=added, removed=tuple(removed))

    def write(self) -> None:
        if self.table is not self._stored_table:
            self.row.details = TABLE.write(self.table)
        self.session.flush()
        for game_id, filed in self._changed.items():
            self._write(filed, self._stored.get(game_id))

    def _write(self, filed: Filed, stored: Filed | None) -> None:
        table_id, game = self.row.id, filed.game
        values = columns.game_columns(table_id, filed, self._places[game.id])
        if stored:
            del values["table_id"], values["id"]
            self._run(_REWRITE_GAME, key=game.id, **values)
        else:
            self.session.connection().execute(_NEW_GAME, values)
        old = {each.serial: each for each in stored.game.rounds} if stored else {}
        kept = {each.serial for each in game.rounds if old.get(each.serial) == each}
        for serial in old.keys() - kept:
            self._run(_DROP_ROUND, key=game.id, serial=serial)
        if new := [each for each in game.rounds if each.serial not in kept]:
            rows = [columns.round_columns(table_id, game.id, each) for each in new]
            self.session.connection().execute(_NEW_ROUND, rows)

    def _read(self, game_id: str) -> Filed:
        is_storable = game_id.isascii() and game_id.isalnum()
        if not (row := is_storable and self._run(_GAME, key=game_id).first()):
            raise NotFoundError("This table has no such game.")
        self._places[game_id] = row.place
        rounds = self._run(_ROUNDS, key=game_id).scalars()
        return Filed(columns.read_game(row.game, rounds), row.deleted)

    def _run(self, query: Executable, **values: object) -> CursorResult[*tuple[Any, ...]]:
        return self.session.connection().execute(query, {"table": self.row.id, **values})
