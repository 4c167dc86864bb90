"""Turns an untrusted table file into the rows of a new table, with ids and links of its own."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from scorekeeper.rummy.limits import MAX_ROUNDS
from scorekeeper.services.transfer.coherence import Rows, check_game, check_round, keep_safe_undos
from scorekeeper.services.transfer.column_shapes import PROSE, VERSION, column_shapes
from scorekeeper.services.transfer.shapes import (
    Shape,
    moment,
    number,
    one_of,
    record,
    require,
    several,
    text,
    within,
)
from scorekeeper.services.views import GameView
from scorekeeper.storage.rows import ChangeRow, GameRow, Json, PersonRow, RoundRow, TableRow, new_id

MAX_PEOPLE = 1000
MAX_GAMES = 5000
MAX_CHANGES = 200_000
_ID = text(60)
_MODES = ("keypad", "text", "sums", "totals")

Columns = dict[str, dict[str, Shape]]


@dataclass(frozen=True)
class WholeTable:
    """Not stored yet."""

    row: TableRow
    people: dict[str, PersonRow]
    games: list[GameView]  # deleted ones too
    history: list[ChangeRow]


def read_table(document: Json) -> WholeTable:
    listed = record({"people": several(record({"id": _ID}), MAX_PEOPLE)})(document)["people"]
    person_ids = {person["id"]: new_id() for person in listed}
    columns = column_shapes(person_ids)
    found = record(_contents(columns))(document)
    people, games, history = (found.pop(part) for part in ("people", "games", "history"))
    require(len(person_ids) == len(people), "two people have the same id")
    require(not all(game["deleted"] for game in games), "it has no game")
    require(
        all(a["version"] < b["version"] for a, b in pairwise(history)), "history is in disorder"
    )

    table = TableRow(**found, version=history[-1]["version"] if history else 1)
    ids = {("table", ""): table.id} | {("person", old): new for old, new in person_ids.items()}
    rows: Rows = {table.id: found}
    for person in people:
        rows[person_ids[person.pop("id")]] = person
    persons = {
        new: PersonRow(id=new, table_id=table.id, **rows[new]) for new in person_ids.values()
    }
    views = []
    for place, game in enumerate(games, 1):
        with within(f"games › {place}"):
            row = GameRow(table_id=table.id, number=place, **_without(game, "id", "rounds"))
            views.append(GameView(row, _take_game(game, row.id, ids, rows), persons))
    for place, change in enumerate(history, 1):
        with within(f"history › {place}"):
            change["edits"] = [_edit(edit, ids, columns) for edit in change["edits"]]
    keep_safe_undos(history, rows, [view.row.id for view in views])
    changes = [ChangeRow(table_id=table.id, operation=new_id(), **change) for change in history]
    return WholeTable(table, persons, views, changes)


def _contents(columns: Columns) -> dict[str, Shape]:
    person = record({"id": _ID, "entry_mode": one_of(_MODES), **columns["person"]})
    serial = number(1, MAX_ROUNDS)
    round_ = record({"serial": serial, "report": columns["round"]["posted"], **columns["round"]})
    rounds = several(round_, MAX_ROUNDS)
    game = record({"id": _ID, "started_at": moment, "rounds": rounds, **columns["game"]})
    edit = record({"kind": one_of(columns), "id": _ID, "before": _as_is, "after": _as_is})
    edits = several(edit, MAX_GAMES)
    change = {
        "version": VERSION,
        "at": moment,
        "actor": text(100),
        "summary": PROSE,
        "edits": edits,
    }
    return {
        "created_at": moment,
        **columns["table"],
        "people": several(person, MAX_PEOPLE),
        "games": several(game, MAX_GAMES),
        "history": several(record(change), MAX_CHANGES),
    }


def _take_game(
    game: Json, game_id: str, ids: dict[tuple[str, str], str], rows: Rows
) -> list[RoundRow]:
    """Checks a game and its rounds, and adds them to `ids` and `rows`."""
    require(("game", game["id"]) not in ids, "two games have the same id")
    check_game(game, rows)
    serials = [round_["serial"] for round_ in game["rounds"]]
    require(serials == sorted(set(serials)), "the rounds are in disorder")
    ids["game", game["id"]], rows[game_id] = game_id, game
    taken = []
    for place, round_ in enumerate(game["rounds"], 1):
        with within(f"rounds › {place}"):
            check_round(round_, rows)
            require(round_["report"] or not round_["posted"], "the report is missing")
        row = RoundRow(id=f"{game_id}-{round_['serial']}", game_id=game_id, **round_)
        ids["round", f"{game['id']}-{row.serial}"], rows[row.id] = row.id, round_
        taken.append(row)
    return taken


def _edit(edit: Json, ids: dict[tuple[str, str], str], columns: Columns) -> Json:
    target = ids.get((edit["kind"], edit["id"]))
    require(target, "it changes something that is not in the file")
    values = record(columns[edit["kind"]], partial=True)
    sides: Json = record({"before": values, "after": values})(edit)
    require(sides["before"].keys() == sides["after"].keys(), "before and after do not match")
    return {"kind": edit["kind"], "id": target, **sides}


def _as_is(value: Any) -> Any:
    return value


def _without(values: Json, *names: str) -> Json:
    return {name: value for name, value in values.items() if name not in names}
