"""The table's rule sheet, changing the rules, and starting the next game."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.rules.options import OPTIONS, differences
from scorekeeper.rummy.rules.presets import HOUSE_RULES
from scorekeeper.services import games, rulings
from scorekeeper.services.errors import RefusedError
from scorekeeper.web.http.context import author, link, reading, site
from scorekeeper.web.http.links import watchers_too
from scorekeeper.web.pages.home import sent_sheet, setup_page
from scorekeeper.web.pages.rules_form import RulesForm
from scorekeeper.web.pages.scorecard import to_scorecard
from scorekeeper.wording.rule_sheet import how_to_play, rule_sheet

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
@watchers_too
def show() -> str:
    with reading() as table:
        game, own_rules = table.game(), table.row.house_rules
    return render_template(
        "rules/show.html",
        own_rules=own_rules,
        game=game,
        houses=[HOUSE_RULES[name].title for name in game.rules.houses],
        summary=how_to_play(game.rules),
        sheet=rule_sheet(game.rules),
    )


@blueprint.get("/games/<game_id>/rules")
def edit(game_id: str) -> str:
    with reading() as table:
        form = RulesForm.showing(table.game(game_id).rules)
    return render_template("rules/edit.html", form=form, error="")


@blueprint.post("/games/<game_id>/rules")
def change(game_id: str) -> ResponseReturnValue:
    """Once there are scores, shows what would change and asks before it does."""
    form, reach = RulesForm.sent(request.form), request.form.get("reach")
    try:
        rules = form.rules()
        trial = games.try_rules(site().store, link().table_id, game_id, rules)
    except (UnreadableError, RefusedError) as error:
        return render_template("rules/edit.html", form=form, error=str(error)), 422
    changes = differences(rules, trial.before.rules)
    if not reach and changes and any(view.posted for view in trial.before.rounds):
        return render_template("rules/confirm.html", trial=trial, changes=changes)
    games.change_rules(author(), game_id, rules, rescore=reach == "all")
    return redirect(url_for(".show"), 303)


@blueprint.get("/rules/settle")
def settle() -> str:
    """Makes a ruling stick: by the options concerned, or in the table's own words."""
    with reading() as table:
        game = table.game()
    chosen = [OPTIONS[name] for name in request.args.getlist("option") if name in OPTIONS]
    return render_template(
        "rules/settle.html",
        game=game,
        form=RulesForm.showing(game.rules),
        options=[option for option in chosen if game.rules.scoring in option.scorings],
        longest=rulings.MAX_HOUSE_RULE,
    )


@blueprint.post("/rules/own")
def own_rule() -> ResponseReturnValue:
    if "remove" in request.form:
        rulings.drop_house_rule(author(), request.form["remove"])
    else:
        rulings.add_house_rule(author(), request.form.get("text", ""))
    return redirect(url_for(".show"), 303)


@blueprint.get("/games/<game_id>/next")
def next_game(game_id: str) -> str:
    with reading() as table:
        game = table.game(game_id)
    return setup_page(game.players, RulesForm.showing(game.rules))


@blueprint.post("/games/<game_id>/next")
def start_next(game_id: str) -> ResponseReturnValue:
    try:
        games.start_game(author(), game_id, sent_sheet())
    except UnreadableError as error:
        return setup_page(
            request.form.getlist("name"), RulesForm.sent(request.form), str(error)
        ), 422
    return to_scorecard()


@blueprint.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    with reading() as table:
        game = table.game(game_id)
    games.start_game(author(), game_id, Sheet(game.rules, game.players))
    return to_scorecard()
