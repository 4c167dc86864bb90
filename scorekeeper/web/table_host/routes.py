"""Replacing a leaked link and deleting the table, which only its host may do."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.services import hosting
from scorekeeper.web.http import cookies
from scorekeeper.web.http.confirmation import confirmed
from scorekeeper.web.http.context import author, current, is_host, link, reading, site
from scorekeeper.web.http.errors import refused
from scorekeeper.web.http.links import DeadLinkError, ReplacedLinkError
from scorekeeper.web.http.refusals import refused_on

blueprint = Blueprint("table_host", __name__)
_NOT_THE_HOST = (
    "Only the host can do that: the browser that made this table, "
    "or one that has opened the owner link."
)


@blueprint.before_request
def only_the_host() -> None:
    if not is_host(current().row):
        abort(403, _NOT_THE_HOST)


@blueprint.errorhandler(DeadLinkError)
def already_deleted(error: DeadLinkError) -> ResponseReturnValue:
    """A second tap on Delete leads where the first did."""
    if request.endpoint == "table_host.delete" and not isinstance(error, ReplacedLinkError):
        return redirect(url_for("home.index"), 303)
    return refused(error)


@blueprint.get("/host")
def show() -> str:
    with reading() as ledger:
        return render_template("table_host/show.html", games=ledger.game_count)


@blueprint.get("/host/links")
def ask_to_replace() -> str:
    return render_template("table_host/links.html", is_both=request.args.get("which") == "both")


@blueprint.post("/host/links")
def replace_links() -> ResponseReturnValue:
    hosting.replace_links(author(), play_too=request.form.get("which") == "both")
    with reading() as ledger:
        token = ledger.row.play_token
    cookies.remember(link().table_id, role="play", token=token)
    return confirmed("share.show", role="play", token=token)


@blueprint.post("/host/delete")
@refused_on("table_host.show")
def delete() -> ResponseReturnValue:
    if "sure" not in request.form:
        abort(400, "Tick the box to confirm. Nothing was deleted.")
    hosting.delete_table(site().store, link().table_id)
    return redirect(url_for("home.index"), 303)
