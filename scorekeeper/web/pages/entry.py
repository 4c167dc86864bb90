"""Entering a round: by keys, on the tape or as text. Without scripts, on plain forms."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, current_app, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.game import rounds
from scorekeeper.rummy.game.scored import game_id_of
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.round import Entry
from scorekeeper.rummy.scoring.provisional import zone_points
from scorekeeper.rummy.scoring.table_minus_hand import UNPLACED
from scorekeeper.rummy.tape import zones_apart
from scorekeeper.services import entries
from scorekeeper.services.entries import Save, StaleEntryError
from scorekeeper.web.http import memory
from scorekeeper.web.http.context import (
    EVERYONE,
    author,
    current,
    link,
    operation,
    reading,
    round_and_table,
    seat,
)
from scorekeeper.web.http.errors import (
    DATABASE_ERRORS,
    FieldError,
    database_trouble,
    explain,
    status_of,
    wants_json,
)
from scorekeeper.web.live import entering
from scorekeeper.web.live.feed import feed_of
from scorekeeper.web.pages import entry_forms
from scorekeeper.web.pages.confirmation import confirmation_of, confirmed
from scorekeeper.web.pages.scorecard import document
from scorekeeper.wording.names import Names

blueprint = Blueprint("entry", __name__)
_WAYS = ("keypad", "text", "sums", "totals")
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
def form(round_id: str) -> ResponseReturnValue:
    """The scorecard's own document, opened at this round."""
    with reading() as ledger:
        game, table = ledger.game(game_id_of(round_id)), ledger.table
    scored = game.round(round_id)
    facts, round_ = entering.round_facts(game, scored, table), scored.round
    if wants_json():
        return facts
    first = (*round_.missing, *round_.players)[0]
    person = rounds.seated(round_, request.args.get("player") or first)
    way = request.args.get("mode", "")
    if way not in _WAYS or round_.rules.scoring == "totals":
        way = entering.way_to_show(round_, person, table)
    is_numbers = way in ("sums", "totals")
    fields = (
        entry_forms.number_fields(round_)
        if is_numbers
        else entry_forms.cards_fields(round_, person)
    )
    return document("entry/opened.html", facts=facts, plain=_plain(round_id, person, way, fields))


@blueprint.post("/rounds/<round_id>/cards")
def save_cards(round_id: str) -> ResponseReturnValue:
    person = request.form.get("player", "")
    way = "keypad" if request.form.get("mode") == "keypad" else "text"
    try:
        save = Save(entry_forms.cards_entry(request.form), request.form.get("revision", ""))
        if save.entry == Entry() and not wants_json() and "sure" not in request.form:
            return _form_again(round_id, person, "text", asks_if_empty=True)
        out = entry_forms.sent_knock(request.form, person)
        entries.save_entries(author(), round_id, {person: save}, way, out)
    except _NOT_SAVED as error:
        if wants_json():
            raise
        return _form_again(round_id, person, "text", error), status_of(error)
    _note_shared_phone()
    if wants_json():
        return {"revision": entries.revision(save.entry), **receipt({person: save})}
    if request.form.get("all") and round_and_table(round_id)[0].round.missing:
        return confirmed(".form", round_id=round_id, all=1, mode="text")
    return confirmed("scorecard.show")


@blueprint.post("/rounds/<round_id>/numbers")
def save_numbers(round_id: str) -> ResponseReturnValue:
    round_ = round_and_table(round_id)[0].round
    way = "sums" if request.form.get("mode") == "sums" else "totals"
    try:
        saves = entry_forms.number_saves(request.form, round_)
        entries.save_entries(author(), round_id, saves, way, entry_forms.sent_out(request.form))
    except _NOT_SAVED as error:
        if wants_json():
            raise
        person = seat() if seat() in round_.players else round_.players[0]
        return _form_again(round_id, person, way, error), status_of(error)
    _note_shared_phone()
    return receipt(saves) if wants_json() else confirmed("scorecard.show")


@blueprint.post("/rounds/<round_id>/preview")
def preview(round_id: str) -> str:
    _, table, game, _ = current()
    scored = game.find(round_id) or round_and_table(round_id)[0]
    round_, entry = scored.round, entry_forms.cards_entry(request.form)
    person = rounds.seated(round_, request.form.get("player", ""))
    is_empty = entry == Entry()
    verdict = scored.verdict if is_empty else rounds.preview(round_, person, entry)
    if request.form.get("dirty"):
        feed_of(current_app).say_entering(link().table_id, round_id, person)
    lines = () if is_empty else verdict.sums.get(person, ())
    unplaced = (card for line in lines if line.label.code in UNPLACED for card in line.cards)
    reading_of_it = {
        "cards": entering.card_faces(entry),
        "faulty": entering.face_names(tuple(c for fault in verdict.faults for c in fault.cards)),
        "unplaced": entering.face_names(tuple(unplaced)),
        "sums": zone_points(round_.in_force, entry, lines) if lines else None,
    }
    return render_template(
        "entry/_preview.html",
        round=round_,
        names=Names(table.names),
        person=person,
        entry=entry,
        verdict=verdict,
        lines=lines,
        reading=reading_of_it,
    )


def receipt(saves: Mapping[str, Save]) -> dict[str, Any]:
    """The answer to a phone's outbox. It brings the scorecard, which the stream may be slow to."""
    done = confirmation_of(operation())
    return {
        "revisions": {person: entries.revision(save.entry) for person, save in saves.items()},
        "confirmation": done and done._asdict(),
        "scorecard": feed_of(current_app).scorecard(link().table_id).for_phone(),
    }


def _note_shared_phone() -> None:
    """Entering for everyone answers "Who are you?"."""
    if request.form.get("all") and not memory.recall(link().table_id).seat:
        memory.remember(link().table_id, role="play", token=g.token, seat=EVERYONE)


def _plain(round_id: str, person: str, way: str, fields: Mapping[str, str]) -> dict[str, Any]:
    """What a form without scripts shows."""
    scored, table = round_and_table(round_id)
    return {
        "round_id": round_id,
        "round": scored.round,
        "names": Names(table.names),
        "person": person,
        "way": "text" if way == "keypad" else way,
        "tape_way": entering.tape_way(scored.round),
        "zones": zones_apart(scored.round.rules) if way == "sums" else ("total",),
        "shown_out": entering.out_field(scored.round),
        "for_all": bool(request.values.get("all")),
        "fields": fields,
    }


def _form_again(
    round_id: str, person: str, way: str, error: Exception | None = None, **more: bool
) -> str:
    fields = entry_forms.as_typed(request.form).to_dict()
    for player, revision in error.revisions.items() if isinstance(error, StaleEntryError) else ():
        fields["revision" if way == "text" else f"revision-{player}"] = revision
    plain = _plain(round_id, person, way, fields) | more
    if error:
        plain |= {"error": explain(error), "faulty": isinstance(error, FieldError) and error.field}
    return render_template("entry/again.html", plain=plain)


def _unsent(error: Exception) -> ResponseReturnValue:
    """When the form itself cannot be drawn, a page that holds its fields and sends them again."""
    if wants_json() or request.endpoint not in ("entry.save_cards", "entry.save_numbers"):
        return database_trouble(error)
    fields = entry_forms.as_typed(request.form).to_dict()
    zones = ((name.partition("-")[0], text) for name, text in fields.items() if text)
    typed = [(_TYPED[zone], text) for zone, text in zones if zone in _TYPED]
    page = render_template("entry/unsent.html", message=explain(error), fields=fields, typed=typed)
    return page, 503


for _kind in DATABASE_ERRORS:
    blueprint.register_error_handler(_kind, _unsent)
