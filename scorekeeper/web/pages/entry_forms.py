"""Reads entries out of the keypad's and the typed forms' fields."""

from werkzeug.datastructures import MultiDict

from scorekeeper.rummy.entries import ZONES, read_entry, zones_of
from scorekeeper.rummy.round import Entry
from scorekeeper.rummy.words import read_number
from scorekeeper.services.entries import Save
from scorekeeper.services.views import RoundView

Form = MultiDict[str, str]


def cards_entry(form: Form) -> Entry:
    return read_entry((zone, form[zone]) for zone in ZONES if form.get(zone, "").strip())


def cards_fields(view: RoundView, person: str) -> dict[str, str]:
    entry = view.round.entries.get(view.names[person], Entry())
    zones = {} if entry.total is not None else zones_of(entry)
    fields = {zone: text for zone, text in zones.items() if text != "none"}
    return {**fields, "revision": view.revision(person)}


def number_saves(form: Form, view: RoundView) -> dict[str, Save]:
    """The rows that were filled in, and changed, on the screen for everyone's numbers."""
    saves = {}
    for person in view.names:
        fields = (form.get(f"{zone}-{person}", "").strip() for zone in ("total", "table", "hand"))
        entry = _number_entry(*fields, minus=f"minus-{person}" in form)
        if (
            entry
            and (save := Save(entry, form.get(f"revision-{person}", ""))).replaces != save.revision
        ):
            saves[person] = save
    return saves


def _number_entry(total: str, table: str, hand: str, *, minus: bool) -> Entry | None:
    if total:
        points = read_number(total)
        return Entry(total=-abs(points) if minus else points)
    sums = [
        (zone, f"{read_number(text)} points")
        for zone, text in (("table", table), ("hand", hand))
        if text
    ]
    return read_entry(sums) if sums else None


def number_fields(view: RoundView) -> dict[str, str]:
    fields = {f"revision-{person}": view.revision(person) for person in view.names}
    for name, entry in view.round.entries.items():
        person = view.ids[name]
        numbers = {"total": entry.total, "table": entry.table_points, "hand": entry.hand_points}
        fields |= {f"{zone}-{person}": str(abs(n)) for zone, n in numbers.items() if n is not None}
        if (entry.total or 0) < 0:
            fields[f"minus-{person}"] = "on"
    return fields
