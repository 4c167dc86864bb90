"""Who changed what, and taking a change back."""

from typing import NamedTuple

from sqlmodel import col, select

from scorekeeper.rummy.scoring import score_round
from scorekeeper.rummy.words import folded
from scorekeeper.services.errors import NotFoundError, RefusedError
from scorekeeper.services.settling import settle
from scorekeeper.services.store import Author
from scorekeeper.services.table import Row, Table
from scorekeeper.storage.columns import dump_verdict
from scorekeeper.storage.rows import ChangeRow, GameRow, Json, RoundRow

PAGE = 50


class Change(NamedTuple):
    row: ChangeRow
    can_undo: bool


def changes(table: Table, before_version: int) -> list[Change]:
    """One page, newest first."""
    query = (
        select(ChangeRow)
        .where(ChangeRow.table_id == table.row.id, ChangeRow.version < before_version)
        .order_by(col(ChangeRow.version).desc())
        .limit(PAGE)
    )
    return [Change(row, _can_undo(table, row)) for row in table.session.exec(query).all()]


def undo(author: Author, version: int) -> None:
    """A new change that puts back what an earlier one replaced."""

    def work(table: Table) -> str:
        change = table.session.get(ChangeRow, (table.row.id, version))
        if not change:
            raise NotFoundError("There is no such change.")
        if change.edits and all(_reads_as(table, edit, "before") for edit in change.edits):
            return ""  # Undone already, as by a double tap.
        if not _can_undo(table, change):
            raise RefusedError("That has been changed again since, so it cannot be undone alone.")
        for edit in change.edits:
            for column, value in edit["before"].items():
                setattr(_target(table, edit), column, value)
        for edit in change.edits:
            if isinstance(row := _target(table, edit), RoundRow) and not row.deleted:
                restored = "posted" in edit["before"] and _is_all_undone(table, edit, version)
                _judge_again(table, row, keep_posted=restored)
        if change.summary.startswith("Undid: "):
            return change.summary.replace("Undid", "Redid", 1)
        return f"Undid: {change.summary.removeprefix('Redid: ')}"

    author.change(work)


def _is_all_undone(table: Table, edit: Json, version: int) -> bool:
    """Whether the whole row is as it was. If, say, its rules are not, its old scores are wrong."""
    later = (
        select(ChangeRow)
        .where(ChangeRow.table_id == table.row.id, ChangeRow.version >= version)
        .order_by(col(ChangeRow.version).desc())
    )
    before: Json = {}
    for change in table.session.exec(later):
        for each in change.edits:
            if each["id"] == edit["id"]:
                before |= each["before"]
    return _reads_as(table, {**edit, "before": before}, "before")


def _judge_again(table: Table, row: RoundRow, *, keep_posted: bool) -> None:
    if any(game.id == row.game_id and game.deleted for game in table.game_rows):
        return
    view = table.round(row.id)
    if keep_posted:
        verdict = score_round(view.round)
        row.report = dump_verdict(verdict, view.ids)
        if row.posted or not verdict.scores:
            return
    settle(view, view.round)


def _can_undo(table: Table, change: ChangeRow) -> bool:
    edits = change.edits
    return bool(edits) and all(
        _is_untouched(table, e) and not _would_clash(table, e, edits) for e in edits
    )


def _would_clash(table: Table, edit: Json, edits: list[Json]) -> bool:
    """Whether an old name has been taken since, or a player to be unseated has played since."""
    before = edit["before"]
    if edit["kind"] == "person" and "name" in before:
        others = (person.name for person in table.people.values() if person.id != edit["id"])
        return folded(before["name"]) in map(folded, others)
    if edit["kind"] != "game" or "seats" not in before:
        return False
    undone = {each["id"]: each["before"] for each in edits}
    unseated = set(edit["after"]["seats"]) - set(before["seats"])
    for row in table.round_rows(edit["id"]):
        columns = row.model_dump() | undone.get(row.id, {})
        involved = {
            *columns["seats"],
            *columns["entries"],
            *columns["adjustments"],
            *columns["away"],
        }
        if unseated & {*involved, columns["dealer"], columns["out"]}:
            return True
    return False


def _is_untouched(table: Table, edit: Json) -> bool:
    if not _reads_as(table, edit, "after"):
        return False
    row = _target(table, edit)
    # A game that has been played since is deleted on purpose, not by undoing its start.
    if isinstance(row, GameRow) and edit["before"].get("deleted"):
        return all(each.deleted or not each.entries for each in table.round_rows(row.id))
    return True


def _reads_as(table: Table, edit: Json, when: str) -> bool:
    row = _target(table, edit)
    return all(getattr(row, column) == value for column, value in edit[when].items())


def _target(table: Table, edit: Json) -> Row:
    rows: list[Row] = [table.row, *table.people.values(), *table.game_rows]
    if edit["kind"] == "round":
        rows = [*table.round_rows(edit["id"].partition("-")[0])]
    return next(row for row in rows if row.id == edit["id"])
