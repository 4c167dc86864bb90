"""The "More" page, and what happens on a real evening: people come and go, and games end early."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.limits import MAX_NAME
from scorekeeper.rummy.words import read_number
from scorekeeper.services import games, seating
from scorekeeper.web.http.context import author, link, reading, seat
from scorekeeper.web.http.links import watchers_too
from scorekeeper.web.pages.host import hosts
from scorekeeper.web.pages.scorecard import to_scorecard

blueprint = Blueprint("evening", __name__)


@blueprint.get("/more")
@watchers_too
def more() -> str:
    with reading() as table:
        is_host = link().can_play and hosts(table.row)
        return render_template("evening/more.html", game=table.game(), is_host=is_host)


@blueprint.get("/games/<game_id>/players")
def players(game_id: str) -> str:
    with reading() as table:
        game = table.game(game_id)
    return render_template("evening/players.html", game=game, me=seat(), longest=MAX_NAME)


@blueprint.post("/games/<game_id>/players")
def change_players(game_id: str) -> ResponseReturnValue:
    person, name = request.form.get("person", ""), request.form.get("name", "")
    match action := request.form.get("action"):
        case "rename":
            seating.rename(author(), game_id, person, name)
        case "move":
            seating.move_up(author(), game_id, person)
        case "deal":
            seating.set_dealer(author(), game_id, person)
        case "away" | "back":
            seating.set_away(author(), game_id, person, away=action == "away")
        case "join":
            score = read_number(request.form.get("score", "").strip() or "0")
            seating.join(author(), game_id, name, score)
        case _:
            abort(400, "Choose what to change.")
    return redirect(url_for(".players", game_id=game_id), 303)


@blueprint.post("/games/<game_id>/stop")
def stop(game_id: str) -> ResponseReturnValue:
    games.set_stopped(author(), game_id, stopped="resume" not in request.form)
    return to_scorecard()


@blueprint.post("/games/<game_id>/delete")
def delete_game(game_id: str) -> ResponseReturnValue:
    """Leads to the history, where Undo is one tap away."""
    games.delete_game(author(), game_id)
    return redirect(url_for("history.show"), 303)
