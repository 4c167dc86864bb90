"""The family record: statistics, the opening tally, and each past game."""

import re
from datetime import date

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.game.digest import Kind
from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.limits import MAX_NOTE
from scorekeeper.rummy.problems import NotFoundError, RefusedError, require
from scorekeeper.rummy.words import quoted, read_number
from scorekeeper.services import record, statistics
from scorekeeper.services.games import write_note
from scorekeeper.services.record import Choice
from scorekeeper.web.http.confirmation import confirmed
from scorekeeper.web.http.context import author, current, reading
from scorekeeper.web.http.links import watchers_too
from scorekeeper.web.live.standings import picture_of
from scorekeeper.web.record.lead_chart import lead_chart

PAGE = 10

blueprint = Blueprint("record", __name__)


@blueprint.get("/record")
@watchers_too
def show() -> str:
    with reading() as ledger:
        everything, choice = record.games_of(ledger), _choice(ledger.table)
        games, is_narrowed = choice.among(everything), choice != Choice()
        # The opening tally cannot know when, at what or against whom its games were won.
        wins = statistics.wins(games, {} if is_narrowed else ledger.table.tally)
        rivals = sorted(wins, key=lambda row: row.person not in choice.people)[:2]
        pages = max(1, -(-len(games) // PAGE))
        page = min(max(request.args.get("page", 1, type=int), 1), pages)
        return render_template(
            "record/show.html",
            names=ledger.names,
            table=ledger.table,
            current=ledger.current_id,
            choice=choice,
            is_narrowed=is_narrowed,
            years=sorted({game.year for game in everything}, reverse=True),
            kinds=[*map(Kind.read, sorted({game.kind for game in everything}))],
            people={p for lineup in {game.people for game in everything} for p in lineup.split()},
            count=len(games),
            first=ledger.outcome(games[0].id) if games else None,
            listed=[ledger.outcome(game.id) for game in games[::-1][PAGE * (page - 1) :][:PAGE]],
            page=page,
            pages=pages,
            wins=wins,
            chart=lead_chart(statistics.lead(games, *rivals)) if rivals[1:] else None,
            champions=statistics.champions(games),
            this_year=date.today().year,
            rivalries=statistics.head_to_head(games),
            figures=statistics.figures(games, ledger.outcome),
        )


@blueprint.route("/tally", methods=["GET", "POST"])
def tally() -> ResponseReturnValue:
    table, message = current().table, ""
    typed = {p: request.form[f"won-{p}"] for p in table.names if f"won-{p}" in request.form}
    if request.method == "POST":
        try:
            won = {person: _games_won(table.names[person], text) for person, text in typed.items()}
            record.set_tally(author(), won)
            return confirmed(".show")
        except RefusedError as error:
            message = str(error)
    shown = {**table.tally, **typed}
    page = render_template("record/tally.html", names=table.names, shown=shown, message=message)
    return page, 422 if message else 200


@blueprint.get("/record/<game_id>")
@watchers_too
def game(game_id: str) -> str:
    return _game_page(game_id)


@blueprint.post("/record/<game_id>/note")
def note(game_id: str) -> ResponseReturnValue:
    typed = request.form.get("note", "")
    try:
        write_note(author(), game_id, typed)
    except NotFoundError:
        raise
    except RefusedError as error:
        return _game_page(game_id, typed, str(error)), 422
    return confirmed(".game", game_id=game_id)


def _choice(table: Table) -> Choice:
    people = frozenset(request.args.getlist("with")).intersection(table.names)
    return Choice(request.args.get("year", type=int), request.args.get("game", ""), people)


def _games_won(name: str, text: str) -> int:
    try:
        require(re.fullmatch(r"[\d\s,.'’]*", text), f"{quoted(text)} is not a number of games.")
        won = read_number(text.strip() or "0")
    except RefusedError as error:
        raise RefusedError(f"{name}: {error}") from None
    return won


def _game_page(game_id: str, typed: str | None = None, message: str = "") -> str:
    with reading() as ledger:
        found = ledger.game(game_id)
        return render_template(
            "record/game.html",
            is_current=game_id == ledger.current_id,
            typed=found.note if typed is None else typed,
            message=message,
            max_note=MAX_NOTE,
            **picture_of(found, ledger.names),
        )
