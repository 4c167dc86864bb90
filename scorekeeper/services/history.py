"""Who changed what, and taking a change back."""

from dataclasses import replace
from typing import NamedTuple

from scorekeeper.rummy.game.changes import Action, Change, Edits
from scorekeeper.rummy.game.rounds import Judge
from scorekeeper.rummy.game.undo import (
    action_of_undoing,
    as_if_scored,
    reverted,
    takes_away,
    undone,
)
from scorekeeper.rummy.problems import NotFoundError, RefusedError, require
from scorekeeper.rummy.scoring import judge_of_many
from scorekeeper.services.authors import Author
from scorekeeper.services.ledger import Ledger
from scorekeeper.services.people import check_never_met
from scorekeeper.services.store import fingerprint

PAGE = 50


class Listed(NamedTuple):
    change: Change
    undone: Change | None  # the one that it names, if it is an undo
    can_undo: bool


def page(ledger: Ledger, before_version: int) -> list[Listed]:
    """Newest first."""
    changes = ledger.changes_before(before_version, PAGE)
    return [Listed(it, ledger.undone_by(it), _can_undo(ledger, it)) for it in changes]


def undo(author: Author, version: int) -> None:
    """A new change that puts back what an earlier one replaced."""

    def work(ledger: Ledger) -> Action:
        for change in ledger.history(version, version):
            require(change.edits != Edits(), "That cannot be undone.")
            _take_back(ledger, change.edits, judge_of_many())
            return action_of_undoing(change)
        raise NotFoundError("There is no such change.")

    author.change(work)


def recall(author: Author) -> None:
    """Undoes what the author's operation did, or stops it if it has yet to arrive."""
    author.withdraw()
    with author.store.reading(author.table_id) as ledger:
        change = ledger.made_by(author.operation)
    if change:
        undo(replace(author, operation=fingerprint([author.operation, "recall"])), change.version)


def _can_undo(ledger: Ledger, change: Change) -> bool:
    """Found by trying it. No card needs scoring for that."""
    trial = ledger.trial()
    try:
        _take_back(trial, change.edits, as_if_scored)
    except RefusedError:
        return False
    return trial.edits() != Edits()


def _take_back(ledger: Ledger, edits: Edits, judge: Judge) -> None:
    try:
        table = reverted(ledger.table, edits.before, edits.after)
        for person in table.merged.keys() - ledger.table.merged.keys():
            check_never_met(ledger, person, table.who(person))
        ledger.put_table(table)
        for game_id in ledger.slots(edits.removed):
            ledger.set_deleted(game_id, deleted=False)
        for game_id, edit in edits.games.items():
            ledger.put(undone(ledger.game(game_id), edit, judge))
        for game_id, slot in ledger.slots(edits.added).items():
            if not slot.deleted and takes_away(game_id, slot.entries, edits):
                ledger.set_deleted(game_id, deleted=True)
        if edits.swapped:
            require(ledger.current_id == edits.swapped[1], "Another game is being played.")
            ledger.resume(edits.swapped[0])
        require(not edits.added or ledger.current_id, "It would leave the table without a game.")
    except RefusedError as error:
        raise RefusedError(f"That cannot be undone now. {error}") from None
