import pytest

from tests.web.visitors import LEGAL

ACE_IN_HAND = "Ann hand: AC | Bob table: KS KD KC"
CHEAP_ACE = {"option-hand_ace": "1"}


def change(table, typed):
    return table.open(table.game_path("rules")).submit("/rules", typed)


def test_the_rule_sheet_marks_what_differs_from_standard(new_table):
    assert new_table().open("/rules").html.count('class="differs"') == 0
    assert new_table(target=300).open("/rules").html.count('class="differs"') == 1


def test_before_any_scores_the_rules_change_at_once(new_table):
    table = new_table()
    assert change(table, {"game": "gin-500"}).path == f"{table.play}/rules"
    assert table.sheet.startswith("rules: gin-500\nplayers")


@pytest.mark.parametrize(("reach", "scores"), [("all", [-1, -1, -1]), ("onward", [-15, -1, -1])])
def test_a_change_in_mid_game_asks_whether_to_score_again(new_table, reach, scores):
    table = new_table(ACE_IN_HAND, "Ann hand: AC")
    asked = change(table, CHEAP_ACE)
    assert "Ann −15 −1 Bob 30 30" in asked.text
    assert table.state["version"] == 1
    asked.submit("/rules", reach=reach)
    table.put(2, ACE_IN_HAND)
    table.put(3, ACE_IN_HAND)
    assert [round_["scores"]["Ann"] for round_ in table.state["rounds"]] == scores


def test_an_old_round_is_corrected_under_its_own_rules(new_table):
    table = new_table(ACE_IN_HAND)
    change(table, CHEAP_ACE).submit("/rules", reach="onward")
    table.enter("Ann", hand="AC 2C")
    assert table.totals == (-17, 30)


def test_a_round_that_new_rules_forbid_keeps_its_scores(new_table):
    table = new_table("Ann hand: JK | Bob table: KS KD KC", rules="standard + jokers")
    asked = change(table, {"house": None})
    assert "Round 1 would keep its scores" in asked.text
    asked.submit("/rules", reach="all")
    assert (table.codes, table.totals) == ({"not_in_deck"}, (-15, 30))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"game": "gin-500"}, "Start it as a new game"),
        ({"house": ["ace-values", "ace-1-11"]}, "Switch one of them off"),
        ({"option-target": "lots"}, "lots"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused_with_the_reason(new_table, typed, reason):
    table = new_table(LEGAL)
    page = change(table, typed)
    assert (page.status, table.state["version"]) == (422, 1)
    assert reason in page.text
    assert page.fields("/rules").items() >= typed.items()


@pytest.mark.parametrize(
    "header",
    [
        {"rules": "pagat + jokers", "target": 300},
        {"rules": "standard + ace-values + ace-1-11"},
        {"rules": "contract", "players": 3},
        {"rules": "tally", "best": "lowest"},
    ],
)
def test_the_next_game_keeps_the_rules_and_the_people(new_table, header):
    table = new_table("Ann total: 5", **header)
    old = table.game
    assert table.open(table.game_path("next")).submit("/next").status == 200
    new = table.game
    assert (new.row.rules["options"], new.names, new.rounds) == (
        old.row.rules["options"],
        old.names,
        [],
    )


def test_a_double_tap_on_rematch_starts_one_game(new_table):
    table = new_table("Ann total: 300 | Bob total: 0", rules="pagat", target=300)
    page = table.open()
    page.submit("/rematch")
    page.submit("/rematch")
    assert (table.state["version"], table.sheet) == (
        2,
        "rules: pagat\noption target: 300\nplayers: Ann, Bob\n",
    )
