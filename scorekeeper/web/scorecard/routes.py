"""The scorecard page, its live stream, and what this phone can do next."""

import gzip

from flask import Blueprint, Response, current_app, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.http import http_date

from scorekeeper.web.http import confirmation, cookies
from scorekeeper.web.http.context import EVERYONE, current, link
from scorekeeper.web.http.errors import wants_json
from scorekeeper.web.http.links import watchers_too
from scorekeeper.web.live.feed import STREAM_HEADER, feed_of
from scorekeeper.web.rules.sheet import sheet
from scorekeeper.web.scorecard.document import controls_of_phone, document, to_scorecard

COPY_HEADER = "X-Scorekeeper-Copy"
_COPY_SECONDS = 365 * 24 * 3600

blueprint = Blueprint("scorecard", __name__)
blueprint.add_app_template_global(confirmation.asked_confirmation)


@blueprint.get("")
@watchers_too
def show() -> Response:
    """A script may ask for a copy that the browser keeps, to open when the server is gone."""
    table_id, version, can_play = link()
    known = cookies.recall(table_id)
    if can_play or known.role != "play":
        cookies.remember(table_id, role=g.role, token=g.token)
    feed, is_packed = feed_of(current_app), request.accept_encodings["gzip"] > 0

    if confirmation.ARGUMENT in request.args:
        return Response(document())
    is_copy = COPY_HEADER in request.headers

    def render() -> bytes:
        page = (document("offline/copy.html", **sheet()) if is_copy else document()).encode()
        return gzip.compress(page, 6) if is_packed else page  # Kept so, and not packed each time.

    # Nothing else may show on this page. Phones that share it share its operation ids too.
    key = (g.token, version, known.seat if can_play else "", request.host_url, is_packed, is_copy)
    headers = {"Content-Encoding": "gzip"} if is_packed else {}
    if is_copy:
        headers["Cache-Control"] = f"private, max-age={_COPY_SECONDS}"
        headers["Last-Modified"] = http_date()  # The age of its scores.
    return Response(feed.page(key, render), headers=headers)


@blueprint.get("/controls")
def controls() -> str:
    return render_template("scorecard/_controls.html", **controls_of_phone())


@blueprint.get("/events")
@watchers_too
def events() -> Response:
    """One snapshot. Our server then holds the stream open; under any other, browsers reconnect."""
    table_id, version, can_play = link()
    shared = feed_of(current_app).scorecard(table_id, version)
    if wants_json():  # The phone app, which holds no stream open.
        return jsonify(shared.for_phone() if can_play else {**shared.for_phone(), "facts": None})
    headers = {STREAM_HEADER: f"{table_id} {shared.version} {g.role}", "X-Accel-Buffering": "no"}
    events = b"retry: 1000\n" + shared.events(can_play=can_play)
    return Response(events, mimetype="text/event-stream", headers=headers)


@blueprint.post("/seat")
def take_seat() -> ResponseReturnValue:
    person = request.form.get("person", "")
    chosen = person if person in current().names else EVERYONE
    cookies.remember(link().table_id, role="play", token=g.token, seat=chosen)
    return to_scorecard()
