"""One table within one database session. It loads only the games that are asked for."""

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import CursorResult, Executable, Row, bindparam, delete, func, insert, update
from sqlmodel import Session, col, select

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.changes import Change, Edits, game_edit, table_edits
from scorekeeper.rummy.game.digest import Digest
from scorekeeper.rummy.game.outcome import Outcome
from scorekeeper.rummy.game.table import Filed, Table, checked_table
from scorekeeper.rummy.game.validity import checked
from scorekeeper.rummy.problems import NotFoundError, require
from scorekeeper.storage import columns
from scorekeeper.storage.contents import Contents
from scorekeeper.storage.rows import ChangeRow, GameRow, RoundRow, TableRow
from scorekeeper.storage.scalars import in_utc
from scorekeeper.storage.shapes import CHANGE, GAME, OUTCOME, TABLE
from scorekeeper.wording.names import Names

# Made once, since building a query takes longer than running it.
_OURS: dict[str, Any] = {"table_id": bindparam("table")}
_THE_GAME = {**_OURS, "id": bindparam("key")}
_ITS_ROUNDS = {**_OURS, "game_id": bindparam("key")}
_TABLE = select(TableRow).filter_by(id=bindparam("table"))
_SLOT = col(GameRow.place), col(GameRow.deleted), col(GameRow.entries)
_SLOTS = select(GameRow.id, *_SLOT).filter_by(**_OURS)
_GAME = select(GameRow.game, *_SLOT).filter_by(**_THE_GAME)
_OUTCOME = select(GameRow.outcome).filter_by(**_THE_GAME)
_BY_DATE = col(GameRow.year), col(GameRow.date).nulls_first(), col(GameRow.place)
_DIGESTS = (
    select(*(getattr(GameRow, name) for name in Digest._fields))
    .filter_by(**_OURS, deleted=False)
    .order_by(*_BY_DATE)
)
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
_NO_GAME = "This table has no such game."
_NEW_GAME, _NEW_ROUND = insert(GameRow), insert(RoundRow)

Writes = list[tuple[Executable, list[columns.Columns]]]


class Slot(NamedTuple):
    """What is known of a game without reading it."""

    place: int
    deleted: bool
    entries: int


class Ledger:
    """Every value that is put here has been checked. Nothing is written before `write`."""

    def __init__(self, session: Session, row: TableRow) -> None:
        self.session, self.row = session, row
        self.table = self._stored_table = TABLE.read(row.details)
        self._stored: dict[str, Game] = {}
        self._slots: dict[str, Slot] = {}  # as stored; a new game counts as a deleted one
        self._changed: dict[str, Game] = {}
        self._deleted: dict[str, bool] = {}
        self._swapped: tuple[str, str] | None = None
        self._latest: Sequence[Row[int, str]] = ()
        self._ends: tuple[int, int] | None = None  # the lowest and highest place

    @classmethod
    def load(cls, session: Session, table_id: str) -> "Ledger":
        if row := session.exec(_TABLE, params={"table": table_id}).first():
            return cls(session, row)
        raise NotFoundError("This table has been deleted.")

    def trial(self) -> "Ledger":
        """A copy to try something on, which shares what has been loaded."""
        trial = copy(self)
        trial._changed, trial._deleted = dict(self._changed), dict(self._deleted)
        return trial

    @property
    def names(self) -> Names:
        return Names(self.table.names)

    @property
    def current_id(self) -> str | None:
        """Of the game on the scorecard."""
        if self._swapped:
            return self._swapped[1]
        if (count := len(self._deleted) + 1) > len(self._latest):
            self._latest = self._run(_LATEST, count=count).all()
        places = {row.id: row.place for row in self._latest if row.id not in self._deleted}
        places |= {key: self._slots[key].place for key, gone in self._deleted.items() if not gone}
        return max(places, key=places.__getitem__, default=None)

    @property
    def edited_current(self) -> Game | None:
        """The game on the scorecard, if it was stored before and has been put."""
        key = self._changed and self.current_id
        return self._changed.get(key) if key and key in self._stored else None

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
            self._stored[game_id] = self._read(game_id).game
        game = self._changed.get(game_id) or self._stored[game_id]
        return Filed(game, self._slot(game_id).deleted)

    def slots(self, game_ids: Collection[str]) -> dict[str, Slot]:
        """One query serves the thousands of games that an import may have added."""
        if any(game_id not in self._slots for game_id in game_ids):
            self._slots.update((key, Slot(*slot)) for key, *slot in self._run(_SLOTS))
        return {game_id: self._slot(game_id) for game_id in game_ids}

    def contents(self) -> Contents:
        """Only one game is in memory at a time."""
        ids = select(GameRow.id).filter_by(**_OURS).order_by(col(GameRow.place))
        games = (self._read(game_id) for (game_id,) in self._run(ids).all())
        history = self.history(1, self.row.version)
        return Contents(in_utc(self.row.created_at), self.table, games, history)

    def outcomes(self) -> list[Outcome]:
        """Of every game that is not deleted, oldest first."""
        query = select(GameRow.outcome).filter_by(**_OURS, deleted=False)
        return [*map(OUTCOME.read, self._run(query.order_by(*_BY_DATE)).scalars())]

    def digests(self) -> list[Digest]:
        """Likewise."""
        return [*map(Digest._make, self._run(_DIGESTS).all())]

    def outcome(self, game_id: str) -> Outcome:
        return OUTCOME.read(self._run(_OUTCOME, key=game_id).scalar_one())

    def begun_between(self, start: datetime, end: datetime) -> set[str]:
        date = col(GameRow.date)
        query = select(GameRow.id).filter_by(**_OURS).where(date >= start, date < end)
        return set(self._run(query).scalars())

    def seatings(self, person: str, *, deleted_too: bool = False) -> Iterator[tuple[str, ...]]:
        """The seats of each game in which this id has one."""
        query = select(GameRow.game).filter_by(**_OURS).where(col(GameRow.game).contains(person))
        texts = self._run(query if deleted_too else query.filter_by(deleted=False)).scalars().all()
        return (game.seats for game in map(GAME.read, texts) if person in game.seats)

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
        self._changed[game.id] = self._checked(game, self.game(game.id))

    def add(self, game: Game, *, behind: bool = False) -> None:
        """Onto the scorecard, or else behind every other game."""
        self._slots[game.id] = Slot(self._new_place(behind=behind), deleted=True, entries=0)
        self._changed[game.id], self._deleted[game.id] = self._checked(game), False

    def resume(self, game_id: str) -> None:
        """Back onto the scorecard."""
        if self.game(game_id).id != (shown := str(self.current_id)):
            self._swapped = shown, game_id

    def set_deleted(self, game_id: str, *, deleted: bool) -> None:
        self.slots([game_id])
        self._deleted[game_id] = deleted

    def edits(self) -> Edits:
        games = {
            key: game_edit(self._stored[key], now)
            for key, now in self._changed.items()
            if self._stored.get(key, now) != now
        }
        moved = {
            key: gone for key, gone in self._deleted.items() if gone != self._slots[key].deleted
        }
        added = {key: self._slot(key).entries for key, gone in moved.items() if not gone}
        removed = tuple(key for key, gone in moved.items() if gone)
        edits = table_edits(self._stored_table, self.table)
        return replace(edits, games=games, added=added, removed=removed, swapped=self._swapped)

    def wins_moved(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Who has lost a win by what was put, and who has it in their place."""
        for key, now in self._changed.items():
            if key in self._stored and (before := self._winners(self._stored[key])):
                after = self._winners(now)
                if lost := tuple(person for person in before if person not in after):
                    return lost, tuple(person for person in after if person not in before)
        return (), ()

    def writes(self) -> Writes:
        """Made before any lock is taken."""
        new, rewritten, dropped, rounds = [], [], [], []
        table = {"table": self.row.id}
        for key, game in self._changed.items():
            stored, slot = self._stored.get(key), self._slot(key)
            values = columns.game_columns(self.row.id, Filed(game, slot.deleted), slot.place)
            if stored:
                del values["table_id"], values["id"]
                rewritten.append({**table, "key": key, **values})
            else:
                new.append(values)
            old = {each.id: each for each in stored.rounds} if stored else {}
            for each in game.rounds:
                if old.get(each.id) is each or old.get(each.id) == each:
                    del old[each.id]
                else:
                    rounds.append(columns.round_columns(self.row.id, key, each))
            dropped += [{**table, "key": key, "serial": each.serial} for each in old.values()]
        moved = [{**table, "key": key, "deleted": gone} for key, gone in self._deleted.items()]
        resumed = [{**table, "key": self._swapped[1]}] if self._swapped else []
        return [
            (_NEW_GAME, new),
            (_REWRITE_GAME, rewritten),
            (_REWRITE_GAME, [each for each in moved if each["key"] not in self._changed]),
            (_REWRITE_GAME, [each | {"place": self._new_place()} for each in resumed]),
            (_DROP_ROUND, dropped),
            (_NEW_ROUND, rounds),
        ]

    def write(self, writes: Writes) -> None:
        if self.table is not self._stored_table:
            self.row.details = TABLE.write(self.table)
        self.session.flush()
        for statement, rows in writes:
            if rows:
                self.session.connection().execute(statement, rows)

    def _checked(self, game: Game, was: Game | None = None) -> Game:
        checked(game, self.table.names, was)
        is_apart = len({*map(self.table.who, game.seats)}) == len(game.seats)
        require(is_apart, "That player already has a seat.")
        return game

    def _winners(self, game: Game) -> list[str]:
        """A win that is being played on counts only once its game has left the scorecard."""
        winners = [person for side in game.race.winners for person in side]
        return winners if not winners or game.is_over or game.id != self.current_id else []

    def _new_place(self, *, behind: bool = False) -> int:
        low, high = self._ends or (place or 0 for place in self._run(_PLACES).one())
        self._ends = (low - 1, high) if behind else (low, high + 1)
        return low - 1 if behind else high + 1

    def _slot(self, game_id: str) -> Slot:
        if game_id not in self._slots:
            raise NotFoundError(_NO_GAME)
        place, deleted, entries = self._slots[game_id]
        changed = self._changed.get(game_id)
        return Slot(
            place, self._deleted.get(game_id, deleted), changed.entries if changed else entries
        )

    def _read(self, game_id: str) -> Filed:
        is_storable = game_id.isascii() and game_id.isalnum()
        if not (row := is_storable and self._run(_GAME, key=game_id).first()):
            raise NotFoundError(_NO_GAME)
        self._slots[game_id] = Slot(*row[1:])
        rounds = self._run(_ROUNDS, key=game_id).scalars()
        return Filed(columns.read_game(row.game, rounds), row.deleted)

    def _run(self, query: Executable, **values: object) -> CursorResult[*tuple[Any, ...]]:
        return self.session.connection().execute(query, {"table": self.row.id, **values})
