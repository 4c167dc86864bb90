"""Downloads: one game, or the whole table."""

from flask import Blueprint, Response, abort

from scorekeeper.web.links import watchers_too

blueprint = Blueprint("exports", __name__)


@blueprint.get("/games/<game_id>/export.<any(txt, csv, json):kind>")
@watchers_too
def game(game_id: str, kind: str) -> Response:
    abort(501)


@blueprint.get("/export")
def table() -> Response:
    abort(501)
