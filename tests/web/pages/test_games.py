import pytest

from scorekeeper.rummy.rules.options import differences
from tests.web.visitors import FOUR, LEGAL, THREE, WON, Visitor, assert_sound


def test_deleting_the_only_game_can_be_undone(new_table):
    table = new_table(LEGAL)
    Visitor(table.app).post(table.game_path("delete"))
    assert table.totals == (0, 0)
    table.undo()
    assert table.totals == (23, 30)


def test_stopping_early_names_the_leader_until_play_goes_on(new_table):
    table = new_table(LEGAL)
    scorecard = table.open("/more").submit("/stop")
    assert table.state["winners"] == ["Bob"]
    scorecard.submit("/stop", resume="")
    assert table.state["winners"] == []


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
    assert (differences(new.rules, old.rules), new.seats, new.rounds) == ([], old.seats, ())


def test_a_double_tap_on_rematch_starts_one_game(new_table):
    table = new_table("Ann total: 300 | Bob total: 0", rules="pagat", target=300)
    page = table.open()
    page.submit("/rematch")
    page.submit("/rematch")
    assert (table.state["version"], table.sheet) == (
        2,
        "rules: pagat\noption target: 300\nplayers: Ann, Bob\n",
    )


def test_two_phones_that_tap_rematch_start_one_game(new_table):
    table = new_table(WON)
    pages = table.open(), table.open()
    assert [page.tap("Rematch").status for page in pages] == [200, 200]
    assert table.version == 2


def test_a_stale_rematch_does_not_end_a_game_that_was_corrected(new_table):
    table = new_table(WON)
    page = table.open()
    table.put(1, "Ann total: 51")
    assert "not over after all" in page.tap("Rematch").text
    assert table.totals == (51, 20)


@pytest.mark.parametrize("how", ["rematch", "new game"])
def test_the_next_game_passes_the_deal_on_and_seats_nobody_who_left(new_table, how):
    table = new_table(f"{WON} | Cal total: 0", players=3)
    table.seating("away", "Bob")
    for dealer in ("Cal", "Ann", "Cal"):
        if how == "rematch":
            scorecard = table.open().tap("Rematch")
        else:
            scorecard = table.open(table.game_path("next")).tap("Start")
        assert (table.seats, f"Round 1 · {dealer} deals" in scorecard.text) == (
            ("Ann", "Cal"),
            True,
        )
        table.put(1, "Ann total: 500 | Cal total: 0")


def test_a_rematch_that_lacks_a_partner_asks_who_plays(new_table):
    table = new_table(FOUR, rules="partners", players=4, target=50)
    table.seating("away", "Dee")
    page = table.open().tap("Rematch")
    assert (page.status, "Partners need 4, 6 or 8" in page.text) == (422, True)
    page.tap("Start", name=["Ann", "Bob", "Cal", "Eve"])
    assert table.state["totals"] == {"Ann & Cal": 0, "Bob & Eve": 0}


def test_a_stale_start_does_not_replace_someone_elses_game(new_table):
    table = new_table(WON)
    page = table.open(table.game_path("next"))
    table.open().tap("Rematch")
    refused = page.tap("Start", game="pagat")
    assert (refused.status, table.game.rules.game) == (409, "standard")
    refused.tap("Start")
    assert table.game.rules.game == "pagat"


def test_a_deleted_only_game_comes_back_behind_one_that_was_played_since(new_table):
    table = new_table(WON)
    table.open(f"/record/{table.game.id}").tap("Delete the game")
    table.put(1, LEGAL)
    table.undo(2)
    assert (table.totals, "Ann won" in table.open("/record").text) == ((23, 30), True)
    assert_sound(table)


def test_stopping_early_asks_about_an_open_round(new_table):
    table = new_table(LEGAL, "Ann total: 90 | Bob adjust: -5 misdeal")
    before, asked = table.state, table.open("/more").submit("/stop")
    assert "Round 2 is still open: Bob has not entered" in asked.text
    assert table.state == before
    assert "Bob wins!" in asked.tap("Stop without it").text
    assert (table.totals, table.state["status"]) == ((23, 25), "ok")
    table.undo()
    assert table.state == {**before, "version": 3}


def test_a_stale_stop_asks_about_a_round_begun_since(new_table):
    table = new_table(LEGAL)
    page = table.open("/more")
    table.put(2, "Ann total: 90")
    assert "Round 2 is still open" in page.submit("/stop").text


def test_a_stale_stop_drops_no_entry_that_was_not_asked_about(new_table):
    table = new_table(THREE, "Ann total: 90", players=3)
    asked = table.open("/more").submit("/stop")
    table.put(2, "Bob total: 5")
    assert (asked.tap("Stop without it").status, table.game.entries) == (409, 5)


def test_a_stopped_game_keeps_the_penalty_of_someone_who_has_just_joined(new_table):
    table = new_table(LEGAL)
    table.seating("join", name="Cal", score="40")
    table.put(2, "Cal adjust: -20 misdeal")
    table.open("/more").submit("/stop")
    assert (table.totals, table.state["winners"]) == ((23, 30, 20), ["Bob"])


@pytest.mark.parametrize("ending", ["won", "stopped", "stale"])
def test_a_penalty_after_the_win_counts(new_table, ending):
    table = new_table("Ann total: 490 | Bob total: 480")
    page = table.open(table.round_path(2))
    if ending == "stopped":
        table.open("/more").submit("/stop")
    else:
        table.put(1, "Ann total: 505 | Bob total: 500")
    if ending != "stale":
        page = table.open(next(link for link in table.open("/more").links if "penalty" in link))
    ann, bob = table.totals
    for _ in range(2):
        assert "Misdeal" in page.tap("Add", points="20", reason="Misdeal").text
    assert (table.totals, table.state["winners"]) == ((ann - 20, bob), ["Bob"])
    table.undo()
    assert (table.totals, table.state["winners"]) == ((ann, bob), ["Ann"])


@pytest.mark.parametrize("later", ["Ann total: -100 | Bob total: 5", "Ann total: 5 | Bob total: 5"])
def test_a_correction_that_crosses_the_target_in_an_earlier_round_says_so(new_table, later):
    table = new_table("Ann total: 51 | Bob total: 20", later)
    scorecard = table.entry(mode="totals").tap("Save", typed={f"total-{table.ids['Ann']}": "510"})
    assert "Ann reached 500 in round 1, and the rounds after it count too" in scorecard.text
    table.undo()
    assert "reached" not in table.open().text


def test_leaders_level_at_the_target_are_told_to_play_on(new_table):
    table = new_table("Ann total: 510 | Bob total: 510 | Cal total: 0", players=3)
    page = table.open()
    assert "Ann and Bob are level, so play on" in page.text
    assert not page.offers("Rematch")
    table.put(2, THREE)
    text = table.open().text
    assert ("Bob wins!" in text, "level" in text) == (True, False)
    assert "level" not in new_table("Ann total: 5 | Bob total: 5").open().text


@pytest.mark.parametrize("header", [{}, {"rounds": 1}], ids=["target", "rounds"])
def test_the_win_goes_away_after_play_on_until_the_next_round(new_table, visitor, header):
    table = new_table(WON, **header)
    assert "wins!" not in table.open().tap("Play on").text
    for path in (table.watch, f"{table.watch}/big-screen", f"{table.watch}/record/{table.game.id}"):
        assert "wins!" not in visitor.get(path).text, path
    assert "Ann won" not in table.open("/record").text
    table.undo()
    assert "Ann wins!" in table.open().text
    table.open().tap("Play on")
    table.put(2, "Ann total: 0 | Bob total: 600")
    assert "Bob wins!" in table.open().text


def test_a_game_that_is_played_on_has_no_winner_in_the_record(new_table):
    table = new_table(WON)
    assert "1 of 1" in table.open("/record").text
    table.open().tap("Play on")
    assert "1 of 1" not in table.open("/record").text


def test_a_stale_play_on_does_not_take_back_a_later_win(new_table):
    table = new_table(WON)
    page = table.open()
    table.open().tap("Play on")
    table.put(2, "Ann total: 0 | Bob total: 600")
    page.tap("Play on")
    assert "Bob wins!" in table.open().text


def test_the_round_that_parts_level_leaders_is_not_called_an_extra_one(new_table):
    scorecard = new_table("Ann total: 510 | Bob total: 510", "Ann total: 20 | Bob total: 5").open()
    assert "Ann wins!" in scorecard.text
    assert "reached" not in scorecard.text


@pytest.mark.parametrize("action", ["join", "away", "move", "deal", "play on"])
def test_a_page_from_before_a_rematch_leaves_the_finished_game_alone(new_table, action):
    table = new_table("Ann total: 510 | Bob total: 5 | Cal total: 0", players=3)
    scorecard, players = table.open(), table.players()
    table.open().submit("/rematch")
    version = table.version
    if action == "play on":
        refused = scorecard.tap("Play on")
    elif action == "join":
        refused = table.seating(action, page=players, name="Dee")
    else:
        refused = table.seating(action, "Cal", players)
    assert (refused.status, table.version) == (409, version)
    assert "Another game has started" in refused.text
