"""The scorecard page, its live stream, and what this phone can do next."""

import gzip

from flask import Blueprint, Response, current_app, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.web.http import memory
from scorekeeper.web.http.addresses import table_url
from scorekeeper.web.http.context import current, link, seat
from scorekeeper.web.http.links import watchers_too
from scorekeeper.web.live.feed import STREAM_HEADER, feed_of

blueprint = Blueprint("scorecard", __name__)


@blueprint.get("")
@watchers_too
def show() -> Response:
    table_id, version, can_play = link()
    known = memory.recall(table_id)
    if can_play or known.role != "play":
        memory.remember(table_id, role=g.role, token=g.token)
    feed, is_packed = feed_of(current_app), request.accept_encodings["gzip"] > 0

    def render() -> bytes:
        shared, own = feed.scorecard(table_id, version), _controls() if can_play else {}
        page = render_template("scorecard/show.html", shared=shared, **own).encode()
        return gzip.compress(page, 6) if is_packed else page  # Kept so, and not packed each time.

    # Nothing else may show on this page. Phones that share it share its operation ids too.
    key = (g.token, version, known.seat if can_play else "", request.host_url, is_packed)
    headers = {"Content-Encoding": "gzip"} if is_packed else {}
    return Response(feed.page(key, render), headers=headers)


@blueprint.get("/controls")
def controls() -> str:
    return render_template("scorecard/_controls.html", **_controls())


@blueprint.get("/events")
@watchers_too
def events() -> Response:
    """One snapshot. Our server then holds the stream open; under any other, browsers reconnect."""
    table_id, version, _ = link()
    shared = feed_of(current_app).scorecard(table_id, version)
    headers = {STREAM_HEADER: f"{table_id} {shared.version}", "X-Accel-Buffering": "no"}
    return Response(b"retry: 1000\n" + shared.event, mimetype="text/event-stream", headers=headers)


@blueprint.post("/seat")
def take_seat() -> ResponseReturnValue:
    person = request.form.get("person", "")
    chosen = person if person in current().names else ""
    memory.remember(link().table_id, role="play", token=g.token, seat=chosen)
    return to_scorecard()


def to_scorecard() -> ResponseReturnValue:
    return redirect(url_for("scorecard.show"), 303)


def _controls() -> dict[str, object]:
    row, _, game, names = current()
    me = seat() if seat() in game.seats else ""
    return {"game": game, "names": names, "me": me, "play_url": table_url(row, "play")}
