"""The table's rule sheet, and changing the rules."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.game.lifecycle import has_earlier_rules
from scorekeeper.rummy.problems import NotFoundError, RefusedError
from scorekeeper.rummy.rules.options import OPTIONS
from scorekeeper.services import rulings
from scorekeeper.services.rules import Proposal, change_rules
from scorekeeper.web.http.confirmation import confirmed
from scorekeeper.web.http.context import author, current, game_and_names, reading
from scorekeeper.web.http.links import watchers_too
from scorekeeper.web.http.pools import Pool, in_pool
from scorekeeper.web.http.refusals import refused_on
from scorekeeper.web.referee.glossary_links import linker
from scorekeeper.web.rules.form import RulesForm
from scorekeeper.web.rules.own_rule import sent_house_rule
from scorekeeper.web.rules.sheet import sheet

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
@watchers_too
def show() -> str:
    game = current().game
    unchanged = has_earlier_rules(game) and RulesForm.showing(game.rules)
    links = linker(game.rules, url_for("referee.meanings"))
    return render_template(
        "rules/show.html", game=game, unchanged=unchanged, linker=links, **sheet()
    )


@blueprint.get("/games/<game_id>/rules")
def edit(game_id: str) -> ResponseReturnValue:
    game = current().game
    if game_and_names(game_id)[0].id != game.id:  # Back, after a rematch.
        return redirect(url_for(".edit", game_id=game.id))
    return _edit_page(RulesForm.showing(game.rules))


@blueprint.post("/games/<game_id>/rules")
@in_pool(Pool.FILES)
@refused_on("history.show")
def change(game_id: str) -> ResponseReturnValue:
    """Once there are scores, shows what would change and asks before it does."""
    form, reach = RulesForm.sent(request.form), request.form.get("reach")
    if "edit" in request.form:
        return _edit_page(form.refreshed())
    try:
        with reading() as ledger:
            game, names = author().in_play(ledger, game_id), ledger.names
        proposal = Proposal(game, form.rules(), form.was)
        is_agreed = reach and request.form.get("terms", proposal.terms) == proposal.terms
        if proposal.needs_a_choice and not is_agreed:
            return render_template("rules/confirm.html", proposal=proposal, form=form, names=names)
        change_rules(author(), proposal, rescore=reach == "all")
    except NotFoundError:
        raise
    except RefusedError as error:
        return _edit_page(form.refreshed(), str(error)), 422
    return confirmed(".show")


def _edit_page(form: RulesForm, error: str = "") -> str:
    return render_template("rules/edit.html", game=current().game, form=form, error=error)


@blueprint.get("/rules/settle")
def settle() -> str:
    """Makes a ruling stick: by the options concerned, or in the table's own words."""
    game = current().game
    chosen = [OPTIONS[name] for name in request.args.getlist("option") if name in OPTIONS]
    return render_template(
        "rules/settle.html",
        game=game,
        form=RulesForm.showing(game.rules),
        options=[option for option in chosen if game.rules.scoring in option.scorings],
    )


@blueprint.post("/rules/own")
@refused_on("rules.settle")
def own_rule() -> ResponseReturnValue:
    if "remove" in request.form:
        rulings.remove_house_rule(author(), request.form["remove"])
    else:
        rulings.write_house_rule(author(), sent_house_rule(request.form))
    return confirmed(".show")
