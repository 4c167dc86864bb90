"""Play and watch links. The link is the permission, and this is the one place that checks it."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask, abort, current_app, g, request

from scorekeeper.services.tables import follow_link
from scorekeeper.web.http.context import site

PREFIX = "/<any(play, watch):role>/<token>"
View = TypeVar("View", bound=Callable[..., Any])
_FOR_WATCHERS: set[Callable[..., Any]] = set()


def watchers_too(view: View) -> View:
    """Views are for players only unless marked, so that forgetting the mark leaks nothing."""
    _FOR_WATCHERS.add(view)
    return view


def install(app: Flask) -> None:
    app.url_value_preprocessor(_take_link)
    app.before_request(_check_link)
    app.url_defaults(_same_link)


def _take_link(_: str | None, values: dict[str, Any] | None) -> None:
    if values and "token" in values:
        g.role, g.token = values.pop("role", "play"), values.pop("token")


def _check_link() -> None:
    if "token" not in g:
        return
    followed = follow_link(site().store, g.role, g.token)
    if not followed:
        abort(404, "This link leads to no table. It may have been replaced; ask for the new one.")
    g.link = followed
    if (
        not followed.can_play
        and current_app.view_functions[str(request.endpoint)] not in _FOR_WATCHERS
    ):
        abort(403, "This link is for watching only. Ask a player for the play link.")


def _same_link(endpoint: str, values: dict[str, Any]) -> None:
    if "token" not in values and current_app.url_map.is_endpoint_expecting(endpoint, "role"):
        values.update(role=g.role, token=g.token)
