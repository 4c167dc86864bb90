"""How a game ends, and how the next one starts."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.game.lifecycle import OpenRoundError
from scorekeeper.rummy.names import checked_names
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.services import games
from scorekeeper.services.authors import StaleError
from scorekeeper.web.home.setup import sent_setup_page, setup_page
from scorekeeper.web.http.confirmation import confirmed
from scorekeeper.web.http.context import author, game_and_names, reading
from scorekeeper.web.http.errors import status_of
from scorekeeper.web.rules.form import RulesForm

blueprint = Blueprint("games", __name__)


@blueprint.post("/games/<game_id>/stop")
def stop(game_id: str) -> ResponseReturnValue:
    try:
        if "resume" in request.form:
            games.play_on(author(), game_id)
        else:
            games.stop(author(), game_id, drop_open="drop" in request.form)
    except OpenRoundError:
        game, names = game_and_names(game_id)
        return render_template("evening/stop.html", game=game, names=names)
    return confirmed("scorecard.show")


@blueprint.post("/games/<game_id>/delete")
def delete(game_id: str) -> ResponseReturnValue:
    """Leads to the history, where Undo is one tap away."""
    games.delete_game(author(), game_id)
    return redirect(url_for("history.show"), 303)


@blueprint.get("/games/<game_id>/next")
def next_game(game_id: str, error: str = "") -> str:
    game, names = game_and_names(game_id)
    players, action = (
        [names[person] for person in game.playing],
        url_for(".start_next", game_id=game_id),
    )
    return setup_page(action, players, RulesForm.showing(game.rules), error)


@blueprint.post("/games/<game_id>/next")
def start_next(game_id: str) -> ResponseReturnValue:
    try:
        names = checked_names(request.form.getlist("name"))
        games.start_game(author(), game_id, RulesForm.sent(request.form).rules(), names)
    except (UnreadableError, StaleError) as error:
        with reading() as ledger:
            action = url_for(".start_next", game_id=ledger.current_id)
        return sent_setup_page(action, str(error)), status_of(error)
    return confirmed("scorecard.show")


@blueprint.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    try:
        games.rematch(author(), game_id)
    except UnreadableError as error:  # Someone has left, and the rules need more players.
        return next_game(game_id, str(error)), 422
    return confirmed("scorecard.show")
