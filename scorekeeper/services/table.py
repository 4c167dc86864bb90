"""One table's rows within one database session, and what has been done to them."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from scorekeeper.rummy.limits import MAX_ROUNDS
from scorekeeper.services.errors import NotFoundError, RefusedError
from scorekeeper.services.views import GameView, RoundView
from scorekeeper.storage.rows import GameRow, Json, PersonRow, RoundRow, TableRow

Row = TableRow | PersonRow | GameRow | RoundRow
R = TypeVar("R", bound=Row)
KINDS: dict[str, type[Row]] = {
    "table": TableRow,
    "person": PersonRow,
    "game": GameRow,
    "round": RoundRow,
}
# Derived, secret or a mere preference: history leaves these columns out.
_UNRECORDED = {
    "report", "entry_mode", "play_token", "watch_token", "host_key", "version", "links_version",
}  # fmt: skip
_RECORDED = {
    cls: [name for name in cls.model_fields if name not in _UNRECORDED] for cls in KINDS.values()
}
# Made once, since building a query takes longer than running it.
_TABLE = select(TableRow).filter_by(id=bindparam("id"))
_PEOPLE = select(PersonRow).filter_by(table_id=bindparam("id"))
_GAMES = select(GameRow).filter_by(table_id=bindparam("id")).order_by(col(GameRow.number))
_ROUNDS = select(RoundRow).filter_by(game_id=bindparam("id")).order_by(col(RoundRow.serial))


class Table:
    def __init__(self, session: Session, row: TableRow) -> None:
        self.session = session
        self._first_seen: dict[int, tuple[Row, Json]] = {}
        self.has_secret_edits = False  # which history notes, but neither holds nor undoes
        self._new: list[Row] = []
        self._rounds: dict[str, list[RoundRow]] = {}
        (self.row,) = self._tracked([row])

    @classmethod
    def load(cls, session: Session, table_id: str) -> "Table":
        if row := session.exec(_TABLE, params={"id": table_id}).first():
            return cls(session, row)
        raise NotFoundError("This table has been deleted.")

    @classmethod
    def create(cls, session: Session) -> "Table":
        table = cls(session, TableRow(version=1))
        table.add(table.row)
        return table

    @cached_property
    def game_rows(self) -> list[GameRow]:
        """Oldest first, deleted ones too."""
        return self._tracked(self.session.exec(_GAMES, params={"id": self.row.id}))

    @cached_property
    def people(self) -> dict[str, PersonRow]:
        """By name, since databases differ in the order of rows and of letters."""
        rows = self._tracked(self.session.exec(_PEOPLE, params={"id": self.row.id}))
        return {person.id: person for person in sorted(rows, key=lambda row: row.name)}

    def game(self, game_id: str | None = None) -> GameView:
        """A game of this table; by default the current one, which is the latest."""
        rows = (row for row in reversed(self.game_rows) if not row.deleted)
        row = next((row for row in rows if game_id in (None, row.id)), None)
        if not row:
            raise NotFoundError("That game has been deleted. History can bring it back.")
        return GameView(row, tuple(self.round_rows(row.id)), self.people)

    def round_rows(self, game_id: str) -> list[RoundRow]:
        if game_id not in self._rounds:
            rows = self.session.exec(_ROUNDS, params={"id": game_id})
            self._rounds[game_id] = self._tracked(rows)
        return self._rounds[game_id]

    def round(self, round_id: str) -> RoundView:
        """A stored round or the next one of its game, which is then stored if it is changed."""
        game = self.game(round_id.partition("-")[0])
        for view in game.rounds:
            if view.row.id == round_id:
                return view
        if round_id != game.next_round.row.id:
            raise NotFoundError("That round is gone. If it was deleted, History can bring it back.")
        if len(game.round_rows) >= MAX_ROUNDS:
            raise RefusedError(f"A game has at most {MAX_ROUNDS} rounds. Start a new one.")
        self.round_rows(game.row.id).append(self.add(game.next_round.row))
        return game.next_round

    def add(self, row: R) -> R:
        """History records what happens to the row from here on."""
        self._new += self._tracked([row])
        return row

    def edits(self) -> list[Json]:
        edits = []
        for row, before in self._first_seen.values():
            after = _columns(row)
            if changed := [name for name in after if after[name] != before[name]]:
                edits.append(
                    {
                        "kind": next(kind for kind, cls in KINDS.items() if isinstance(row, cls)),
                        "id": row.id,
                        "before": {name: before[name] for name in changed},
                        "after": {name: after[name] for name in changed},
                    }
                )
        return edits

    def write_new_rows(self) -> None:
        """Parents first, as the foreign keys require."""
        for cls in KINDS.values():
            self.session.add_all(row for row in self._new if isinstance(row, cls))
            self.session.flush()

    def _tracked(self, rows: Iterable[R]) -> list[R]:
        rows = list(rows)
        self._first_seen |= {id(row): (row, _columns(row)) for row in rows}
        return rows


def _columns(row: Row) -> Json:
    loaded = vars(row)  # Much quicker than going through each of SQLAlchemy's attributes.
    return {name: loaded[name] for name in _RECORDED[type(row)]}
