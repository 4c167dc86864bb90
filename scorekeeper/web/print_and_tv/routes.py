"""The table on a big screen and on paper."""

from urllib.parse import urlsplit

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.web.http.addresses import origin, table_path, table_url
from scorekeeper.web.http.context import current, game_and_names, link, site
from scorekeeper.web.http.links import watchers_too
from scorekeeper.web.live.standings import live_scorecard_values, scorecard_values

blueprint = Blueprint("print_and_tv", __name__)


@blueprint.get("/big-screen")
@watchers_too
def big_screen() -> ResponseReturnValue:
    row, table, _, _ = now = current()
    if link().can_play:  # The whole room can read the address bar.
        return redirect(url_for(".big_screen", role="watch", token=row.watch_token))
    return render_template(
        "print_and_tv/big_screen.html",
        watch_url=table_url(row, "watch"),
        ruling=table.fresh_ruling(row.version),
        **live_scorecard_values(site().store, now),
    )


@blueprint.get("/games/<game_id>/print")
@watchers_too
def scorecard(game_id: str) -> str:
    return render_template(
        "print_and_tv/scorecard.html", **scorecard_values(*game_and_names(game_id))
    )


@blueprint.get("/card")
def card() -> str:
    row, by_name = current().row, _origin_by_name()
    lasting_url = by_name and by_name + table_path(row, "play")
    return render_template(
        "print_and_tv/card.html", url=table_url(row, "play"), lasting_url=lasting_url
    )


def _origin_by_name() -> str | None:
    usual = urlsplit(origin())
    if site().settings.public_url or (name := site().host.local_name()) in (None, usual.hostname):
        return None
    return f"http://{name}:{usual.port}" if usual.port else f"http://{name}"
