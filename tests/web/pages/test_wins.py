"""A win is never lost by the way, and never without a word."""

import pytest

from scorekeeper.rummy.game.outcome import outcome_of
from tests.web.visitors import LEGAL, WON, assert_sound, imported

FINALS = b"Game,Ann,Bob\n1,510,320\n2,280,505\n3,530,470\n"


@pytest.fixture(params=["final scores", "won", "stopped"])
def finished(request, app, new_table):
    if request.param == "final scores":
        return imported(app, FINALS)
    table = new_table(WON if request.param == "won" else "Ann total: 30 | Bob total: 5")
    table.open().visitor.post(table.game_path("stop"))
    return table


def test_joining_a_finished_game_offers_the_next_one(finished):
    was = finished.game
    page = finished.seating("join", name="Cal", score="600")
    assert "That game is over, so Cal joins the next one" in page.text
    assert (finished.game, finished.state["winners"]) == (was, ["Ann"])
    page.tap("Start")
    assert finished.seats == ("Ann", "Bob", "Cal")
    assert "Ann wins" in finished.open(f"/record/{was.id}").text


def test_a_join_cannot_end_a_game(new_table):
    table = new_table(LEGAL)
    assert "That would end the game" in table.seating("join", name="Cal", score="500").text
    assert table.version == 1


def test_final_scores_take_no_penalty_but_can_be_corrected(app):
    table = imported(app, FINALS)
    assert "only final scores" in table.open(table.round_path()).tap("Add", points="5").text
    page = table.open(table.game_path("starts"))
    page = page.tap("Save the scores", typed={f"start-{table.ids['Ann']}": "0"})
    assert "Changed a final score: Ann from 530 to 0. Ann no longer wins; Bob does" in page.text
    assert table.state["winners"] == ["Bob"]


def test_a_late_joiners_start_is_no_lead_before_they_play(new_table):
    table = new_table(*["Ann total: 90 | Bob total: 5"] * 4)
    table.seating("join", name="Cal", score="320")
    table.put(5, "Ann total: 90 | Bob total: 5 | Cal total: 10")
    table.put(6, "Ann total: 90 | Bob total: 5 | Cal total: 10")
    assert (table.state["winners"], outcome_of(table.game).comeback) == (["Ann"], None)
    assert "comeback" not in table.open("/record").text


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.open(table.round_path(2)).tap("Add", points="20"),
        lambda table: table.entry(mode="totals").tap("Save", typed={f"total-{table.ids['Ann']}": "51"}),
        lambda table: table.open(table.round_path()).tap("Delete this round"),
        lambda table: table.open().tap("Play on"),
        lambda table: table.rules_form().tap("Use these rules", typed={"option-target": "1000"}).tap("Only from now on"),
    ],
    ids=["penalty", "correction", "deletion", "playing on", "target"],
)  # fmt: skip
def test_a_change_that_takes_a_win_away_says_so(new_table, change):
    table = new_table(WON)
    assert "Ann no longer wins" in change(table).text
    assert table.undo().text.count("no longer wins") == 1
    assert table.game.is_over
    assert_sound(table)


def test_an_undo_says_so_too_and_a_harmless_change_does_not(new_table):
    table = new_table()
    table.put(1, WON)
    assert "no longer" not in table.open(table.round_path()).tap("Add", points="5").text
    assert "Ann no longer wins" in table.undo(2).text


def test_a_change_of_rules_says_beforehand_what_it_does_and_cannot_do(new_table):
    table = new_table(LEGAL, "Ann total: 5 | Bob total: 5", "Ann table: 7H 8H 9H | Ann hand: 2C")
    page = table.rules_form().tap("Use these rules", typed={"option-pips": "fives"})
    assert "Round 3 is still open" in page.text
    assert "Ann goes from 22 to 10" in page.text
    assert "In round 2, some scores were added up by hand" in page.text
    assert "and for what was entered in round 3" in page.tap("Only from now on").text
    page = new_table(WON).rules_form().tap("Use these rules", typed={"option-target": "1000"})
    assert "This takes the win from Ann" in page.text
    assert "added up" not in page.text
