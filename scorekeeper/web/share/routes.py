"""The table's links, as QR codes and as text."""

from flask import Blueprint, render_template

from scorekeeper.web.http.addresses import reach, table_url
from scorekeeper.web.http.context import current, link
from scorekeeper.web.http.links import watchers_too

blueprint = Blueprint("share", __name__)


@blueprint.get("/share")
@watchers_too
def show() -> str:
    roles = ("play", "watch") if link().can_play else ("watch",)
    urls = {role: table_url(current().row, role) for role in roles}
    return render_template("share/show.html", urls=urls, reach=reach())
