"""This browser's tables, setting up a new one, and the owner's list of them all."""

from collections.abc import Sequence
from typing import NamedTuple

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.rummy.limits import MAX_NAME, MAX_PLAYERS
from scorekeeper.rummy.names import checked_names
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import check_player_count
from scorekeeper.services import tables
from scorekeeper.services.views import GameView
from scorekeeper.storage.rows import TableRow
from scorekeeper.web.http import memory
from scorekeeper.web.http.addresses import table_path
from scorekeeper.web.http.context import site
from scorekeeper.web.http.limits import count_new_table
from scorekeeper.web.pages.rules_form import RulesForm

blueprint = Blueprint("home", __name__)
_OWNER_PAGE = 50


class Listing(NamedTuple):
    path: str
    role: str
    game: GameView


@blueprint.get("/")
def index() -> str:
    listings = []
    for visit in memory.visits().values():
        if visit.role and (link := tables.follow_link(site().store, visit.role, visit.token)):
            listings.append(_listing(link.table_id, visit.role))
    return render_template("home/index.html", listings=listings, more=None) if listings else new()


@blueprint.get("/new")
def new() -> str:
    return setup_page((), RulesForm.showing(Rules()))


@blueprint.post("/new")
def create() -> ResponseReturnValue:
    try:
        sheet = sent_sheet()
    except UnreadableError as error:
        return setup_page(
            request.form.getlist("name"), RulesForm.sent(request.form), str(error)
        ), 422
    count_new_table()
    return as_host(tables.create_table(site().store, sheet))


@blueprint.post("/rule-choices")
def rule_choices() -> str:
    """The house rules and options again, after the game has been changed."""
    return render_template("rules/_choices.html", form=RulesForm.sent(request.form))


@blueprint.get("/owner/<key>")
def owner(key: str) -> str:
    if not tables.same_secret(key, tables.owner_key(site().store)):
        abort(404, "This is not the owner link. The server prints that when it starts.")
    memory.remember_owner(key)
    page = max(0, min(request.args.get("page", 0, type=int), 1_000_000))
    rows = tables.all_tables(site().store, page * _OWNER_PAGE, _OWNER_PAGE + 1)
    listings = [_listing(row.id, "play") for row in rows[:_OWNER_PAGE]]
    more = page + 1 if len(rows) > _OWNER_PAGE else 0
    return render_template("home/index.html", listings=listings, more=more)


@blueprint.get("/healthz")
def health() -> str:
    tables.owner_key(site().store)
    return "ok"


def setup_page(names: Sequence[str], form: RulesForm, error: str = "") -> str:
    names = [*names, *[""] * MAX_PLAYERS][:MAX_PLAYERS]
    return render_template("home/setup.html", names=names, form=form, error=error, longest=MAX_NAME)


def sent_sheet() -> Sheet:
    players = checked_names(request.form.getlist("name"))
    rules = RulesForm.sent(request.form).rules()
    check_player_count(rules, len(players))
    return Sheet(rules, players)


def as_host(table: TableRow) -> ResponseReturnValue:
    memory.remember(table.id, role="play", token=table.play_token, host_key=table.host_key)
    return redirect(table_path(table, "play"), 303)


def _listing(table_id: str, role: str) -> Listing:
    with site().store.reading(table_id) as table:
        return Listing(table_path(table.row, role), role, table.game())
