"""Reads entries out of the fields that the keys, the tape and the plain forms send."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from werkzeug.datastructures import MultiDict

from scorekeeper.rummy.entries import (
    CARD_ZONES,
    SUM_ZONES,
    check_suits_game,
    tapes_of,
    with_cards_of,
    with_terms,
    with_zone,
)
from scorekeeper.rummy.game.rounds import seated
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.round import NOBODY, Entry, Round
from scorekeeper.rummy.tape import read_terms
from scorekeeper.services.arrivals import Expected
from scorekeeper.services.entries import Out, Save, revision
from scorekeeper.web.http.errors import FieldError
from scorekeeper.web.live.round_facts import card_fields, out_field

Form = MultiDict[str, str]


def cards_entry(form: Form, suffix: str = "") -> Entry:
    entry = None
    for zone in CARD_ZONES:
        if (text := form.get(zone + suffix, "")).strip():
            with _field(zone):
                entry = with_zone(entry, zone, text)
    return entry or Entry()


def drafts(form: Form, round_: Round) -> dict[str, Entry]:
    """The cards that a photo of the whole table gave the players, which are not yet saved."""
    found = {}
    for person in round_.playing:
        with suppress(FieldError):  # That is said when their own cards are shown.
            if f"hand-cards-{person}" in form:
                found[person] = cards_entry(form, f"-cards-{person}")
    return found


def sent_knock(form: Form, person: str) -> Out | None:
    """Nothing, unless the box was changed: someone else may have said since who knocked."""
    knocked, shown = bool(form.get("knocked")), form.get("shown-out", "")
    if knocked == (shown == person):
        return None
    return Out(person if knocked else None, read_out(shown))


def sent_out(form: Form) -> Out | None:
    """Nothing, unless the choice was changed."""
    out, shown = form.get("out", ""), form.get("shown-out", "")
    return None if out == shown else Out(read_out(out), read_out(shown))


def sent_at_once(form: Form) -> dict[str, bool]:
    """The round's fact, unless the box was left as it was shown."""
    at_once = bool(form.get("at-once"))
    return {} if at_once == bool(form.get("shown-at-once")) else {"at_once": at_once}


def sent_expectation(form: Form) -> Expected | None:
    number = form.get("expects", type=int)
    return Expected(number, "plays-on" in form, "insists" in form) if number else None


def read_out(field: str) -> str | None:
    return NOBODY if field == "nobody" else field or None


def cards_fields(round_: Round, person: str) -> dict[str, str]:
    entry = round_.entries.get(person)
    return {**card_fields(entry or Entry()), "revision": revision(entry)}


def number_saves(form: Form, round_: Round) -> dict[str, Save]:
    """The rows that were filled in, and changed."""
    saves = {}
    rows = [name.removeprefix("revision-") for name in form if name.startswith("revision-")]
    for person in dict.fromkeys([*round_.players, *rows]):
        entry = _number_entry(form, round_, person)
        if entry and (replaces := form.get(f"revision-{person}", "")) != revision(entry):
            saves[seated(round_, person)] = Save(entry, replaces)
    return saves


def number_fields(round_: Round) -> dict[str, str]:
    fields = {f"revision-{p}": revision(round_.entries.get(p)) for p in round_.players}
    for person, entry in round_.entries.items():
        fields |= {f"{zone}-{person}": tape for zone, tape in tapes_of(entry).items()}
    return fields | {"out": out_field(round_.out)}


def _number_entry(form: Form, round_: Round, person: str) -> Entry | None:
    entry = None
    for zone in SUM_ZONES:
        if text := form.get(name := f"{zone}-{person}", "").strip():
            with _field(name):
                entry = with_terms(entry, zone, read_terms(text))
                check_suits_game(entry, round_.rules)
    has_draft = f"hand-cards-{person}" in form
    cards = cards_entry(form, f"-cards-{person}") if has_draft else round_.entries.get(person)
    if has_draft and form.get("mode") == "keypad":  # Everyone's cards, from one photo.
        return cards
    return entry and with_cards_of(cards, entry)


@contextmanager
def _field(name: str) -> Iterator[None]:
    try:
        yield
    except UnreadableError as error:
        raise FieldError(name, *error.problems) from None
