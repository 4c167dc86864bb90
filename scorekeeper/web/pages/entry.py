"""Entering a round: on the keypad, as text, or as numbers."""

from collections.abc import Mapping

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper import photo
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.round import NOBODY
from scorekeeper.services import entries
from scorekeeper.services.entries import Save, name_at
from scorekeeper.services.errors import StaleEntryError
from scorekeeper.services.views import RoundView
from scorekeeper.web.http.context import author, current, link, reading, seat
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
    view = _view(round_id)
    missing = [view.ids[name] for name in view.round.missing]
    person = request.args.get("player") or next(iter(missing), view.row.seats[0])
    name_at(view, person)
    mode = request.args.get("mode") or view.mode_of(person) or view.people[person].entry_mode
    if view.round.rules.scoring == "totals" or mode not in MODES:
        mode = "totals"
    if mode in ("sums", "totals"):
        return _page("numbers", view, person, mode, entry_forms.number_fields(view))
    if view.round.in_force.wild_rank == "each_round":
        return _page("wild", view, person, mode, {})
    fields = entry_forms.cards_fields(view, person)
    if tapped := {zone: request.args[zone] for zone in ("table", "hand") if zone in request.args}:
        fields = {"revision": request.args.get("revision", ""), **tapped}
    return _page(mode, view, person, mode, fields)


@blueprint.post("/rounds/<round_id>/cards")
def save_cards(round_id: str) -> ResponseReturnValue:
    person = request.form.get("player", "")
    mode = "keypad" if request.form.get("mode") == "keypad" else "text"
    try:
        save = Save(entry_forms.cards_entry(request.form), request.form.get("revision", ""))
        out = person if request.form.get("knocked") else None
        entries.save_entries(author(), round_id, {person: save}, mode, out)
    except _NOT_SAVED as error:
        if wants_json():
            raise
        revision = (
            {"revision": error.revisions[person]} if isinstance(error, StaleEntryError) else {}
        )
        fields = {**request.form.to_dict(), **revision}
        page = _page("text", _view(round_id), person, "text", fields, explain(error))
        return page, status_of(error)
    if wants_json():
        return {"revision": save.revision}
    if request.form.get("all") and _view(round_id).round.missing:
        return redirect(url_for(".form", round_id=round_id, all=1, mode="text"), 303)
    return to_scorecard()


@blueprint.post("/rounds/<round_id>/numbers")
def save_numbers(round_id: str) -> ResponseReturnValue:
    view = _view(round_id)
    mode = "sums" if request.form.get("mode") == "sums" else "totals"
    out = request.form.get("out") or None
    try:
        saves = entry_forms.number_saves(request.form, view)
        entries.save_entries(author(), round_id, saves, mode, NOBODY if out == "nobody" else out)
    except _NOT_SAVED as error:
        stale = error.revisions if isinstance(error, StaleEntryError) else {}
        fields = request.form.to_dict() | {
            f"revision-{p}": revision for p, revision in stale.items()
        }
        person = seat() if seat() in view.names else view.row.seats[0]
        return _page("numbers", view, person, mode, fields, explain(error)), status_of(error)
    return to_scorecard()


@blueprint.post("/rounds/<round_id>/preview")
def preview(round_id: str) -> str:
    playing, person = current().game.current_round, request.form.get("player", "")
    view = playing if playing.row.id == round_id else _view(round_id)
    name, entry = name_at(view, person), entry_forms.cards_entry(request.form)
    verdict = entries.preview(view, person, entry) if entry.cards else view.report
    if entry.cards and request.form.get("dirty"):
        feed_of(current_app).say_entering(link().table_id, round_id, person)
    return render_template(
        "entry/_preview.html",
        view=view,
        name=name,
        entry=entry,
        verdict=verdict,
        state=keypad.preview_state(view, name, entry, verdict),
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


def _view(round_id: str) -> RoundView:
    with reading() as table:
        return table.round(round_id)


def _page(
    template: str,
    view: RoundView,
    person: str,
    mode: str,
    fields: Mapping[str, str],
    error: str = "",
) -> str:
    return render_template(
        f"entry/{template}.html",
        view=view,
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
