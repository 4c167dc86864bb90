"""The table's links, as QR codes and as text."""

from flask import Blueprint, render_template

from scorekeeper.web.http.addresses import table_url
from scorekeeper.web.http.context import current, link
from scorekeeper.web.http.links import watchers_too

blueprint = Blueprint("share", __name__)


@blueprint.get("/share")
@watchers_too
def show() -> str:
    roles = ("play", "watch") if link().can_play else ("watch",)
    return render_template("share/show.html", urls={r: table_url(current().row, r) for r in roles})
