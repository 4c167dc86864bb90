"""The one document that holds the scorecard and the ways to enter a round."""

from flask import current_app, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.web.http.addresses import table_url
from scorekeeper.web.http.context import EVERYONE, current, link, seat
from scorekeeper.web.live.feed import feed_of
from scorekeeper.web.live.round_facts import round_owed_by, troubled_rounds

COPY_HEADER = "X-Scorekeeper-Copy"
_COPY_SECONDS = 365 * 24 * 3600


def document(template: str = "scorecard/show.html", **more: object) -> str:
    """The scorecard and, for players, the ways to enter a round."""
    table_id, version, can_play = link()
    shared = feed_of(current_app).scorecard(table_id, version)
    controls = controls_of_phone() if can_play else {}
    return render_template(template, shared=shared, **controls, **more)


def to_scorecard() -> ResponseReturnValue:
    """By an address of which the browser has kept no copy."""
    return redirect(url_for("scorecard.show", fresh=""), 303)


def controls_of_phone() -> dict[str, object]:
    row, _, game, names = current()
    return {
        "game": game,
        "names": names,
        "me": seat() if seat() in game.seats else "",
        "is_shared": seat() == EVERYONE,
        "owed": round_owed_by(game, seat()),
        "troubled": troubled_rounds(game),
        "play_url": table_url(row, "play"),
    }
