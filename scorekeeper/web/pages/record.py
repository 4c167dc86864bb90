"""The family record: statistics, and each past game."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.limits import MAX_NOTE
from scorekeeper.rummy.problems import NotFoundError, RefusedError
from scorekeeper.services import statistics
from scorekeeper.services.games import write_note
from scorekeeper.web.http.context import author, reading
from scorekeeper.web.http.links import watchers_too
from scorekeeper.web.live.standings import picture_of
from scorekeeper.web.pages.confirmation import confirmed

blueprint = Blueprint("record", __name__)


@blueprint.get("/record")
@watchers_too
def show() -> str:
    with reading() as ledger:
        games, current = ledger.outcomes(), ledger.current_id
        ended = [game for game in games if game.is_over or game.id != current]
        return render_template(
            "record/show.html",
            games=games[::-1],
            current=current,
            names=ledger.names,
            wins=statistics.wins(ended),
            rivalries=statistics.head_to_head(ended),
            kinds=statistics.kinds(games),
        )


@blueprint.get("/record/<game_id>")
@watchers_too
def game(game_id: str) -> str:
    return _game_page(game_id)


@blueprint.post("/record/<game_id>/note")
def note(game_id: str) -> ResponseReturnValue:
    typed = request.form.get("note", "")
    try:
        write_note(author(), game_id, typed)
    except NotFoundError:
        raise
    except RefusedError as error:
        return _game_page(game_id, typed, str(error)), 422
    return confirmed(".game", game_id=game_id)


def _game_page(game_id: str, typed: str | None = None, message: str = "") -> str:
    with reading() as ledger:
        found = ledger.game(game_id)
        return render_template(
            "record/game.html",
            is_current=game_id == ledger.current_id,
            typed=found.note if typed is None else typed,
            message=message,
            max_note=MAX_NOTE,
            **picture_of(found, ledger.names),
        )
