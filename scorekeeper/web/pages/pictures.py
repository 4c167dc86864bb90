"""The table on a big screen and on paper."""

from urllib.parse import urlsplit

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.services.rulings import fresh_ruling
from scorekeeper.web.http.addresses import origin, table_path, table_url
from scorekeeper.web.http.context import link, reading, site
from scorekeeper.web.http.links import watchers_too
from scorekeeper.web.http.local_name import local_name
from scorekeeper.web.live.standings import picture_of

blueprint = Blueprint("pictures", __name__)


@blueprint.get("/big-screen")
@watchers_too
def big_screen() -> ResponseReturnValue:
    with reading() as table:
        if link().can_play:  # The whole room can read the address bar.
            return redirect(url_for(".big_screen", role="watch", token=table.row.watch_token))
        return render_template(
            "pictures/big_screen.html",
            watch_url=table_url(table.row, "watch"),
            ruling=fresh_ruling(table),
            **picture_of(table.game()),
        )


@blueprint.get("/games/<game_id>/print")
@watchers_too
def scorecard(game_id: str) -> str:
    with reading() as table:
        return render_template("pictures/scorecard.html", **picture_of(table.game(game_id)))


@blueprint.get("/card")
def card() -> str:
    with reading() as table:
        url, by_name = table_url(table.row, "play"), _origin_by_name()
        return render_template(
            "pictures/card.html",
            url=url,
            lasting_url=by_name and by_name + table_path(table.row, "play"),
        )


def _origin_by_name() -> str | None:
    usual = urlsplit(origin())
    if site().settings.public_url or (name := local_name()) in (None, usual.hostname):
        return None
    return f"http://{name}:{usual.port}" if usual.port else f"http://{name}"
