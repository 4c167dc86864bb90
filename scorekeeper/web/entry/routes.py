"""Entering a round: by keys, on the tape or as text."""

from flask import Blueprint, current_app, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.game import rounds
from scorekeeper.rummy.game.scored import game_id_of
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.round import Entry
from scorekeeper.rummy.scoring.provisional import zone_points
from scorekeeper.rummy.scoring.table_minus_hand import UNPLACED
from scorekeeper.services import entries
from scorekeeper.services.authors import ClashError
from scorekeeper.services.entries import Save
from scorekeeper.web.entry import forms, plain
from scorekeeper.web.entry.receipts import receipt
from scorekeeper.web.http import cookies, sent
from scorekeeper.web.http.confirmation import confirmed
from scorekeeper.web.http.context import (
    EVERYONE,
    author,
    current,
    game_and_names,
    link,
    reading,
    round_and_table,
    seat,
)
from scorekeeper.web.http.errors import (
    DATABASE_ERRORS,
    status_of,
    wants_json,
)
from scorekeeper.web.http.pools import Pool, in_pool
from scorekeeper.web.live import round_facts
from scorekeeper.web.live.feed import feed_of
from scorekeeper.web.scorecard.document import document
from scorekeeper.wording.names import Names

blueprint = Blueprint("entry", __name__)
# After any of these, a typed form comes back as it was sent.
_NOT_SAVED: tuple[type[Exception], ...] = (UnreadableError, ClashError, *DATABASE_ERRORS)


@blueprint.get("/rounds/<round_id>/enter")
def form(round_id: str) -> ResponseReturnValue:
    """The scorecard's own document, opened at this round."""
    with reading() as ledger:
        game, table = ledger.game(game_id_of(round_id)), ledger.table
    if rounds.is_ahead(game, round_id) and not wants_json():
        return document()  # The phone's own waiting rounds lead up to it.
    scored = game.round(round_id)
    facts, round_ = round_facts.round_facts(game, scored, table), scored.round
    if wants_json():
        return facts
    first = (*round_.missing, *round_.players)[0]
    person = rounds.seated(round_, request.args.get("player") or first)
    way = request.args.get("mode", "")
    if way not in round_facts.WAYS or round_.rules.scoring == "totals":
        way = round_facts.way_to_show(round_, person, table)
    is_numbers = way in ("sums", "totals")
    fields = forms.number_fields(round_) if is_numbers else forms.cards_fields(round_, person)
    return document(
        "entry/opened.html",
        facts=facts,
        plain=plain.shown(scored, table, person, way, fields),
    )


@blueprint.post("/rounds/<round_id>/cards")
def save_cards(round_id: str) -> ResponseReturnValue:
    person = request.form.get("player", "")
    way = "keypad" if request.form.get("mode") == "keypad" else "text"
    try:
        save = Save(forms.cards_entry(request.form), request.form.get("revision", ""))
        if save.entry == Entry() and not wants_json() and "sure" not in request.form:
            return plain.sent_back(round_id, person, "text", asks_if_empty=True)
        out = forms.sent_knock(request.form, person)
        expected = forms.sent_expectation(request.form)
        facts = forms.sent_at_once(request.form)
        entries.save_entries(author(), round_id, {person: save}, way, out, expected, **facts)
    except _NOT_SAVED as error:
        if wants_json():
            raise
        return plain.sent_back(round_id, person, "text", error), status_of(error)
    _note_shared_phone()
    if wants_json():
        return receipt({person: save})
    if request.form.get("all") and round_and_table(round_id)[0].round.missing:
        return confirmed(".form", round_id=round_id, all=1, mode="text")
    return confirmed("scorecard.show")


@blueprint.post("/rounds/<round_id>/numbers")
def save_numbers(round_id: str) -> ResponseReturnValue:
    round_ = (
        rounds.reaching(game_and_names(game_id_of(round_id))[0], round_id).round(round_id).round
    )
    way = next((it for it in ("sums", "keypad") if it == request.form.get("mode")), "totals")
    try:
        saves = forms.number_saves(request.form, round_)
        out, expected = (
            forms.sent_out(request.form),
            forms.sent_expectation(request.form),
        )
        facts = forms.sent_at_once(request.form)
        entries.save_entries(author(), round_id, saves, way, out, expected, **facts)
    except _NOT_SAVED as error:
        if wants_json():
            raise
        person = seat() if seat() in round_.players else round_.players[0]
        return plain.sent_back(round_id, person, way, error), status_of(error)
    _note_shared_phone()
    return receipt(saves) if wants_json() else confirmed("scorecard.show")


@blueprint.post("/rounds/<round_id>/preview")
@in_pool(Pool.SEARCHES)
def preview(round_id: str) -> str:
    _, table, game, _ = current()
    scored = game.find(round_id) or round_and_table(round_id)[0]
    round_, entry = scored.round, forms.cards_entry(request.form)
    person = rounds.seated(round_, request.form.get("player", ""))
    drafts = forms.drafts(request.form, round_) | {person: entry}
    is_empty = entry == Entry()
    verdict = scored.verdict if is_empty else rounds.preview(round_, drafts)
    if request.form.get("dirty"):
        feed_of(current_app).say_entering(link().table_id, round_id, person)
    lines = () if is_empty else verdict.sums.get(person, ())
    unplaced = (card for line in lines if line.label.code in UNPLACED for card in line.cards)
    on_table, in_hand = zone_points(round_.in_force, entry, lines)
    previewed: sent.Preview = {
        "cards": round_facts.card_faces(entry),
        "faulty": round_facts.face_names(tuple(c for fault in verdict.faults for c in fault.cards)),
        "unplaced": round_facts.face_names(tuple(unplaced)),
        "sums": {"table": on_table, "hand": in_hand} if lines else None,
    }
    return render_template(
        "entry/_preview.html",
        round=round_,
        names=Names(table.names),
        person=person,
        entry=entry,
        verdict=verdict,
        lines=lines,
        preview=previewed,
    )


def _note_shared_phone() -> None:
    """Entering for everyone answers "Who are you?"."""
    if request.form.get("all") and not cookies.recall(link().table_id).seat:
        cookies.remember(link().table_id, role="play", token=g.token, seat=EVERYONE)


for _kind in DATABASE_ERRORS:
    blueprint.register_error_handler(_kind, plain.unsent)
