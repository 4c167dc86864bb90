"""The forms on which a round is entered without scripts."""

from collections.abc import Mapping
from typing import Any

from flask import render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.game.scored import ScoredRound
from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.tape import zones_apart
from scorekeeper.services.entries import StaleEntryError
from scorekeeper.web.http.context import round_and_table
from scorekeeper.web.http.errors import (
    FieldError,
    database_trouble,
    explain,
    wants_json,
)
from scorekeeper.web.live import round_facts
from scorekeeper.wording.names import Names

_TYPED = {
    "table": "Laid down",
    "hand": "In hand",
    "melds": "Melds",
    "layoffs": "Lay-offs",
    "total": "Total",
}


def shown(
    scored: ScoredRound, table: Table, person: str, way: str, fields: Mapping[str, str]
) -> dict[str, Any]:
    return {
        "round_id": scored.id,
        "round": scored.round,
        "names": Names(table.names),
        "person": person,
        "way": "text" if way == "keypad" else way,
        "tape_way": round_facts.tape_way(scored.round),
        "zones": zones_apart(scored.round.rules) if way == "sums" else ("total",),
        "shown_out": round_facts.out_field(scored.round.out),
        "for_all": bool(request.values.get("all")),
        "fields": fields,
    }


def sent_back(
    round_id: str, person: str, way: str, error: Exception | None = None, **more: bool
) -> str:
    fields = request.form.to_dict()
    for player, revision in error.revisions.items() if isinstance(error, StaleEntryError) else ():
        fields["revision" if way == "text" else f"revision-{player}"] = revision
    plain = shown(*round_and_table(round_id), person, way, fields) | more
    if error:
        plain |= {"error": explain(error), "faulty": isinstance(error, FieldError) and error.field}
    return render_template("entry/again.html", plain=plain)


def unsent(error: Exception) -> ResponseReturnValue:
    """When the form itself cannot be drawn, a page that holds its fields and sends them again."""
    if wants_json() or request.endpoint not in ("entry.save_cards", "entry.save_numbers"):
        return database_trouble(error)
    fields = request.form.to_dict()
    zones = ((name.partition("-")[0], text) for name, text in fields.items() if text)
    typed = [(_TYPED[zone], text) for zone, text in zones if zone in _TYPED]
    page = render_template("entry/unsent.html", message=explain(error), fields=fields, typed=typed)
    return page, 503
