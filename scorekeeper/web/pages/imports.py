"""Importing a file. The preview carries the file in its form, so nothing is stored before a yes."""

import base64

from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.formats.spreadsheet.grid import Grid
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import compose
from scorekeeper.rummy.rules.presets import GAMES
from scorekeeper.services.errors import RefusedError
from scorekeeper.services.transfer import importing
from scorekeeper.services.transfer.game_files import Game
from scorekeeper.services.transfer.table_reader import WholeTable
from scorekeeper.services.views import GameView
from scorekeeper.web.http.context import author, reading, site
from scorekeeper.web.http.limits import count_new_table
from scorekeeper.web.http.links import PREFIX
from scorekeeper.web.pages.home import as_host
from scorekeeper.web.pages.scorecard import to_scorecard

blueprint = Blueprint("imports", __name__)
_ROOM_FOR_FIELDS = 5000


@blueprint.route("/import", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    return _step()


@blueprint.route(f"{PREFIX}/import", methods=["GET", "POST"])
def into_table() -> ResponseReturnValue:
    return _step()


def _step() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("imports/choose.html", causes=[])
    try:
        data = _sent_file()
        found = importing.read_file(data)
    except (UnreadableError, RefusedError) as error:
        return render_template("imports/choose.html", causes=_causes(error)), 422
    if "confirm" not in request.form:
        return _preview(found, data, [])
    if isinstance(found, WholeTable):
        count_new_table()
        return as_host(importing.store_table(site().store, found))
    if isinstance(found, Grid):
        try:
            found = importing.game_from(found, _chosen_rules(), request.form.get("meaning", ""))
        except (UnreadableError, RefusedError) as error:
            return _preview(found, data, _causes(error)), 422
    if "link" not in g:
        count_new_table()
        return as_host(importing.as_new_table(site().store, found))
    importing.as_next_game(author(), found)
    return to_scorecard()


def _sent_file() -> bytes:
    if "file" in request.files:
        return request.files["file"].stream.read()
    try:
        return base64.urlsafe_b64decode(request.form.get("carried", ""))
    except ValueError:
        raise RefusedError("The file did not arrive whole. Choose it again.") from None


def _chosen_rules() -> Rules:
    return compose(name) if (name := request.form.get("game")) else _table_rules() or Rules()


def _current_game() -> GameView | None:
    if "link" not in g:
        return None
    with reading() as table:
        return table.game()


def _table_rules() -> Rules | None:
    game = _current_game()
    return game.rules if game else None


def _preview(found: Game | Grid | WholeTable, data: bytes, causes: list[str]) -> str:
    carried = base64.urlsafe_b64encode(data).decode()
    fits = len(carried) + _ROOM_FOR_FIELDS <= (request.max_content_length or 0)
    shared: dict[str, object] = {"carried": carried if fits else "", "causes": causes}
    current = _current_game()
    is_under_way = bool(current and current.rounds and not current.is_over)
    shared["unfinished"] = is_under_way and not isinstance(found, WholeTable)
    if isinstance(found, WholeTable):
        return render_template("imports/table.html", whole=found, **shared)
    if isinstance(found, Grid):
        own = current.rules if current else None
        return render_template("imports/grid.html", grid=found, games=GAMES, own=own, **shared)
    return render_template(
        "imports/game.html", game=found, report=importing.scored(found), **shared
    )


def _causes(error: UnreadableError | RefusedError) -> list[str]:
    if isinstance(error, RefusedError):
        return [str(error)]
    return [f"Line {p.line}: {p.message}" if p.line else p.message for p in error.problems]
