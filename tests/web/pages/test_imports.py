import copy
import io
import json
import lzma
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.config import Settings
from scorekeeper.formats import packed_json
from scorekeeper.formats.table_file import reader
from scorekeeper.formats.uploads import MAX_UPLOAD_BYTES
from scorekeeper.web import create_app
from tests.sheets import sheet_text
from tests.web.visitors import (
    LEGAL,
    ON_BOTH_DATABASES,
    STRAY,
    WON,
    Table,
    Visitor,
    assert_sound,
    imported,
    preview,
)

FORMAT_1 = (
    Path(__file__).parent.parent / "files/format-1.scorekeeper"
)  # Never write this file again.
BROKEN = sorted(Path(__file__).parents[2].glob("storage/format_1/exports/broken-*.scorekeeper"))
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
def elsewhere(tmp_path_factory):
    app = create_app(Settings(data_dir=str(tmp_path_factory.mktemp("elsewhere")), cdn=False))
    app.testing = True
    return app


def result(table):
    return table.state | {"version": None}


def lived_in(app):
    table = Table(app, sheet_text(*ROUNDS))
    table.open(f"/record/{table.game.id}").tap("Save note", note="At Gran’s")
    table.open("/more").submit("/stop").tap("Stop without it")
    for _ in range(2):
        table.open(table.game_path("next")).tap("Start")
    table.open(f"/record/{table.game.id}").tap("Delete the game")
    table.seating("join", name="=1+1", score="50")
    table.seating("rename", "Bob", name="Zoë")
    table.seating("away", "Ann")
    table.open("/rules/settle").tap("Write it down", text="No <b>phones</b>")
    table.put(1, "Ann total: 7")
    assert table.version == 11
    return table


@settings(max_examples=10)
@given(st.lists(st.sampled_from(ROUNDS), max_size=4), st.sampled_from(["standard", "pagat + boathouse"]))  # fmt: skip
def test_export_then_import_gives_the_same_game(app, elsewhere, rounds, rules):
    table = Table(app, sheet_text(*rounds, rules=rules, target=250))
    for path in (table.game_path("export.txt"), table.game_path("export.json"), f"{table.play}/export"):  # fmt: skip
        twin = imported(elsewhere, table.download(path))
        assert (twin.sheet, twin.totals) == (table.sheet, table.totals)
        assert twin.state["winners"] == table.state["winners"]
    spreadsheet = table.download(table.game_path("export.csv"))
    assert imported(elsewhere, spreadsheet).totals == table.totals


@ON_BOTH_DATABASES
def test_a_table_arrives_whole_and_twice_with_new_links(app, elsewhere):
    table = lived_in(app)
    data = table.download(f"{table.play}/export")
    for secret in ("id", "play_token", "watch_token", "host_key"):
        assert getattr(table.current.row, secret).encode() not in lzma.decompress(data)
    first, second = imported(elsewhere, data), imported(elsewhere, data)
    assert len({table.play, first.play, second.play}) == 3
    for twin in (first, second):
        assert lzma.decompress(twin.download()) == lzma.decompress(data)
    first.open("/history").submit(f"/{first.state['version']}/undo")
    assert result(first) != result(second) == result(table)


def test_a_file_of_format_1_always_imports(app):
    table = imported(app, FORMAT_1.read_bytes())
    assert table.state["totals"] == {"Ann": 678, "Zoë": 75, "=1+1": 0}


@pytest.mark.parametrize("path", BROKEN, ids=lambda path: path.stem)
def test_a_table_that_format_1_left_broken_imports_and_opens(app, path):
    assert_sound(imported(app, path.read_bytes()))


def test_a_file_too_large_for_the_preview_to_carry_is_chosen_again(app, new_table):
    data = lzma.decompress(new_table(LEGAL).download()).ljust(900_000)
    assert "Choose it once more" in preview(app, data).text
    assert imported(app, data, file=(io.BytesIO(data), "again")).totals == (23, 30)


def test_a_format_1_undo_that_would_break_the_table_is_not_offered(app):
    document = json.loads(lzma.decompress(FORMAT_1.read_bytes()))
    game, change = document["games"][-2], document["history"][-1]
    change["edits"] = [{"kind": "game", "id": game["id"], "before": {"seats": []}, "after": {"seats": game["seats"]}}]  # fmt: skip
    table = imported(app, json.dumps(document).encode())
    assert Visitor(app).post(f"{table.play}/history/{change['version']}/undo").status == 409


def test_json_keeps_what_a_scoresheet_cannot(app, new_table):
    table, other = new_table(LEGAL), new_table()
    table.open(f"/record/{table.game.id}").tap("Save note", note="At Gran’s")
    table.open("/more").submit("/stop")
    data = table.download(table.game_path("export.json"))
    page = preview(app, data, f"{other.play}/import")
    assert other.state["version"] == 1
    page.submit("/import"), page.submit("/import")
    assert other.state["version"] == 2
    assert other.download(other.game_path("export.json")) == data
    assert "Imported a game" in other.open("/history").text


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


def test_the_meaning_of_the_numbers_and_the_game_can_be_chosen(app):
    data = b"Ann;Bob\n10;20\n35;45\n"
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
        (b'{"format": "scorekeeper-table", "version": 4}', "newer release"),
        (b'{"format": "scorekeeper-table", "version": 2}', "damaged at created_at"),
        (b'{"format": "scorekeeper-table", "version": 1}', "The file is damaged"),
        (lzma.compress(b"{}")[:-9], "its end is missing"),
        (lzma.compress(b" " * 200_000), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_gives_the_cause(app, monkeypatch, data, cause):
    monkeypatch.setattr(packed_json, "MAX_UNPACKED", 100_000)
    page = preview(app, data)
    assert (page.status, cause in page.text) == (422, True), page.text


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], list | dict) and key != "options":
            yield from places(value[key])


@pytest.fixture(scope="module", params=["format_1", "format_2"])
def whole(request, app):
    return FORMAT_1.read_bytes() if request.param == "format_1" else lived_in(app).download()


@pytest.mark.parametrize("seed", range(40))
def test_a_damaged_table_is_refused_or_breaks_no_page(app, whole, seed):
    rng, document = random.Random(seed), json.loads(lzma.decompress(whole))
    people = [each["id"] for each in document.get("people", ())] or [*document["table"]["names"]]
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


def test_an_imported_history_cannot_undo_a_person_away(app, new_table):
    table = new_table(LEGAL)
    table.seating("rename", "Ann", name="Annie")
    document = json.loads(lzma.decompress(table.download()))
    del document["history"][-1]["edits"]["before"]
    assert not imported(app, json.dumps(document).encode()).can_undo(2)


def import_into(table, text):
    return preview(table.app, text.encode(), f"{table.play}/import")


def game_count(table):
    with table.reading() as ledger:
        return ledger.game_count


def test_an_import_renames_nobody(app):
    table = Table(app, "players: Mum, Zoë")
    people = table.ids
    asked = import_into(table, "players: MUM, ZOË, Kid\nround\nmum total: 5")
    assert "Round Mum Zoë Kid" in asked.text
    asked.submit("/import")
    assert table.seats == ("Mum", "Zoë", "Kid")
    assert table.ids.items() > people.items()


@pytest.mark.parametrize("text", [sheet_text(WON), sheet_text(LEGAL), "Ann,Bob\n5,6"], ids=["won", "unfinished", "csv"])  # fmt: skip
@pytest.mark.parametrize(
    ("rounds", "stays"),
    [([], False), (["Ann total: 1"], True), (["Ann total: 1 | Bob total: 2"], True), (["Ann total: 1 | Bob total: 600"], False)],
    ids=["fresh", "first round open", "under way", "over"],
)  # fmt: skip
@ON_BOTH_DATABASES
def test_an_import_acts_once_spares_a_game_in_progress_and_can_be_undone(
    new_table, text, rounds, stays
):
    table = new_table(*rounds)
    before, page = table.game, import_into(table, text)
    assert ("stays on the scorecard" in page.text) == stays
    assert page.submit("/import").path == page.submit("/import").path
    assert (table.game == before, game_count(table), table.version) == (stays, 2, 2)
    table.undo()
    assert (table.game, game_count(table)) == (before, 1)
    table.undo()
    assert (table.game == before, game_count(table)) == (stays, 2)
    assert_sound(table)


def test_an_import_spares_a_game_that_began_after_the_preview(new_table):
    table = new_table()
    page = import_into(table, sheet_text(WON))
    table.put(1, LEGAL)
    assert "Ann wins!" in page.submit("/import").text
    assert table.totals == (23, 30)


def test_a_finished_import_spares_a_rematch_in_its_first_round(new_table):
    table = new_table(WON)
    table.open().tap("Rematch")
    rematch = table.game
    import_into(table, sheet_text(WON)).submit("/import")
    assert table.game == rematch


@pytest.mark.parametrize("path", ["/export", "export.txt", "export.csv", "export.json"])
def test_a_double_tap_on_import_makes_one_table_with_its_starting_scores(app, new_table, path):
    table = new_table(LEGAL)
    table.seating("join", name="Cal", score="40", minus="on")
    page = preview(app, table.download(path if path == "/export" else table.game_path(path)))
    first, second = (page.submit("/import") for _ in range(2))
    assert first.path == second.path
    twin = Table.shown_on(second)
    assert (twin.totals, twin.game.starts) == ((23, 30, -40), {twin.ids["Cal"]: -40})
    assert len(twin.game.rounds) == 1


@pytest.mark.parametrize(("size", "status"), [(MAX_UPLOAD_BYTES - 1000, 200), (MAX_UPLOAD_BYTES, 413)])  # fmt: skip
def test_the_real_server_takes_a_table_file_up_to_the_limit(server, size, status):
    answer = server.upload(FORMAT_1.read_bytes().ljust(size, b"\0"))
    assert (answer[0], "A whole table" in answer[1]) == (status, status == 200)


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "multipart/form-data"])
@pytest.mark.parametrize("cells", ["1," * 600_000, ["1," * 300_000] * 2], ids=["one", "two"])
def test_too_much_pasted_text_is_told_to_come_as_a_file(app, kind, cells):
    answer = app.test_client().post("/import", data={"cells": cells}, content_type=kind)
    assert (answer.status_code, "too much to paste" in answer.text) == (422, True)


def test_a_format_1_file_of_too_many_rounds_is_refused(app, monkeypatch):
    monkeypatch.setattr(reader, "_MOST_FORMAT_1_ROWS", 2)
    assert "The limit is 2 games and rounds" in preview(app, FORMAT_1.read_bytes()).text


def test_a_large_form_of_empty_fields_is_refused_before_it_is_parsed(app):
    kind = "application/x-www-form-urlencoded"
    answer = app.test_client().post("/import", data="a&" * 600_000, content_type=kind)
    assert (answer.status_code, "too much to paste" in answer.text) == (422, True)
