"""Replacing a leaked link and deleting the table, which only its host may do."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.services import hosting
from scorekeeper.storage.rows import TableRow
from scorekeeper.web.http import memory
from scorekeeper.web.http.context import author, link, reading, site

blueprint = Blueprint("host", __name__)
_NOT_THE_HOST = (
    "Only the host can do that: the browser that made this table, "
    "or one that has opened the owner link."
)


def hosts(table: TableRow) -> bool:
    host_key = memory.recall(table.id).host_key
    return hosting.is_host(site().store, table, host_key, memory.owner_key())


@blueprint.before_request
def only_the_host() -> None:
    with reading() as table:
        if not hosts(table.row):
            abort(403, _NOT_THE_HOST)


@blueprint.get("/host")
def show() -> str:
    with reading() as table:
        games = sum(not game.deleted for game in table.game_rows)
    return render_template("host/show.html", games=games)


@blueprint.post("/host/links")
def replace_links() -> ResponseReturnValue:
    hosting.replace_links(author(), play_too=request.form.get("which") == "both")
    with reading() as table:
        token = table.row.play_token
    memory.remember(link().table_id, role="play", token=token)
    return redirect(url_for("share.show", role="play", token=token), 303)


@blueprint.post("/host/delete")
def delete() -> ResponseReturnValue:
    if "sure" not in request.form:
        abort(400, "Tick the box to confirm. Nothing was deleted.")
    hosting.delete_table(site().store, link().table_id)
    return redirect(url_for("home.index"), 303)
