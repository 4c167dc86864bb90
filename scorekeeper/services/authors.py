"""The way in which an existing table is changed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from sqlalchemy import bindparam, delete, insert, update
from sqlmodel import col, select

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.changes import Action, Change, Edits
from scorekeeper.rummy.problems import RefusedError
from scorekeeper.services.ledger import Ledger
from scorekeeper.services.store import Store
from scorekeeper.storage.columns import change_columns
from scorekeeper.storage.engines import end_snapshot
from scorekeeper.storage.rows import ChangeRow, RecallRow, TableRow, new_id, now
from scorekeeper.wording.history import summary

_ATTEMPTS = 50
_RECALLS_LAST = timedelta(days=1)  # far longer than any request is on its way
_OURS: dict[str, Any] = {"table_id": bindparam("table"), "operation": bindparam("op")}
_RECALLED = select(RecallRow.operation).filter_by(**_OURS)
_SETTLED = select(ChangeRow.operation).filter_by(**_OURS).union_all(_RECALLED)
_RAISE_VERSION = (
    update(TableRow)
    .filter_by(id=bindparam("table"), version=bindparam("seen"))
    .values(version=col(TableRow.version) + 1)
)
_NEW_CHANGE = insert(ChangeRow)

Work = Callable[[Ledger], Action | None]


class MovedOnError(RefusedError):
    """The table is no longer at the version that the caller insisted on."""


class StaleError(RefusedError):
    """What the caller means to change has been changed since they saw it."""


class ClashError(StaleError):
    """Someone else has said otherwise of the same thing, and the sender must choose."""

    def __init__(self, message: str, theirs: str, seen: dict[str, object]) -> None:
        super().__init__(message)
        self.theirs = theirs  # in words
        self.seen = seen  # what to name as seen, in order to replace it


@dataclass(frozen=True)
class Author:
    """Who is changing which table, and what they had seen of it."""

    store: Store
    table_id: str
    seat: str = ""
    operation: str = field(default_factory=new_id)  # a repeat of it changes nothing
    seen: int | None = None  # the version that their form showed
    if_version: int | None = None
    role: str = ""  # for history, if they have no seat

    def change(self, work: Work, *, unless_stale: bool = False) -> None:
        """Runs work that puts new values in the ledger, and records its action in the history.

        The work, which may search for melds, runs before any lock is taken. If another process
        has changed the table by the time of writing, it runs again on the new values.
        """
        with self.store.turn(self.table_id):
            if not any(self._attempt(work, unless_stale) for _ in range(_ATTEMPTS)):
                raise RefusedError("The table is very busy. Try again.")
        self.store.announce(self.table_id)

    def change_game(
        self,
        game_id: str,
        work: Callable[[Game], tuple[Game, Action]],
        *,
        unless_stale: bool = False,
        in_play: bool = False,
    ) -> None:
        def on_ledger(ledger: Ledger) -> Action:
            game, action = work(self.in_play(ledger, game_id) if in_play else ledger.game(game_id))
            ledger.put(game)
            return action

        self.change(on_ledger, unless_stale=unless_stale)

    def in_play(self, ledger: Ledger, game_id: str) -> Game:
        """Whoever sends a form about seats, rules or stopping means the game on the scorecard."""
        game = ledger.game(game_id)
        if self.seen is not None and game_id != ledger.current_id:
            raise StaleError(
                "Another game has started since this page was shown, so nothing was changed. "
                "Make the change again if you want it for the new game."
            )
        return game

    def withdraw(self) -> None:
        """From now on, no process stores this operation. One may have done so already."""
        with self.store.engine.begin() as connection:
            # The lock that every change takes before it looks for a recall.
            lock = update(TableRow).filter_by(id=self.table_id).values(version=TableRow.version)
            if not connection.execute(lock).rowcount:
                return
            is_old = col(RecallRow.at) < now() - _RECALLS_LAST
            connection.execute(delete(RecallRow).filter_by(table_id=self.table_id).where(is_old))
            if not connection.execute(_RECALLED, self._key).first():
                row = {"table_id": self.table_id, "operation": self.operation, "at": now()}
                connection.execute(insert(RecallRow), row)

    @property
    def _key(self) -> dict[str, str]:
        return {"table": self.table_id, "op": self.operation}

    def _attempt(self, work: Work, unless_stale: bool) -> bool:
        with self.store.snapshot() as session:
            ledger, connection = Ledger.load(session, self.table_id), session.connection()
            version = ledger.row.version
            if connection.execute(_SETTLED, self._key).first():
                return True
            if self.if_version not in (None, version):
                raise MovedOnError(f"The table has moved on to version {version}.")
            action, edits = work(ledger), ledger.edits()
            # Links are no part of history, so a change to them shows only on the row.
            if not action or (edits == Edits() and not session.dirty):
                return True
            if unless_stale:
                self._check_not_stale(ledger, edits)
            writes, game, wins = ledger.writes(), ledger.edited_current, ledger.wins_moved()
            end_snapshot(connection)
            unchanged = {"table": self.table_id, "seen": version}
            if not connection.execute(_RAISE_VERSION, unchanged).rowcount:
                return False
            if connection.execute(_RECALLED, self._key).first():  # while the work ran
                return True
            ledger.write(writes)
            actor = self.seat if self.seat in ledger.table.names else self.role
            change = Change(version + 1, now(), actor, action, edits, *wins)
            connection.execute(_NEW_CHANGE, change_columns(self.table_id, change, self.operation))
            session.commit()
        if game:
            ledger.row.version = change.version
            self.store.hand_on(ledger.row, ledger.table, game)
        return True

    def _check_not_stale(self, ledger: Ledger, edits: Edits) -> None:
        if self.seen is None or self.seen >= ledger.row.version:
            return
        for change in reversed(list(ledger.history(self.seen + 1, ledger.row.version))):
            if edits.overlaps(change.edits):
                said = summary(change, ledger.names, ledger.undone_by(change))
                raise StaleError(
                    f"This was changed after your page was shown: “{said}”. "
                    "Look again, and repeat yours if you still want it."
                )
