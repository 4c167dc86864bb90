"""What every view needs: the site, and the table that the request's link leads to."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from flask import current_app, g, request

from scorekeeper.config import Settings
from scorekeeper.services.store import Author, Store
from scorekeeper.services.table import Table
from scorekeeper.services.tables import Link
from scorekeeper.services.views import fingerprint
from scorekeeper.storage.rows import new_id
from scorekeeper.web.http import memory
from scorekeeper.web.http.current import Current, CurrentGames


@dataclass(frozen=True)
class Site:
    settings: Settings
    store: Store
    games: CurrentGames


def site() -> Site:
    running: Site = current_app.extensions["site"]
    return running


def link() -> Link:
    followed: Link = g.link
    return followed


def seat() -> str:
    """The person whose phone this is, if they have said."""
    return memory.recall(link().table_id).seat if link().can_play else ""


def reading() -> AbstractContextManager[Table]:
    return site().store.reading(link().table_id)


def current() -> Current:
    """The table as it was when the request came. Unlike `reading`, this is shared."""
    return site().games.of(link().table_id, link().version)


def author() -> Author:
    # The form is part of the operation: one that is changed and sent again is a new save.
    sent = sorted(request.form.items(multi=True))
    operation = fingerprint(sent) if "op" in request.form else new_id()
    return Author(site().store, link().table_id, seat(), operation)
