"""Downloads: one game, or the whole table."""

import io
import re
from collections.abc import Sequence
from datetime import datetime

from flask import Blueprint, Response, send_file

from scorekeeper.services.transfer.game_files import export_game
from scorekeeper.services.transfer.table_writer import export_table
from scorekeeper.storage.rows import now
from scorekeeper.web.http.context import link, reading, site
from scorekeeper.web.http.links import watchers_too

blueprint = Blueprint("exports", __name__)
_TYPES = {"txt": "text/plain", "csv": "text/csv", "json": "application/json"}
_LONGEST_NAMES = 50  # At four bytes a letter, this still fits a file system's 255.


@blueprint.get("/games/<game_id>/export.<any(txt, csv, json):kind>")
@watchers_too
def game(game_id: str, kind: str) -> Response:
    with reading() as found:
        view = found.game(game_id)
    return _download(export_game(view, kind), view.players, view.row.started_at, kind)


@blueprint.get("/export")
def table() -> Response:
    with reading() as found:
        players = found.game().players
    return _download(export_table(site().store, link().table_id), players, now(), "scorekeeper")


def _download(data: bytes, players: Sequence[str], day: datetime, ending: str) -> Response:
    names = "-".join(re.findall(r"\w+", " ".join(players)))[:_LONGEST_NAMES]
    name = f"rummy-{day:%Y-%m-%d}-{names}".rstrip("-")
    kind = _TYPES.get(ending, "application/octet-stream")
    response = send_file(io.BytesIO(data), kind, True, f"{name}.{ending}")
    response.headers["Cache-Control"] = "no-store"  # Else it is kept as long as a static file.
    response.headers.remove("Expires")
    return response
