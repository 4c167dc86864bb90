"""Reads entries out of the keypad's and the typed forms' fields."""

from werkzeug.datastructures import MultiDict

from scorekeeper.rummy.entries import ZONES, read_entry, zones_of
from scorekeeper.rummy.round import NOBODY, Entry, Round
from scorekeeper.rummy.words import read_number
from scorekeeper.services.entries import Save, revision

Form = MultiDict[str, str]


def cards_entry(form: Form) -> Entry:
    return read_entry((zone, form[zone]) for zone in ZONES if form.get(zone, "").strip())


def knock_facts(form: Form, person: str) -> dict[str, str | None]:
    """Nothing, unless the box was changed: someone else may have said since who knocked."""
    knocked = bool(form.get("knocked"))
    return (
        {} if knocked == (form.get("shown-out") == person) else {"out": person if knocked else None}
    )


def out_facts(form: Form) -> dict[str, str | None]:
    """Nothing, unless the choice was changed."""
    if (out := form.get("out", "")) == form.get("shown-out", ""):
        return {}
    return {"out": NOBODY if out == "nobody" else out or None}


def way_to_show(entry: Entry | None, usual: str) -> str:
    """The way of entering that can show an entry whole."""
    if entry is None:
        return usual
    if entry.total is not None:
        return "totals"
    if entry.table_points is not None or entry.hand_points is not None:
        return "text" if entry.cards else "sums"
    return "text" if usual == "text" else "keypad"


def cards_fields(round_: Round, person: str) -> dict[str, str]:
    entry = round_.entries.get(person, Entry())
    zones = {} if entry.total is not None else zones_of(entry)
    fields = {zone: text for zone, text in zones.items() if text != "none"}
    return {**fields, "revision": revision(round_.entries.get(person))}


def number_saves(form: Form, round_: Round) -> dict[str, Save]:
    """The rows that were filled in, and changed, on the screen for everyone's numbers."""
    saves = {}
    for person in round_.players:
        fields = (form.get(f"{zone}-{person}", "").strip() for zone in ("total", "table", "hand"))
        entry = _number_entry(*fields, minus=f"minus-{person}" in form)
        if entry and (replaces := form.get(f"revision-{person}", "")) != revision(entry):
            saves[person] = Save(entry, replaces)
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


def number_fields(round_: Round) -> dict[str, str]:
    fields = {
        f"revision-{person}": revision(round_.entries.get(person)) for person in round_.players
    }
    for person, entry in round_.entries.items():
        numbers = {"total": entry.total, "table": entry.table_points, "hand": entry.hand_points}
        fields |= {f"{zone}-{person}": str(abs(n)) for zone, n in numbers.items() if n is not None}
        if (entry.total or 0) < 0:
            fields[f"minus-{person}"] = "on"
    return fields
