"""The family record: statistics, earlier wins, people's names, and each past game."""

import re
from datetime import date

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.game.digest import Digest, Kind
from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.limits import MAX_NAME, MAX_NOTE
from scorekeeper.rummy.problems import RefusedError, require, unreadable
from scorekeeper.rummy.words import quoted, read_number
from scorekeeper.services import people, record, statistics
from scorekeeper.services.games import write_note
from scorekeeper.services.ledger import Ledger
from scorekeeper.services.record import Choice
from scorekeeper.web.http.confirmation import confirmed
from scorekeeper.web.http.context import author, current, reading
from scorekeeper.web.http.links import watchers_too
from scorekeeper.web.http.refusals import refused_on
from scorekeeper.web.live.standings import scorecard_values
from scorekeeper.web.record.lead_chart import lead_chart

PAGE = 10

blueprint = Blueprint("record", __name__)


@blueprint.get("/record")
@watchers_too
def show() -> str:
    with reading() as ledger:
        everything, choice = record.games_of(ledger), _choice(ledger.table)
        games, is_narrowed = choice.among(everything, ledger), choice != Choice()
        # Nobody knows when, at what or against whom the earlier games were won.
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
            by_points=_points(ledger, games) if request.args.get("by") == "points" else None,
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


@blueprint.get("/tally")
def tally() -> str:
    with reading() as ledger:
        names, won = people.everyone(ledger), ledger.table.tally
    return render_template("record/tally.html", names=names, won=won)


@blueprint.post("/tally")
@refused_on("record.tally")
def set_tally() -> ResponseReturnValue:
    names = current().table.people
    typed = {p: request.form[f"won-{p}"] for p in names if f"won-{p}" in request.form}
    record.set_tally(author(), {p: _games_won(names[p], text) for p, text in typed.items()})
    return confirmed(".show")


@blueprint.get("/names")
def names() -> str:
    with reading() as ledger:
        return render_template("record/names.html", names=people.everyone(ledger), longest=MAX_NAME)


@blueprint.post("/names")
@refused_on("record.names")
def change_names() -> ResponseReturnValue:
    person = request.form.get("person", "")
    if "into" in request.form:
        require(person != request.form["into"], "Choose two different names.")
        people.merge(author(), person, request.form["into"])
    else:
        people.rename(author(), person, request.form.get("name", ""))
    return confirmed(".names")


@blueprint.get("/record/<game_id>")
@watchers_too
def game(game_id: str) -> str:
    with reading() as ledger:
        return render_template(
            "record/game.html",
            is_current=game_id == ledger.current_id,
            other=ledger.outcome(str(ledger.current_id)),
            max_note=MAX_NOTE,
            **scorecard_values(ledger.game(game_id), ledger.names),
        )


@blueprint.post("/record/<game_id>/note")
@refused_on("record.game")
def note(game_id: str) -> ResponseReturnValue:
    write_note(author(), game_id, request.form.get("note", ""))
    return confirmed(".game", game_id=game_id)


def _choice(table: Table) -> Choice:
    asked = request.args
    players = frozenset(map(table.who, asked.getlist("with"))).intersection(table.names)
    period = asked["period"] if asked.get("period") in ("tonight", "month") else ""
    year = asked.get("year", type=int)
    return Choice(year, asked.get("game", ""), players, period if year is None else "")


def _points(ledger: Ledger, games: list[Digest]) -> dict[str, list[statistics.Points]]:
    ids = {game.id for game in games}
    return statistics.points((it for it in ledger.outcomes() if it.id in ids), ledger.table.who)


def _games_won(name: str, text: str) -> int:
    try:
        require(re.fullmatch(r"[\d\s,.'’]*", text), f"{quoted(text)} is not a number of games.")
        won = read_number(text.strip() or "0")
    except RefusedError as error:
        raise unreadable("bad_line", f"{name}: {error}") from None
    return won
