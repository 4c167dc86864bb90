"""The HTTP API: scoresheets in, JSON out. docs/interfaces.md describes it."""

from typing import Any

from flask import Blueprint, Response, abort, request, url_for

from scorekeeper.formats.result import report_json
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.formats.scoresheet.writer import write_sheet
from scorekeeper.services import entries, tables
from scorekeeper.services.store import Author
from scorekeeper.services.views import GameView
from scorekeeper.web.http.addresses import origin, table_url
from scorekeeper.web.http.context import link, reading, site
from scorekeeper.web.http.limits import count_new_table

blueprint = Blueprint("api", __name__, url_prefix="/api/tables")


@blueprint.post("")
def create() -> tuple[dict[str, str], int]:
    sheet = read_sheet(request.get_data())
    count_new_table()
    table = tables.create_table(site().store, sheet)
    urls = {
        "play_url": table_url(table, "play"),
        "watch_url": table_url(table, "watch"),
        "api_url": origin() + url_for(".game", token=table.play_token),
    }
    return urls, 201


@blueprint.get("/<token>")
def game() -> tuple[dict[str, Any], dict[str, str]]:
    with reading() as table:
        return _result(table.game(), table.row.version)


@blueprint.get("/<token>/sheet")
def sheet() -> Response:
    with reading() as table:
        return Response(write_sheet(table.game().sheet()), mimetype="text/plain")


@blueprint.put("/<token>/rounds/<int:number>")
def put_round(number: int) -> tuple[dict[str, Any], dict[str, str]]:
    author = Author(site().store, link().table_id, if_version=_expected_version(), via="A program")
    entries.put_round(author, number, request.get_data())
    now = site().games.of(link().table_id)
    return _result(now.game, now.table.version)


def _result(game: GameView, version: int) -> tuple[dict[str, Any], dict[str, str]]:
    return {**report_json(game.report), "version": version}, {"ETag": f'"{version}"'}


def _expected_version() -> int | None:
    text = request.headers.get("If-Match", "*").strip().removeprefix("W/").strip('"')
    if text == "*":
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 12):
        abort(412, "If-Match must be the table’s version, such as 7.")
    return int(text)
