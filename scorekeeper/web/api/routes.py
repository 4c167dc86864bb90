"""The HTTP API: scoresheets in, JSON out. docs/interfaces.md describes it."""

from typing import Any

from flask import Blueprint, Response, abort, request, url_for

from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.result import result_json
from scorekeeper.formats.scoresheet import sheet_of
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.formats.scoresheet.writer import write_sheet
from scorekeeper.services import entries
from scorekeeper.services.authors import Author
from scorekeeper.services.current import Current
from scorekeeper.services.importing import store_table, table_for
from scorekeeper.storage.rows import new_id
from scorekeeper.web.http.addresses import origin, table_url
from scorekeeper.web.http.context import current, link, site
from scorekeeper.web.http.pools import Pool, in_pool

blueprint = Blueprint("api", __name__, url_prefix="/api/tables")


@blueprint.post("")
@in_pool(Pool.FILES)
def create() -> tuple[dict[str, str], int]:
    sheet = read_sheet(request.get_data())
    site().host.count_new_table()
    table = store_table(site().store, lambda: table_for(GameFile(sheet), "started"), new_id())
    urls = {
        "play_url": table_url(table, "play"),
        "watch_url": table_url(table, "watch"),
        "api_url": origin() + url_for(".game", token=table.play_token),
    }
    return urls, 201


@blueprint.get("/<token>")
def game() -> tuple[dict[str, Any], dict[str, str]]:
    return _result(current())


@blueprint.get("/<token>/sheet")
def sheet() -> Response:
    _, _, game, names = current()
    return Response(write_sheet(sheet_of(game, names)), mimetype="text/plain")


@blueprint.put("/<token>/rounds/<int:number>")
def put_round(number: int) -> tuple[dict[str, Any], dict[str, str]]:
    author = Author(site().store, link().table_id, if_version=_expected_version(), role="program")
    entries.put_round(author, number, request.get_data())
    return _result(site().games.of(link().table_id))


def _result(now: Current) -> tuple[dict[str, Any], dict[str, str]]:
    version = now.row.version
    return {**result_json(now.game, now.names), "version": version}, {"ETag": f'"{version}"'}


def _expected_version() -> int | None:
    text = request.headers.get("If-Match", "*").strip().removeprefix("W/").strip('"')
    if text == "*":
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 12):
        abort(412, "If-Match must be the table’s version, such as 7.")
    return int(text)
