import copy
import io
import json
import lzma
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scorekeeper.services.transfer import packing

from scorekeeper.config import Settings
from scorekeeper.services import games, notes, rulings, seating
from scorekeeper.services.store import Author
from scorekeeper.web import create_app
from tests.sheets import sheet_text
from tests.web.visitors import LEGAL, STRAY, Table, Visitor

FORMAT_1 = (
    Path(__file__).parent.parent / "files/format-1.scorekeeper"
)  # Never write this file again.
ROUNDS = [
    LEGAL,
    STRAY,
    f"{STRAY} | overrule: Gran says so",
    f"{LEGAL} | Ann awarded: 99 | Bob awarded: 30",
    "Ann total: 510 | Bob total: -5 | Bob adjust: -10 misdeal | out: Ann",
    "Ann table: 40 points | Ann hand: 3 points | away: Bob | dealer: Ann",
    "Bob table: 4-6S",
    "rules: bicycle | Ann table: 2-4H AS AD AC | Ann hand: 9C | Bob table: AH",
]


@pytest.fixture(scope="module")
def elsewhere(new_database):
    app = create_app(Settings(database=new_database(), cdn=False))
    app.testing = True
    return app


def download(table, path):
    return table.app.test_client().get(path).data


def preview(app, data, path="/import"):
    return Visitor(app).post(path, {"file": (io.BytesIO(data), "any.name")})


def imported(app, data, **answers):
    page = preview(app, data).submit("/import", **answers)
    assert page.path.startswith("/play/"), page.text
    table = Table.__new__(Table)
    table.app, table.play = app, page.path.rstrip("/")
    table.api = table.play.replace("/play", "/api/tables")
    return table


def author(table):
    return Author(table.app.extensions["site"].store, table.game.row.table_id)


def result(table):
    return table.state | {"version": None}


def lived_in(app):
    table = Table(app, sheet_text(*ROUNDS))
    first = table.game.row.id
    notes.write_note(author(table), first, "At Gran’s")
    games.set_stopped(author(table), first, stopped=True)
    for _ in range(2):
        games.start_game(author(table), table.game.row.id, table.game.sheet())
    games.delete_game(author(table), table.game.row.id)
    seating.join(author(table), table.game.row.id, "=1+1", 50)
    seating.rename(author(table), table.game.row.id, table.ids["Bob"], "Zoë")
    seating.set_away(author(table), table.game.row.id, table.ids["Ann"], away=True)
    rulings.add_house_rule(author(table), "No <b>phones</b>")
    table.put(1, "Ann total: 7")
    return table


def without_ids(data):
    document = json.loads(lzma.decompress(data))
    document["people"].sort(key=lambda person: person["name"])
    seen = {}
    text = json.dumps(document)
    return re.sub(r"\b[0-9a-f]{16}\b", lambda id_: str(seen.setdefault(id_[0], len(seen))), text)


@settings(max_examples=10)
@given(st.lists(st.sampled_from(ROUNDS), max_size=4), st.sampled_from(["standard", "pagat + boathouse"]))  # fmt: skip
def test_export_then_import_gives_the_same_game(app, elsewhere, rounds, rules):
    table = Table(app, sheet_text(*rounds, rules=rules, target=250))
    for path in (table.game_path("export.txt"), table.game_path("export.json"), f"{table.play}/export"):  # fmt: skip
        twin = imported(elsewhere, download(table, path))
        assert (twin.sheet, twin.totals) == (table.sheet, table.totals)
        assert twin.state["winners"] == table.state["winners"]
    spreadsheet = download(table, table.game_path("export.csv"))
    assert imported(elsewhere, spreadsheet).totals == table.totals


def test_a_table_arrives_whole_and_twice_with_new_links(app, elsewhere):
    table = lived_in(app)
    data = download(table, f"{table.play}/export")
    with author(table).store.reading(table.game.row.table_id) as stored:
        for secret in ("id", "play_token", "watch_token", "host_key"):
            assert getattr(stored.row, secret).encode() not in lzma.decompress(data)
    first, second = imported(elsewhere, data), imported(elsewhere, data)
    assert len({table.play, first.play, second.play}) == 3
    for twin in (first, second):
        assert without_ids(download(twin, f"{twin.play}/export")) == without_ids(data)
    first.open("/history").submit(f"/{first.state['version']}/undo")
    assert result(first) != result(second) == result(table)


def test_a_file_of_format_1_always_imports(app):
    table = imported(app, FORMAT_1.read_bytes())
    assert table.state["totals"] == {"Ann": 678, "Zoë": 75, "=1+1": 0}


def test_a_file_too_large_for_the_preview_to_carry_is_chosen_again(app):
    data = lzma.decompress(FORMAT_1.read_bytes()).ljust(900_000)
    assert "Choose it once more" in preview(app, data).text
    assert imported(app, data, file=(io.BytesIO(data), "again")).totals == (678, 75, 0)


def test_an_undo_that_would_break_the_table_is_not_offered(app):
    document = json.loads(lzma.decompress(FORMAT_1.read_bytes()))
    game, change = document["games"][-2], document["history"][-1]
    change["edits"] = [{"kind": "game", "id": game["id"], "before": {"seats": []}, "after": {"seats": game["seats"]}}]  # fmt: skip
    table = imported(app, json.dumps(document).encode())
    assert Visitor(app).post(f"{table.play}/history/{change['version']}/undo").status == 409


def test_json_keeps_what_a_scoresheet_cannot(app, new_table):
    table, other = new_table(LEGAL), new_table()
    notes.write_note(author(table), table.game.row.id, "At Gran’s")
    games.set_stopped(author(table), table.game.row.id, stopped=True)
    data = download(table, table.game_path("export.json"))
    page = preview(app, data, f"{other.play}/import")
    assert other.state["version"] == 1
    page.submit("/import"), page.submit("/import")
    assert other.state["version"] == 2
    assert download(other, other.game_path("export.json")) == data
    other.open("/history")


def test_names_stay_text_in_spreadsheets_and_headers(app):
    table = Table(app, 'players: =1+1, "../李"\nround\n=1+1 total: -5\n"../李" total: 9')
    answer = app.test_client().get(table.game_path("export.csv").replace(table.play, table.watch))
    assert answer.data.startswith(b"\xef\xbb\xbfRound,'=1+1,")
    assert answer.headers["Content-Disposition"].endswith("-1-1-%E6%9D%8E.csv")
    assert answer.headers["Cache-Control"] == "no-store"
    assert imported(app, answer.data).state["totals"] == {"=1+1": -5, '"../李"': 9}


def test_watchers_neither_take_the_table_nor_import(visitor, new_table):
    watch = new_table().watch
    assert visitor.get(f"{watch}/export").status == visitor.post(f"{watch}/import").status == 403


def test_unclear_numbers_are_asked_about_and_the_game_is_chosen(app):
    data = b"Ann;Bob\n10;20\n35;45\n"
    assert "Say whether" in preview(app, data).submit("/import").text
    assert (
        "4 players" in preview(app, data).submit("/import", meaning="scores", game="persian").text
    )
    table = imported(app, data, meaning="running", game="pagat")
    assert (table.totals, table.game.rules.game) == ((35, 45), "pagat")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "Choose a file"),
        (b"players: Ann, Bob\nround\nCal total: 5", "Line 3: “cal” is not playing"),
        (b'{"a": 1}', "not a game or a table"),
        (b'{"a": ' + b"[" * 100_000, "not complete JSON"),
        (b'{"format": "scorekeeper-table", "version": 2}', "newer release"),
        (b'{"format": "scorekeeper-table", "version": 1}', "“people” is missing"),
        (lzma.compress(b"{}")[:-9], "its end is missing"),
        (lzma.compress(b" " * 200_000), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_gives_the_cause(app, monkeypatch, data, cause):
    monkeypatch.setattr(packing, "MAX_UNPACKED", 100_000)
    page = preview(app, data)
    assert (page.status, cause in page.text) == (422, True), page.text


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], list | dict) and key != "options":
            yield from places(value[key])


@pytest.mark.parametrize("seed", range(40))
def test_a_damaged_table_is_refused_or_breaks_no_page(app, seed):
    rng, document = random.Random(seed), json.loads(lzma.decompress(FORMAT_1.read_bytes()))
    people = [person["id"] for person in document["people"]]
    part = rng.choice([document, document["games"][1], document["history"][-4:]])
    holder, key = rng.choice(list(places(part)))
    odd = [None, True, -1, 10**30, "", "\ud800", [], {}, people, *people]
    holder[key] = copy.deepcopy(rng.choice(odd))
    data = lzma.compress(json.dumps(document).encode(), preset=0)
    if preview(app, data).status == 422:
        return
    table = imported(app, data)
    rounds = [table.round_path(view.number) for view in table.game.rounds]
    for path in ("/history", "/rules", "/record", table.game_path("export.json"), *rounds):
        assert table.open(path).status == 200
    history = table.open("/history")
    for action in list(history.forms)[:3]:
        assert history.visitor.post(action).status in (200, 409)
    assert table.open().status == 200
