"""The page on which a game is set up, and the making of a table."""

from collections.abc import Callable, Sequence

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.limits import MAX_NAME, MAX_PLAYERS
from scorekeeper.services.importing import NewTable, store_table
from scorekeeper.web.http import cookies
from scorekeeper.web.http.addresses import table_path
from scorekeeper.web.http.context import operation, site
from scorekeeper.web.rules.form import RulesForm


def setup_page(action: str, names: Sequence[str], form: RulesForm, error: str = "") -> str:
    names = [*names, *[""] * MAX_PLAYERS][:MAX_PLAYERS]
    return render_template(
        "home/setup.html",
        action=action,
        names=names,
        form=form,
        error=error,
        longest=MAX_NAME,
        has_tables=request.endpoint != "home.index" and bool(cookies.visits()),
    )


def sent_setup_page(action: str, error: str) -> str:
    form = RulesForm.sent(request.form).refreshed()
    return setup_page(action, request.form.getlist("name"), form, error)


def host_new_table(make: Callable[[], NewTable]) -> ResponseReturnValue:
    site().host.count_new_table()
    table = store_table(site().store, make, operation())
    cookies.remember(table.id, role="play", token=table.play_token, host_key=table.host_key)
    return redirect(table_path(table, "play"), 303)
