import pytest

from scorekeeper.services.tables import all_tables
from scorekeeper.web import MAX_BODY
from tests.sheets import result, sheet_text
from tests.web.visitors import LEGAL, ON_BOTH_DATABASES, STRAY, Table

AMBIGUOUS = "Ann table: AH 2H 3H 4H AS AD AC | Bob hand: 5C"


def test_a_new_table_has_three_absolute_links(visitor):
    answer = visitor.client.post("/api/tables", data=sheet_text(), base_url="http://lan.test:8500")
    assert answer.status_code == 201
    assert set(answer.json) == {"play_url", "watch_url", "api_url"}
    for url in answer.json.values():
        assert url.startswith("http://lan.test:8500/")
        assert visitor.client.get(url).status_code == 200


@pytest.mark.parametrize(
    ("rounds", "header", "status"),
    [
        ([], {}, "ok"),
        ([LEGAL, "Ann total: 480 | Bob total: -20"], {}, "ok"),
        ([STRAY, LEGAL], {}, "illegal"),
        ([f"{STRAY} | overrule: we saw it"], {}, "ok"),
        (["Ann total: 5"], {}, "incomplete"),
        ([AMBIGUOUS], {"rules": "standard + ace-values"}, "ambiguous"),
        ([f"{LEGAL} | Ann awarded: 99 | Bob awarded: 30"], {}, "ok"),
        ([f"{LEGAL} | away: Cal | Cal adjust: 40 late | dealer: Bob"], {"players": 3}, "ok"),
        ([f"{LEGAL} | Cal hand: 2S | Dee total: 9"], {"players": 4, "partners": "yes"}, "ok"),
        ([f"{LEGAL} | wild: 6"], {"rules": "5000"}, "ok"),
        ([LEGAL, f"{LEGAL} | option hand_ace: 20"], {"target": 50}, "ok"),
    ],
)
def test_a_game_reads_as_on_the_command_line_and_survives_export(
    app, new_table, rounds, header, status
):
    table = new_table(*rounds, **header)
    assert table.state == {**result(*rounds, **header), "version": 1}
    assert table.state["status"] == status
    copy = Table(app, table.sheet)
    assert (copy.state, copy.sheet) == (table.state, table.sheet)


def test_the_export_keeps_scores_that_stand_during_a_correction(app, new_table):
    table = new_table(LEGAL)
    table.put(1, STRAY)
    assert "Ann awarded: 23" in table.sheet
    assert Table(app, table.sheet).state == {**table.state, "version": 1}


def test_an_unreadable_sheet_stores_nothing(app, visitor):
    before = all_tables(app.extensions["site"].store, 0, 1)
    answer = visitor.client.post("/api/tables", data=sheet_text(LEGAL, "Ann hand: 1X"))
    assert (answer.status_code, answer.json["status"]) == (422, "unreadable")
    assert [(p["code"], p["round"], p["line"]) for p in answer.json["problems"]] == [
        ("unknown_card", 2, 8)
    ]
    assert all_tables(app.extensions["site"].store, 0, 1) == before


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ("", "bad_line"),
        ("Ann total: 5 | Bob hand: 1X", "unknown_card"),
        ("Ann total: 5 | Zed total: 5", "unknown_player"),
        ("Ann total: 5 | round | Bob total: 5", "bad_line"),
        ("away: Ann, Bob", "bad_line"),
        ("rules: tally | Ann total: 5", "bad_line"),  # Bob's cards would count for nothing.
    ],
)
def test_an_unreadable_round_stores_nothing(new_table, lines, code):
    table = new_table(LEGAL)
    before = table.state, table.sheet
    answer = table.put(1, lines)
    assert (answer.status_code, answer.json["problems"][0]["code"]) == (422, code)
    assert (table.state, table.sheet) == before


def test_an_oversized_body_is_unreadable(new_table):
    table = new_table()
    answer = table.put(1, "Ann total: 5\n#".ljust(MAX_BODY + 1, "x"))
    assert (answer.status_code, answer.json["problems"][0]["code"]) == (422, "too_large")
    assert table.state["rounds"] == []


def test_an_illegal_entry_is_stored_reported_and_mended(new_table):
    table = new_table()
    answer = table.put(1, STRAY)
    assert (answer.status_code, answer.json["status"]) == (200, "illegal")
    assert [(p["code"], p["player"], p["cards"]) for p in answer.json["problems"]] == [
        ("no_place", "Ann", ["2C"])
    ]
    assert "2C" in table.sheet
    assert table.put(1, "Ann table: 8H 9H 10H | Ann hand: 2C").json["totals"] == {
        "Ann": 25,
        "Bob": 30,
    }


def test_put_replaces_those_named_and_leaves_the_others(new_table):
    table = new_table(f"{LEGAL} | Bob adjust: -5 misdeal")
    answer = table.put(1, "Ann hand: 2C")
    assert answer.json == table.state
    assert table.totals == (-2, 25)


@pytest.mark.parametrize(
    "lines",
    [
        LEGAL,
        STRAY,
        "Ann total: 5",
        "Ann adjust: -10 misdeal",
        "away: Bob",
        f"{STRAY} | overrule: fine",
        f"{LEGAL} | Ann awarded: 99",
        f"{LEGAL} | option target: 300 | dealer: Bob | out: Bob",
    ],
)
def test_repeating_a_put_changes_nothing(new_table, lines):
    table = new_table()
    first, sheet = table.put(1, lines).json, table.sheet
    assert first["version"] == 2
    assert (table.put(1, lines).json, table.sheet) == (first, sheet)


@pytest.mark.parametrize(("number", "status"), [(0, 404), (1, 200), (2, 200), (3, 404)])
def test_put_takes_an_existing_round_or_the_next(new_table, number, status):
    assert new_table(LEGAL).put(number, "Ann total: 5").status_code == status


@pytest.mark.parametrize(
    ("version", "status"),
    [("2", 200), ('"2"', 200), ("*", 200), ("1", 412), ("3", 412), ("two", 412)],
)
@ON_BOTH_DATABASES
def test_if_match(new_table, version, status):
    table = new_table()
    table.put(1, LEGAL)
    assert table.put(1, "Ann total: 5", headers={"If-Match": version}).status_code == status
    assert table.totals == ((5, 30) if status == 200 else (23, 30))


@ON_BOTH_DATABASES
def test_bodies_from_windows_are_read(new_table, visitor):
    table = new_table()
    visitor.client.put(
        f"{table.api}/rounds/1", data="ann TOTAL: −20\r\nBob total: 5\r\n".encode("utf-16")
    )
    assert table.totals == (-20, 5)
