"""This browser's tables, setting up a new one, and the owner's list of them all."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.names import checked_names
from scorekeeper.rummy.problems import RefusedError
from scorekeeper.rummy.rules import Rules
from scorekeeper.services import games, tables
from scorekeeper.web.home.listings import listing, own_tables, table_like
from scorekeeper.web.home.setup import host_new_table, sent_setup_page, setup_page
from scorekeeper.web.http import cookies
from scorekeeper.web.http.context import site
from scorekeeper.web.rules.form import RulesForm
from scorekeeper.web.rules.own_rule import sent_house_rule

blueprint = Blueprint("home", __name__)
_OWNER_PAGE = 50


@blueprint.get("/")
def index() -> str:
    listings = own_tables()
    return render_template("home/index.html", listings=listings, more=None) if listings else new()


@blueprint.get("/new")
def new() -> str:
    like = table_like(request.args.get("like"))
    form = RulesForm.showing(like.game.rules if like else Rules())
    return setup_page(url_for("home.create"), like.players if like else (), form)


@blueprint.post("/new")
def create() -> ResponseReturnValue:
    try:
        rules = RulesForm.sent(request.form).rules()
        names, written = checked_names(request.form.getlist("name")), sent_house_rule(request.form)
        like = table_like(request.form.get("like"))
        table = like.table if like else Table()
        return host_new_table(lambda: games.first_game(rules, names, written, table))
    except RefusedError as error:
        return sent_setup_page(url_for(".create"), str(error)), 422


@blueprint.post("/rule-choices")
def rule_choices() -> str:
    """The house rules and options again, after any of them has been changed."""
    return render_template("rules/_choices.html", form=RulesForm.sent(request.form).refreshed())


@blueprint.get("/owner/<key>")
def owner(key: str) -> str:
    if not tables.same_secret(key, tables.owner_key(site().store)):
        abort(404, "This is not the owner link. The server prints that when it starts.")
    cookies.remember_owner(key)
    page = max(0, min(request.args.get("page", 0, type=int), 1_000_000))
    rows = tables.all_tables(site().store, page * _OWNER_PAGE, _OWNER_PAGE + 1)
    listings = [listing(row.id, "play") for row in rows[:_OWNER_PAGE]]
    more = page + 1 if len(rows) > _OWNER_PAGE else 0
    return render_template("home/index.html", listings=listings, more=more)


@blueprint.get("/healthz")
def health() -> str:
    site().store.check()
    return "ok"
