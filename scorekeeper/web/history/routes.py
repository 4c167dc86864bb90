"""Who changed what, with undo."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.services import history
from scorekeeper.web.http.confirmation import confirmed
from scorekeeper.web.http.context import author, current, reading
from scorekeeper.web.http.links import watchers_too
from scorekeeper.web.http.pools import Pool, in_pool
from scorekeeper.web.http.refusals import refused_on

blueprint = Blueprint("history", __name__)


@blueprint.get("/history")
@watchers_too
def show() -> str:
    current()  # Its rules name the cards.
    with reading() as ledger:
        end = ledger.row.version + 1
        before = max(0, min(request.args.get("before", end, type=int), end))
        changes = history.page(ledger, before)
        return render_template("history/show.html", changes=changes, names=ledger.names)


@blueprint.post("/history/<int(max=1000000000):version>/undo")
@in_pool(Pool.SEARCHES)
@refused_on("history.show")
def undo(version: int) -> ResponseReturnValue:
    """From a confirmation, which any page may show, it leads to the scorecard."""
    history.undo(author(), version)
    if "confirmation" in request.form:
        return confirmed("scorecard.show")
    return redirect(url_for(".show"), 303)


@blueprint.post("/rounds/<round_id>/recall")
def recall(round_id: str) -> dict[str, str]:
    """Takes the very fields of a save that its phone has discarded, not knowing if it arrived."""
    history.recall(author())
    return {}
