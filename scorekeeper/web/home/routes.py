"""This browser's tables, setting up a new one, and the owner's list of them all."""

from typing import NamedTuple

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.rummy.game import Game
from scorekeeper.rummy.names import checked_names
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.rules import Rules
from scorekeeper.services import tables
from scorekeeper.services.importing import table_for
from scorekeeper.web.home.setup import host_new_table, sent_setup_page, setup_page
from scorekeeper.web.http import cookies
from scorekeeper.web.http.addresses import table_path
from scorekeeper.web.http.context import site
from scorekeeper.web.rules.form import RulesForm
from scorekeeper.wording.names import Names

blueprint = Blueprint("home", __name__)
_OWNER_PAGE = 50


class Listing(NamedTuple):
    path: str
    role: str
    game: Game
    names: Names


@blueprint.get("/")
def index() -> str:
    listings = []
    for visit in cookies.visits().values():
        if visit.role and (link := tables.follow_link(site().store, visit.role, visit.token)):
            listings.append(_listing(link.table_id, visit.role))
    return render_template("home/index.html", listings=listings, more=None) if listings else new()


@blueprint.get("/new")
def new() -> str:
    return setup_page(url_for("home.create"), (), RulesForm.showing(Rules()))


@blueprint.post("/new")
def create() -> ResponseReturnValue:
    try:
        sheet = Sheet(
            RulesForm.sent(request.form).rules(), checked_names(request.form.getlist("name"))
        )
        return host_new_table(lambda: table_for(GameFile(sheet), "started"))
    except UnreadableError as error:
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
    listings = [_listing(row.id, "play") for row in rows[:_OWNER_PAGE]]
    more = page + 1 if len(rows) > _OWNER_PAGE else 0
    return render_template("home/index.html", listings=listings, more=more)


@blueprint.get("/healthz")
def health() -> str:
    site().store.check()
    return "ok"


def _listing(table_id: str, role: str) -> Listing:
    with site().store.reading(table_id) as ledger:
        return Listing(table_path(ledger.row, role), role, ledger.game(), ledger.names)
