"""The "More" page, and what happens on a real evening: people come and go."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.game import rounds
from scorekeeper.rummy.game.seats import GameOverError, seated
from scorekeeper.rummy.limits import MAX_NAME
from scorekeeper.rummy.problems import UnreadableError, unreadable
from scorekeeper.services import people, seating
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
from scorekeeper.web.http.numbers import sent_points
from scorekeeper.web.http.refusals import refused_on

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
@refused_on("evening.players")
def change_players(game_id: str) -> ResponseReturnValue:
    person, name = request.form.get("person", ""), request.form.get("name", "")
    match action := request.form.get("action"):
        case "rename":
            people.rename(author(), seated(game_and_names(game_id)[0], person), name)
        case "move":
            seating.move_up(author(), game_id, person)
        case "deal":
            seating.set_dealer(author(), game_id, person, request.form.get("round", ""))
        case "away" | "back":
            seating.set_away(author(), game_id, person, away=action == "away")
        case "join":
            try:
                seating.join(author(), game_id, name, _sent_score("score", "minus"))
            except GameOverError:
                return redirect(url_for("games.next_game", game_id=game_id, joins=name), 303)
        case _:
            abort(400, "Choose what to change.")
    return confirmed(".players", game_id=game_id)


@blueprint.get("/games/<game_id>/starts")
def starts(game_id: str) -> str:
    game, names = game_and_names(game_id)
    is_current = game_id == current().game.id
    return render_template("evening/starts.html", game=game, names=names, is_current=is_current)


@blueprint.post("/games/<game_id>/starts")
@refused_on("evening.starts")
def change_starts(game_id: str) -> ResponseReturnValue:
    game, names = game_and_names(game_id)
    sent = {}
    for person in (person for person in game.seats if f"start-{person}" in request.form):
        try:
            sent[person] = _sent_score(f"start-{person}", f"minus-{person}")
        except UnreadableError as error:
            raise unreadable("bad_line", f"{names[person]}: {error}") from None
    seating.set_starts(author(), game_id, sent)
    if game_id == current().game.id:
        return confirmed("scorecard.show")
    return confirmed("record.game", game_id=game_id)


def _sent_score(field: str, key: str) -> int:
    return sent_points(request.form, field, key) if request.form.get(field, "").strip() else 0
