"""A round's itemised sums, and the questions and problems that it raises."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.cards import KING
from scorekeeper.rummy.game.house_rules import agreed_adjustments
from scorekeeper.rummy.game.scored import game_id_of
from scorekeeper.services import rounds
from scorekeeper.web.entry.forms import read_out, sent_expectation
from scorekeeper.web.entry.receipts import receipt
from scorekeeper.web.http.confirmation import confirmed
from scorekeeper.web.http.context import author, current, game_and_names
from scorekeeper.web.http.errors import wants_json
from scorekeeper.web.http.links import watchers_too
from scorekeeper.web.http.numbers import sent_points
from scorekeeper.web.http.refusals import refused_on

blueprint = Blueprint("rounds", __name__)
blueprint.add_app_template_global(rounds.question_seen)
blueprint.add_app_template_global(rounds.faults_seen)


@blueprint.get("/rounds/<round_id>")
@watchers_too
def show(round_id: str) -> str:
    game, names = game_and_names(game_id_of(round_id))
    scored = game.round(round_id)
    agreed = agreed_adjustments(current().table, scored.round.rules)
    return render_template("rounds/show.html", game=game, scored=scored, names=names, agreed=agreed)


@blueprint.post("/rounds/<round_id>/answer")
@refused_on("rounds.show")
def answer(round_id: str) -> ResponseReturnValue:
    choice = request.form.get("choice", -1, type=int)
    rounds.answer(author(), round_id, request.form.get("seen", ""), choice)
    return confirmed("scorecard.show")


@blueprint.post("/rounds/<round_id>/mend")
@refused_on("rounds.show")
def mend(round_id: str) -> ResponseReturnValue:
    rounds.mend_slip(author(), round_id, request.form.get("seen", ""))
    return confirmed("scorecard.show")


@blueprint.post("/rounds/<round_id>/overrule")
@refused_on("rounds.show")
def overrule(round_id: str) -> ResponseReturnValue:
    rounds.overrule(
        author(), round_id, request.form.get("seen", ""), request.form.get("reason", "")
    )
    return confirmed("scorecard.show")


@blueprint.post("/rounds/<round_id>/out")
@refused_on("rounds.show")
def out(round_id: str) -> ResponseReturnValue:
    rounds.say_who_went_out(author(), round_id, read_out(request.form.get("out", "")))
    return confirmed("scorecard.show")


@blueprint.post("/rounds/<round_id>/at-once")
@refused_on("rounds.show")
def at_once(round_id: str) -> ResponseReturnValue:
    rounds.say_at_once(author(), round_id, at_once=request.form.get("at-once") == "yes")
    return confirmed(".show", round_id=round_id)


@blueprint.post("/rounds/<round_id>/wild")
@refused_on("rounds.show")
def wild(round_id: str) -> ResponseReturnValue:
    rank = request.form.get("rank", -1, type=int)
    if not 0 <= rank <= KING:
        abort(400, "Choose the wild rank.")
    if "shown" in request.form:
        shown, expected = request.form.get("shown", type=int), sent_expectation(request.form)
        rounds.give_wild_rank(author(), round_id, rank, shown, expected)
    else:
        rounds.name_wild_rank(author(), round_id, rank)
    if wants_json():
        return receipt({})
    if onward := {
        key: request.form[key] for key in ("player", "mode", "all") if key in request.form
    }:
        return redirect(url_for("entry.form", round_id=round_id, **onward), 303)  # type: ignore[arg-type]
    return confirmed("scorecard.show")


@blueprint.post("/rounds/<round_id>/adjust")
@refused_on("rounds.show")
def adjust(round_id: str) -> ResponseReturnValue:
    if "clear" in request.form:
        rounds.clear_adjustments(author(), round_id, request.form["clear"])
    else:
        person, reason = request.form.get("person", ""), request.form.get("reason", "")
        round_id = rounds.adjust(author(), round_id, person, sent_points(request.form), reason)
    return confirmed(".show", round_id=round_id)


@blueprint.post("/rounds/<round_id>/sit-out")
@refused_on("rounds.show")
def sit_out(round_id: str) -> ResponseReturnValue:
    rounds.sit_out(author(), round_id, request.form.get("person", ""))
    return confirmed("scorecard.show")


@blueprint.post("/rounds/<round_id>/delete")
@refused_on("rounds.show")
def delete(round_id: str) -> ResponseReturnValue:
    """Leads to the history, where Undo is one tap away."""
    rounds.delete(author(), round_id)
    return redirect(url_for("history.show"), 303)
