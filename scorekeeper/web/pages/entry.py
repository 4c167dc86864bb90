"""Entering a round: on the keypad, as text, or as numbers."""

from collections.abc import Mapping

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper import photo
from scorekeeper.rummy.game import rounds
from scorekeeper.rummy.game.scored import ScoredRound
from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.services import entries
from scorekeeper.services.entries import Save, StaleEntryError
from scorekeeper.web.http.context import author, current, link, round_and_table, seat
from scorekeeper.web.http.errors import (
    DATABASE_ERRORS,
    database_trouble,
    explain,
    status_of,
    wants_json,
)
from scorekeeper.web.live.feed import feed_of
from scorekeeper.web.pages import entry_forms, keypad
from scorekeeper.web.pages.scorecard import to_scorecard
from scorekeeper.wording.names import Names

blueprint = Blueprint("entry", __name__)
MODES = {"keypad": "Tap cards", "text": "Type cards", "sums": "Sums", "totals": "Totals"}
_TYPED = {
    "table": "On the table",
    "hand": "In hand",
    "melds": "Melds",
    "layoffs": "Lay-offs",
    "total": "Total",
}
# After any of these, a typed form comes back as it was sent.
_NOT_SAVED: tuple[type[Exception], ...] = (UnreadableError, StaleEntryError, *DATABASE_ERRORS)


@blueprint.get("/rounds/<round_id>/enter")
def form(round_id: str) -> str:
    scored, table = round_and_table(round_id)
    round_ = scored.round
    person = rounds.seated(
        round_, request.args.get("player") or (*round_.missing, *round_.players)[0]
    )
    usual = entry_forms.way_to_show(round_.entries.get(person), table.way_of(person))
    mode = request.args.get("mode") or usual
    if round_.rules.scoring == "totals" or mode not in MODES:
        mode = "totals"
    if mode in ("sums", "totals"):
        return _page("numbers", scored, table, person, mode, entry_forms.number_fields(round_))
    if round_.in_force.wild_rank == "each_round":
        return _page("wild", scored, table, person, mode, {})
    fields = entry_forms.cards_fields(round_, person)
    if tapped := {zone: request.args[zone] for zone in ("table", "hand") if zone in request.args}:
        fields = {"revision": request.args.get("revision", ""), **tapped}
    return _page(mode, scored, table, person, mode, fields)


@blueprint.post("/rounds/<round_id>/cards")
def save_cards(round_id: str) -> ResponseReturnValue:
    person = request.form.get("player", "")
    mode = "keypad" if request.form.get("mode") == "keypad" else "text"
    try:
        save = Save(entry_forms.cards_entry(request.form), request.form.get("revision", ""))
        facts = entry_forms.knock_facts(request.form, person)
        entries.save_entries(author(), round_id, {person: save}, mode, **facts)
    except _NOT_SAVED as error:
        if wants_json():
            raise
        revision = (
            {"revision": error.revisions[person]} if isinstance(error, StaleEntryError) else {}
        )
        fields = {**request.form.to_dict(), **revision}
        page = _page("text", *round_and_table(round_id), person, "text", fields, explain(error))
        return page, status_of(error)
    if wants_json():
        return {"revision": entries.revision(save.entry)}
    if request.form.get("all") and round_and_table(round_id)[0].round.missing:
        return redirect(url_for(".form", round_id=round_id, all=1, mode="text"), 303)
    return to_scorecard()


@blueprint.post("/rounds/<round_id>/numbers")
def save_numbers(round_id: str) -> ResponseReturnValue:
    scored, table = round_and_table(round_id)
    mode = "sums" if request.form.get("mode") == "sums" else "totals"
    try:
        saves = entry_forms.number_saves(request.form, scored.round)
        entries.save_entries(author(), round_id, saves, mode, **entry_forms.out_facts(request.form))
    except _NOT_SAVED as error:
        stale = error.revisions if isinstance(error, StaleEntryError) else {}
        fields = request.form.to_dict() | {
            f"revision-{p}": revision for p, revision in stale.items()
        }
        person = seat() if seat() in scored.round.players else scored.round.players[0]
        return _page("numbers", scored, table, person, mode, fields, explain(error)), status_of(
            error
        )
    return to_scorecard()


@blueprint.post("/rounds/<round_id>/preview")
def preview(round_id: str) -> str:
    _, table, game, _ = current()
    scored = game.find(round_id) or round_and_table(round_id)[0]
    round_, entry = scored.round, entry_forms.cards_entry(request.form)
    person = rounds.seated(round_, request.form.get("player", ""))
    verdict = rounds.preview(round_, person, entry) if entry.cards else scored.verdict
    if entry.cards and request.form.get("dirty"):
        feed_of(current_app).say_entering(link().table_id, round_id, person)
    state = keypad.preview_state(round_, person, entry, verdict)
    return render_template(
        "entry/_preview.html",
        round=round_,
        names=Names(table.names),
        person=person,
        entry=entry,
        verdict=verdict,
        state={"players": keypad.players_state(round_, table), **state},
    )


def _unsent(error: Exception) -> ResponseReturnValue:
    """When the form itself cannot be drawn, a page that holds its fields and sends them again."""
    if wants_json() or request.endpoint not in ("entry.save_cards", "entry.save_numbers"):
        return database_trouble(error)
    fields, typed = request.form.to_dict(), []
    for name, text in fields.items():
        zone, _, person = name.partition("-")
        if text and zone in _TYPED:
            minus = f"minus-{person}" in fields
            typed.append((_TYPED[zone], f"−{text.lstrip('-−')}" if minus else text))
    page = render_template("entry/unsent.html", message=explain(error), fields=fields, typed=typed)
    return page, 503


for _kind in DATABASE_ERRORS:
    blueprint.register_error_handler(_kind, _unsent)


def _page(
    template: str,
    scored: ScoredRound,
    table: Table,
    person: str,
    mode: str,
    fields: Mapping[str, str],
    error: str = "",
) -> str:
    return render_template(
        f"entry/{template}.html",
        round_id=scored.id,
        round=scored.round,
        table=table,
        names=Names(table.names),
        person=person,
        mode=mode,
        modes=MODES,
        fields=fields,
        error=error,
        for_all=bool(request.values.get("all")),
        keypad=keypad,
        reads_photos=photo.is_installed(),
        photo_limit=photo.MAX_PHOTO_BYTES,
    )
