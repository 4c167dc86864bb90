import pytest

from tests.web.visitors import LEGAL, Visitor

THREE = "Ann total: 10 | Bob total: 20 | Cal total: 30"


def change(table, action, player=None, **fields):
    person = table.ids[player] if player else ""
    fields = {"action": action, "person": person, **fields}
    return Visitor(table.app).post(table.game_path("players"), fields)


def undo_last(table):
    return table.open("/history").submit(f"/{table.state['version']}/undo")


def test_a_rename_reaches_old_rounds_and_open_problems(new_table):
    table = new_table("Ann table: 5-7H | Ann hand: 2C | Bob table: 8H", "Bob total: 1")
    change(table, "rename", "Ann", name="Annie")
    assert table.state["totals"] == {"Annie": 16, "Bob": 8}
    assert "on Annie’s run" in table.open(table.round_path(1)).text
    assert table.state["problems"][0]["message"] == "Annie has not entered yet."
    assert "already has a BOB" in change(table, "rename", "Annie", name="BOB").text


def test_the_deal_follows_the_seating(new_table):
    table = new_table(players=3)
    change(table, "deal", "Cal")
    change(table, "move", "Cal")
    assert "Round 1 · Cal deals" in table.open().text
    table.put(1, THREE)
    assert table.game.players == ("Ann", "Cal", "Bob")
    assert "Round 2 · Bob deals" in table.open().text


def test_a_fifth_player_joins_without_changing_the_deck_of_old_rounds(new_table):
    table = new_table(f"{THREE} | Dee total: 40", players=4)
    change(table, "join", name="Eve", score="25")
    assert "+25 so far" in table.open().text
    table.put(2, f"{THREE} | Dee total: 40 | Eve total: 5")
    assert table.totals == (20, 40, 60, 80, 30)
    assert "round 1\noption packs: 1\naway: Eve\n" in table.sheet
    table.put(1, "Ann hand: 2C | Bob hand: 2C")
    assert "too_many_copies" in table.codes


def test_a_join_can_be_undone_only_until_the_newcomer_has_played(new_table):
    table = new_table()
    change(table, "join", name="Cal", score="5")
    undo_last(table)
    assert table.game.players == ("Ann", "Bob")
    change(table, "join", name="Cal")
    joined = table.state["version"]
    table.put(1, THREE)
    assert Visitor(table.app).post(f"{table.play}/history/{joined}/undo").status == 409


def test_the_deal_passes_over_whoever_is_away_in_a_scoresheet(new_table):
    table = new_table(THREE, "Ann total: 1 | Cal total: 1 | away: Bob", players=3)
    assert [view.round.dealer for view in table.game.rounds] == ["Ann", "Cal"]


def test_a_fifth_cannot_join_partners(new_table):
    assert "4, 6 or 8" in change(new_table(rules="partners", players=4), "join", name="Eve").text


def test_whoever_leaves_is_not_waited_for_and_can_come_back(new_table):
    table = new_table("Ann total: 10 | Bob total: 20", players=3)
    change(table, "away", "Cal")
    table.put(2, "Ann total: 1 | Bob total: 2")
    assert (table.state["status"], table.totals) == ("ok", (11, 22, 0))
    assert "needs two players" in change(table, "away", "Bob").text
    change(table, "back", "Cal")
    table.put(3, "Ann total: 1 | Bob total: 2")
    assert table.codes == {"not_entered"}
    table.open(table.round_path(3)).submit("/sit-out", person=table.ids["Cal"])
    assert table.state["status"] == "ok"


def test_a_penalty_counts_once_and_can_be_removed(new_table):
    table = new_table(LEGAL)
    page = table.open(table.round_path())
    for _ in range(2):
        after = page.submit("/adjust", person=table.ids["Bob"], points="10", reason="Misdeal")
    assert (table.totals, "Misdeal" in after.text) == ((23, 20), True)
    after.submit("/adjust", clear=table.ids["Bob"])
    assert table.totals == (23, 30)


def test_deleting_a_round_can_be_undone(new_table):
    table = new_table(LEGAL, "Ann total: 1 | Bob total: 2")
    table.open(table.round_path(1)).submit("/delete")
    assert table.totals == (1, 2)
    undo_last(table)
    assert table.totals == (24, 32)


def test_deleting_the_only_game_can_be_undone(new_table):
    table = new_table(LEGAL)
    Visitor(table.app).post(table.game_path("delete"))
    assert table.totals == (0, 0)
    undo_last(table)
    assert table.totals == (23, 30)


def test_stopping_early_names_the_leader_until_play_goes_on(new_table):
    table = new_table(LEGAL)
    scorecard = table.open("/more").submit("/stop")
    assert table.state["winners"] == ["Bob"]
    scorecard.submit("/stop", resume="")
    assert table.state["winners"] == []


@pytest.fixture
def host(visitor):
    """A browser that has made a table, and that table's play link."""
    return visitor, visitor.get("/new").submit("/new", name=["Ann", "Bob"]).path


def test_only_the_host_replaces_a_link(app, host):
    browser, play = host
    assert Visitor(app).post(f"{play}/host/links", {"which": "both"}).status == 403
    share = browser.get(f"{play}/host").submit("/links", which="both")
    assert Visitor(app).get(play).status == 404
    assert Visitor(app).get(share.path).status == 200
    assert share.path.removesuffix("/share") in browser.get("/").links


def test_only_the_host_deletes_the_table_and_only_when_sure(app, host):
    browser, play = host
    assert Visitor(app).post(f"{play}/host/delete", {"sure": "on"}).status == 403
    assert browser.get(f"{play}/host").submit("/delete").status == 400
    assert browser.get(play).status == 200
    browser.get(f"{play}/host").submit("/delete", sure="on")
    assert browser.get(play).status == 404
