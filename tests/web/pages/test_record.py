import pytest

from scorekeeper.rummy import scoring
from scorekeeper.services import statistics
from tests.web.visitors import LEGAL, Visitor


@pytest.fixture
def table(new_table):
    """Ann has won from 7 behind, and the rematch has begun."""
    table = new_table(LEGAL, "Ann total: 490 | Bob total: -15")
    table.first = table.game
    table.page = f"/record/{table.first.id}"
    table.open().submit("/rematch")
    return table


def test_the_record_lists_games_and_statistics(table, visitor):
    page = visitor.get(f"{table.watch}/record")
    for phrase in (
        "1 of 1",
        "Being played",
        "Ann won",
        "Ann 1 – 0 Bob",
        "Best round 490 Ann",
        "Worst round −15 Bob",
        "Biggest comeback 7 Ann",
        "Ann 2 256.5 490 23",
    ):
        assert phrase in page.text
    assert table.watch + table.page in page.links


def test_a_rename_carries_through_the_record(table):
    table.seating("rename", "Ann", name="Annie")
    assert "Annie 1 – 0 Bob" in table.open("/record").text


def test_a_past_game_opens_to_its_sums_and_watchers_get_no_forms(table, visitor):
    page = visitor.get(table.watch + table.page)
    assert "Ann wins! By 498 points in 2 rounds, from 7 behind." in page.text
    assert not page.forms
    first_round = f"rounds/{table.first.id}-1"
    assert first_round in page.links
    assert f'<base href="{table.watch}/">' in page.html
    assert "Every meld was checked" in visitor.get(f"{table.watch}/{first_round}").text


def test_a_note_is_saved_refused_when_too_long_and_removed(table):
    table.open(table.page).submit("/note", note="  Christmas at <b>Gran’s ")
    assert "Christmas at <b>Gran’s" in table.open("/record").text
    refused = table.open(table.page).submit("/note", note="x" * 201)
    assert (refused.status, refused.fields("/note")["note"]) == (422, "x" * 201)
    assert "x" * 200 in refused.submit("/note", note="x" * 200).text
    assert "xxx" not in table.open(table.page).submit("/note", note="").text


def test_a_deleted_game_leaves_the_record(table):
    table.open(table.page).submit("/delete")
    text = table.open("/record").text
    assert "Ann won" not in text
    assert "Best round" not in text
    assert table.open(table.page).status == 404


def test_reading_never_scores_a_round_again(table, twin, monkeypatch):
    monkeypatch.setattr(scoring, "_count", None)
    paths = ("/record", table.page, f"/games/{table.first.id}/print", "/big-screen", "/card")
    assert {Visitor(twin).get(table.play + path).status for path in paths} == {200}


def test_a_starting_score_is_no_ones_best_round(new_table):
    table = new_table("Ann total: 10 | Ann adjust: 200 Starting score | Bob total: 35")
    table.seating("join", name="Cal", score="300")
    table.put(2, "Ann total: 1 | Bob total: 1 | Cal total: 1")
    with table.reading() as ledger:
        (kind,) = statistics.kinds(ledger.outcomes())
    assert kind.best.points == 35
