"""Format 1's history, whose edits hold single columns, as changes that hold whole values."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from scorekeeper.rummy.game.changes import Action, Change, Edits, GameEdit, RoundEdit, table_edits
from scorekeeper.rummy.game.scored import game_id_of
from scorekeeper.rummy.problems import require
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.verdicts import Verdict
from scorekeeper.storage.format_1.rows import ChangeRow, Edit, GameRow, Head, RoundRow
from scorekeeper.storage.format_1.values import round_of, standing, table_of, without_rounds
from scorekeeper.storage.spooled_list import SpooledList

_Key = tuple[str, str]  # a row's kind and id
_Rows = dict[_Key, Any]
_TABLE = ("table", "")
_UNDOINGS = {"Undid": "undid", "Redid": "redid"}
_MOST_EDITED_BYTES = 5_000_000  # by one change: more than a whole game


def changes_of(
    head: Head, games: Iterable[GameRow], history: Iterable[ChangeRow]
) -> Iterator[Change]:
    """Only the latest rows are stored whole, so the rest are found by walking backward."""
    past, changes = _Past(head, games), SpooledList[Change]()
    for row in reversed(SpooledList(history)):
        try:
            edits = past.step_back(row.edits)
        except ValueError:  # Its old values make no sense, so it keeps only its words.
            edits = Edits()
        changes.append(Change(row.version, row.at, row.actor, _action(row.summary), edits))
    yield from reversed(changes)


def _action(summary: str) -> Action:
    verb, _, undone = summary.partition(": ")
    return Action(_UNDOINGS[verb], text=undone) if verb in _UNDOINGS else Action("", text=summary)


class _Past:
    """A table's rows at one moment of its history."""

    def __init__(self, head: Head, games: Iterable[GameRow]) -> None:
        self._rows = SpooledList[Any]()
        self._places: dict[_Key, int] = {}
        self._entries = Counter[str]()  # in each game
        self._put({_TABLE: head.model_copy(update={"people": ()})})
        self._put({("person", person.id): person for person in head.people})
        for game in games:
            self._put({("game", game.id): game.model_copy(update={"rounds": ()})})
            self._put({("round", game.id_of(each)): each for each in game.rounds})

    def step_back(self, old: Iterable[Edit]) -> Edits:
        """Goes to the moment before a change, and gives what that change did."""
        edits = {_TABLE if edit.kind == "table" else (edit.kind, edit.id): edit for edit in old}
        require(edits.keys() <= self._places.keys(), "it changes something that is not there")
        self._rows.bytes_taken = 0
        after = {key: self._row_to_edit(key).edited(edit.after) for key, edit in edits.items()}
        before = {key: after[key].edited(edit.before) for key, edit in edits.items()}
        games = {key[1]: (before[key], after[key]) for key in edits if key[0] == "game"}
        flipped = {
            key: now.deleted for key, (was, now) in games.items() if was.deleted != now.deleted
        }
        added = {key: self._entries[key] for key, deleted in flipped.items() if not deleted}
        self._put(before)
        return replace(
            self._table_edits(before, after),
            # An undo takes an added game away whole, with the rounds that it came with.
            games={
                k: edit for k, edit in self._game_edits(before, after).items() if k not in added
            },
            added=added,
            removed=tuple(key for key, deleted in flipped.items() if deleted),
        )

    def _row(self, key: _Key) -> Any:
        return self._rows[self._places[key]] if key in self._places else None

    def _row_to_edit(self, key: _Key) -> Any:
        require(self._rows.bytes_taken <= _MOST_EDITED_BYTES, "it changes too much")
        return self._row(key)

    def _put(self, rows: _Rows) -> None:
        for key, row in rows.items():
            if isinstance(row, RoundRow):
                self._entries[game_id_of(key[1])] += _entries(row) - _entries(self._row(key))
            self._places[key] = len(self._rows)
            self._rows.append(row)

    def _table_edits(self, before: _Rows, after: _Rows) -> Edits:
        was, now = (
            table_of(
                rows.get(_TABLE) or self._row(_TABLE),
                [row for (kind, _), row in rows.items() if kind == "person"],
            )
            for rows in (before, after)
        )
        return table_edits(was, now)

    def _game_edits(self, before: _Rows, after: _Rows) -> dict[str, GameEdit]:
        rounds: dict[str, dict[str, RoundEdit]] = {
            key: {} for kind, key in before if kind == "game"
        }
        for round_id in (key for kind, key in before if kind == "round"):
            was, now = (self._round(rows, round_id) for rows in (before, after))
            if was != now:
                edit = RoundEdit(before=was[0], after=now[0], posted=was[1])
                rounds.setdefault(game_id_of(round_id), {})[round_id] = edit
        edits = {}
        for game_id, its_rounds in rounds.items():
            old, new = (without_rounds(self._game(rows, game_id)) for rows in (before, after))
            if old != new:
                edits[game_id] = GameEdit(old, new, its_rounds)
            elif its_rounds:
                edits[game_id] = GameEdit(rounds=its_rounds)
        return edits

    def _game(self, edited: _Rows, game_id: str) -> GameRow:
        row: GameRow = edited.get(("game", game_id)) or self._row(("game", game_id))
        return row

    def _round(self, edited: _Rows, round_id: str) -> tuple[Round | None, Verdict | None]:
        row: RoundRow = edited["round", round_id]
        if row.deleted:
            return None, None
        round_ = round_of(row, self._game(edited, game_id_of(round_id)).seats)
        return round_, standing(row.posted, round_)


def _entries(row: RoundRow | None) -> int:
    return len(row.entries) if row and not row.deleted else 0
