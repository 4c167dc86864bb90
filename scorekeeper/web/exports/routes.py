"""Downloads: one game, every game's result, or the whole table."""

import io
import re
from datetime import datetime

from flask import Blueprint, Response, send_file

from scorekeeper.formats.game_file import write_game
from scorekeeper.formats.spreadsheet.dates import local_day
from scorekeeper.formats.spreadsheet.writer import write_results
from scorekeeper.formats.table_file.writer import write_table
from scorekeeper.storage.rows import now
from scorekeeper.web.http.context import game_and_names, reading
from scorekeeper.web.http.links import watchers_too
from scorekeeper.web.http.pools import Pool, in_pool

blueprint = Blueprint("exports", __name__)
_TYPES = {"txt": "text/plain", "csv": "text/csv", "json": "application/json"}
_LONGEST_NAMES = 50  # At four bytes a letter, this still fits a file system's 255.


@blueprint.get("/games/<game_id>/export.<any(txt, csv, json):kind>")
@watchers_too
def game(game_id: str, kind: str) -> Response:
    found, names = game_and_names(game_id)
    return _download(
        write_game(found, names, kind), names.listed(found.seats, ""), found.date or now(), kind
    )


@blueprint.get("/games/export.csv")
@watchers_too
@in_pool(Pool.FILES, "GET")
def all_games() -> Response:
    with reading() as ledger:
        return _download(write_results(ledger.outcomes(), ledger.names), "all games", now(), "csv")


@blueprint.get("/export")
@in_pool(Pool.FILES, "GET")
def table() -> Response:
    with reading() as ledger:
        players = ledger.names.listed(ledger.game().seats, "")
        return _download(write_table(ledger.contents()), players, now(), "scorekeeper")


def _download(data: bytes, players: str, day: datetime, ending: str) -> Response:
    names = "-".join(re.findall(r"\w+", players))[:_LONGEST_NAMES]
    name = f"rummy-{local_day(day)}-{names}".rstrip("-")
    kind = _TYPES.get(ending, "application/octet-stream")
    response = send_file(io.BytesIO(data), kind, True, f"{name}.{ending}")
    response.headers["Cache-Control"] = "no-store"  # Else it is kept as long as a static file.
    response.headers.remove("Expires")
    return response
