"""The "More" page, and what happens on a real evening: people come and go."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.game import rounds
from scorekeeper.rummy.limits import MAX_NAME
from scorekeeper.rummy.words import read_number
from scorekeeper.services import seating
from scorekeeper.web.http.confirmation import confirmed
from scorekeeper.web.http.context import (
    EVERYONE,
    author,
    current,
    game_and_names,
    is_host,
    link,
    seat,
)
from scorekeeper.web.http.links import watchers_too

blueprint = Blueprint("evening", __name__)


@blueprint.get("/more")
@watchers_too
def more() -> str:
    row, _, game, _ = current()
    to_adjust = rounds.to_adjust(game, game.current.id)
    hosts = link().can_play and is_host(row)
    return render_template("evening/more.html", game=game, to_adjust=to_adjust, is_host=hosts)


@blueprint.get("/games/<game_id>/players")
def players(game_id: str) -> str:
    game, names = game_and_names(game_id)
    return render_template(
        "evening/players.html",
        game=game,
        names=names,
        me=seat(),
        is_shared=seat() == EVERYONE,
        longest=MAX_NAME,
    )


@blueprint.post("/games/<game_id>/players")
def change_players(game_id: str) -> ResponseReturnValue:
    person, name = request.form.get("person", ""), request.form.get("name", "")
    match action := request.form.get("action"):
        case "rename":
            seating.rename(author(), game_id, person, name)
        case "move":
            seating.move_up(author(), game_id, person)
        case "deal":
            seating.set_dealer(author(), game_id, person, request.form.get("round", ""))
        case "away" | "back":
            seating.set_away(author(), game_id, person, away=action == "away")
        case "join":
            score = read_number(request.form.get("score", "").strip() or "0")
            seating.join(author(), game_id, name, -abs(score) if "minus" in request.form else score)
        case _:
            abort(400, "Choose what to change.")
    return confirmed(".players", game_id=game_id)
