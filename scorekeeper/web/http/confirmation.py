"""The short confirmation, with Undo, that follows a change."""

from typing import Any

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.game.changes import Edits
from scorekeeper.web.http.context import current, link, operation, reading
from scorekeeper.web.http.sent import Confirmation
from scorekeeper.wording.history import confirmation as worded

ARGUMENT = "did"


def confirmed(endpoint: str, **values: Any) -> ResponseReturnValue:
    """Leads to a page that says what this request did."""
    values[ARGUMENT] = operation()
    return redirect(url_for(endpoint, **values), 303)


def confirmation_of(done: str) -> Confirmation | None:
    """Nothing, if that operation changed nothing."""
    with reading() as ledger:
        if not (change := ledger.made_by(done)):
            return None
        names, undone = ledger.names, ledger.undone_by(change)
    text = worded(
        change, names, undone, lambda round_id: current(change.version).game.find(round_id)
    )
    if change.edits == Edits():  # There is nothing to undo.
        return Confirmation(text=text, label="", address="")
    label = "Redo" if change.action.kind == "undid" else "Undo"
    return Confirmation(
        text=text, label=label, address=url_for("history.undo", version=change.version)
    )


def asked_confirmation() -> Confirmation | None:
    done = request.args.get(ARGUMENT, "")
    return confirmation_of(done) if done.isalnum() and link().can_play else None
