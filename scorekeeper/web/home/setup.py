"""The page on which a game is set up, and the making of a table."""

from collections.abc import Callable, Sequence

from flask import g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.game.outcome import outcome_of
from scorekeeper.rummy.limits import MAX_NAME, MAX_PLAYERS
from scorekeeper.rummy.words import folded
from scorekeeper.services.importing import NewTable, store_table
from scorekeeper.web.home.listings import own_tables
from scorekeeper.web.http import cookies
from scorekeeper.web.http.addresses import table_path
from scorekeeper.web.http.context import current, operation, site
from scorekeeper.web.rules.form import RulesForm

_MOST_OFFERED = 12  # names


def setup_page(action: str, names: Sequence[str], form: RulesForm, error: str = "") -> str:
    tables = [] if "link" in g else own_tables()
    known = {folded(name): name for each in tables for name in each.players}
    offered = [name for key, name in known.items() if key not in map(folded, names)]
    shown = current() if "link" in g else None
    return render_template(
        "home/setup.html",
        action=action,
        names=[*filter(None, names), *[""] * MAX_PLAYERS][:MAX_PLAYERS],
        form=form,
        error=error,
        longest=MAX_NAME,
        last=tables[0] if tables else None,
        known=offered[:_MOST_OFFERED],
        left=shown and shown.game.is_in_progress and (outcome_of(shown.game), shown.names),
    )


def sent_setup_page(action: str, error: str) -> str:
    form = RulesForm.sent(request.form).refreshed()
    return setup_page(action, request.form.getlist("name"), form, error)


def host_new_table(make: Callable[[], NewTable]) -> ResponseReturnValue:
    site().host.count_new_table()
    table = store_table(site().store, make, operation())
    cookies.remember(table.id, role="play", token=table.play_token, host_key=table.host_key)
    return redirect(table_path(table, "play"), 303)
