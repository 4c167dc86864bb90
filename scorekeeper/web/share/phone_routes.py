"""Share, on a phone, which no other phone can reach. static/sharing/ does the sending."""

from flask import Blueprint, render_template, request

from scorekeeper.web.http.context import current
from scorekeeper.web.http.sent import Summary
from scorekeeper.web.http.templating import qr_svg
from scorekeeper.web.share.summary import summary_of

blueprint = Blueprint("share", __name__)


@blueprint.get("/share")
def show() -> str:
    return render_template("share/phone.html")


@blueprint.get("/share/summary")
def summary() -> Summary:
    now = current()
    return summary_of(now.game, now.names)


@blueprint.post("/share/code")
def code() -> str:
    return qr_svg(request.get_data(as_text=True))
