"""The scorecard that everyone at a table shares, rendered once for each version.

It holds no seat, control or secret. Pages add those around it.
"""

from collections.abc import Callable
from typing import NamedTuple

from flask import Flask
from markupsafe import Markup

from scorekeeper.services.store import Store
from scorekeeper.services.views import GameView
from scorekeeper.storage.rows import Json
from scorekeeper.web.http.current import CurrentGames
from scorekeeper.web.http.recent import Recent
from scorekeeper.web.live.standings import picture_of

STREAM_HEADER = "X-Scorekeeper-Stream"


class Scorecard(NamedTuple):
    version: int
    html: Markup
    event: bytes
    links_version: int


class Feed:
    def __init__(self, app: Flask) -> None:
        self.store: Store = app.extensions["site"].store
        self._games: CurrentGames = app.extensions["site"].games
        self.listeners: list[Callable[[str, bytes], None]] = []
        self._templates = app.jinja_env
        self._scorecards: Recent[Scorecard] = Recent(300)
        self.pages: Recent[bytes] = Recent(300)

    def scorecard(self, table_id: str, version: int | None = None) -> Scorecard:
        """The scorecard at this version or a later one; with no version, the latest."""
        known = self._scorecards.get(table_id)
        if known and known.version == version:
            return known
        row, game, ruling = self._games.of(table_id, version)
        html = self.render(game, ruling)
        return self._scorecards.put(
            table_id,
            Scorecard(row.version, html, event(html, version=row.version), row.links_version),
        )

    def render(self, game: GameView, ruling: Json | None = None) -> Markup:
        template = self._templates.get_template("scorecard/_shared.html")
        return Markup(template.render(ruling=ruling, **picture_of(game)))

    def say_entering(self, table_id: str, round_id: str, person: str) -> None:
        """Not stored: pages show it for a few seconds."""
        for listener in self.listeners:
            listener(table_id, event(f"{round_id} {person}", name="entering"))


def event(data: str, *, name: str = "", version: int | None = None) -> bytes:
    head = (f"event: {name}\n" if name else "") + ("" if version is None else f"id: {version}\n")
    return (head + "".join(f"data: {line}\n" for line in data.splitlines()) + "\n").encode()


def install(app: Flask) -> None:
    app.extensions["feed"] = Feed(app)


def feed_of(app: Flask) -> Feed:
    feed: Feed = app.extensions["feed"]
    return feed
