"""How a game ends, and how the next one starts."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.game.lifecycle import OpenRoundError
from scorekeeper.rummy.limits import MAX_PLAYERS
from scorekeeper.rummy.names import checked_names
from scorekeeper.rummy.problems import RefusedError, UnreadableError
from scorekeeper.rummy.words import folded, tidy
from scorekeeper.services import games
from scorekeeper.web.home.setup import sent_setup_page, setup_page
from scorekeeper.web.http.confirmation import confirmed
from scorekeeper.web.http.context import author, game_and_names, reading
from scorekeeper.web.http.errors import status_of
from scorekeeper.web.http.refusals import refused_on
from scorekeeper.web.rules.form import RulesForm
from scorekeeper.web.rules.own_rule import sent_house_rule

blueprint = Blueprint("games", __name__)


@blueprint.post("/games/<game_id>/stop")
@refused_on("record.game")
def stop(game_id: str) -> ResponseReturnValue:
    is_named = "from-record" in request.form  # Its own page means it, wherever it now is.
    try:
        if "resume" in request.form:
            games.play_on(author(), game_id)
        else:
            games.stop(author(), game_id, drop_open="drop" in request.form, in_play=not is_named)
    except OpenRoundError:
        game, names = game_and_names(game_id)
        return render_template("evening/stop.html", game=game, names=names)
    return confirmed("record.game", game_id=game_id) if is_named else confirmed("scorecard.show")


@blueprint.post("/games/<game_id>/resume")
@refused_on("record.game")
def resume(game_id: str) -> ResponseReturnValue:
    games.resume(author(), game_id)
    return confirmed("scorecard.show")


@blueprint.post("/games/<game_id>/delete")
@refused_on("record.game")
def delete(game_id: str) -> ResponseReturnValue:
    """Leads to the history, where Undo is one tap away."""
    games.delete_game(author(), game_id)
    return redirect(url_for("history.show"), 303)


@blueprint.get("/games/<game_id>/next")
def next_game(game_id: str, error: str = "") -> str:
    game, names = game_and_names(game_id)
    players = [names[person] for person in game.playing]
    if (joins := tidy(request.args.get("joins", ""))) and folded(joins) not in map(folded, players):
        players.append(joins)
    if len(players) > MAX_PLAYERS:
        error = f"A game has at most {MAX_PLAYERS} players. Put {joins} in someone’s place."
    action = url_for(".start_next", game_id=game_id)
    return setup_page(action, players, RulesForm.showing(game.rules), error)


@blueprint.post("/games/<game_id>/next")
def start_next(game_id: str) -> ResponseReturnValue:
    try:
        names = checked_names(request.form.getlist("name"))
        rules = RulesForm.sent(request.form).rules()
        games.start_game(author(), game_id, rules, names, sent_house_rule(request.form))
    except RefusedError as error:
        with reading() as ledger:
            action = url_for(".start_next", game_id=ledger.current_id)
        return sent_setup_page(action, str(error)), status_of(error)
    return confirmed("scorecard.show")


@blueprint.post("/games/<game_id>/rematch")
@refused_on("record.game")
def rematch(game_id: str) -> ResponseReturnValue:
    try:
        games.rematch(author(), game_id)
    except UnreadableError as error:  # Someone has left, and the rules need more players.
        return next_game(game_id, str(error)), 422
    return confirmed("scorecard.show")
