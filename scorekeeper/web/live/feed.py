"""The scorecard that everyone at a table shares, rendered once for each version.

It holds no seat, control or secret. Pages add those around it. Players' streams send the facts
for entering rounds just before it, as a named event.
"""

import json
import sys
from collections.abc import Callable, Hashable
from threading import Condition, Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from flask import Flask
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from scorekeeper.rummy.cards import card_names
from scorekeeper.services.current import CurrentGames
from scorekeeper.services.store import Store, fingerprint
from scorekeeper.services.tables import version_of
from scorekeeper.web.http import sent
from scorekeeper.web.live.game_facts import game_facts
from scorekeeper.web.live.pad import Pad
from scorekeeper.web.live.standings import live_scorecard_values

STREAM_HEADER = "X-Scorekeeper-Stream"
_BYTES_KEPT = 3_000_000


class Scorecard(NamedTuple):
    version: int
    html: Markup
    event: bytes
    links_version: int
    facts: str  # JSON

    def events(self, *, can_play: bool) -> bytes:
        return event(self.facts, name="facts") + self.event if can_play else self.event

    def for_phone(self) -> sent.Scorecard:
        return {"version": self.version, "html": self.html, "facts": json.loads(self.facts)}


class Feed:
    def __init__(self, app: Flask) -> None:
        self.store: Store = app.extensions["site"].store
        self._games: CurrentGames = app.extensions["site"].games
        self.listeners: list[Callable[[str, bytes], None]] = []
        self._templates = app.jinja_env
        scorecards = LRUCache[Hashable, Scorecard](_BYTES_KEPT, _size)
        self._scorecard = cached(scorecards, condition=Condition())(self._render)
        pages = LRUCache[Hashable, bytes](_BYTES_KEPT, len)
        self.page = cached(pages, lambda key, _: key, Lock())(lambda _, render: render())

    def scorecard(self, table_id: str, version: int | None = None) -> Scorecard:
        """The scorecard at this version or a later one; with no version, the latest."""
        return self._scorecard(table_id, version or version_of(self.store, table_id))

    def say_entering(self, table_id: str, round_id: str, person: str) -> None:
        """Not stored: pages show it for a few seconds."""
        for listener in self.listeners:
            listener(table_id, event(f"{round_id} {person}", name="entering"))

    def _render(self, table_id: str, version: int | None) -> Scorecard:
        row, table, game, _ = now = self._games.of(table_id, version)
        template = self._templates.get_template("scorecard/_shared.html")
        with card_names(game.rules.has_princesses):  # A stream is outside any request.
            html = template.render(
                ruling=table.fresh_ruling(row.version),
                rules_seen=fingerprint([repr(game.rules), table.house_rules, table.house_points]),
                **live_scorecard_values(self.store, now),
            )
            facts = htmlsafe_json_dumps(game_facts(game, table), separators=(",", ":"))
        message = event(html, version=row.version)
        return Scorecard(row.version, Markup(html), message, row.links_version, facts)


def _size(scorecard: Scorecard) -> int:
    return sum(map(sys.getsizeof, scorecard))


def event(data: str, *, name: str = "", version: int | None = None) -> bytes:
    head = (f"event: {name}\n" if name else "") + ("" if version is None else f"id: {version}\n")
    lines = "\ndata: ".join(data.splitlines())
    return f"{head}data: {lines}\n\n".encode()


def install(app: Flask) -> None:
    app.extensions["feed"] = Feed(app)
    app.add_template_global(Pad(app.jinja_env).lines, "pad_lines")


def feed_of(app: Flask) -> Feed:
    feed: Feed = app.extensions["feed"]
    return feed
