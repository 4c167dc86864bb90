import pytest

from tests.web.visitors import FOUR, LEGAL, STRAY, THREE, Visitor, assert_sound


def test_a_rename_reaches_old_rounds_and_open_problems(new_table):
    table = new_table("Ann table: 5-7H | Ann hand: 2C | Bob table: 8H", "Bob total: 1")
    table.seating("rename", "Ann", name="Annie")
    assert table.state["totals"] == {"Annie": 16, "Bob": 8}
    assert "on Annie’s run" in table.open(table.round_path(1)).text
    assert table.state["problems"][0]["message"] == "Annie has not entered yet."
    assert "Bob is already at this table" in table.seating("rename", "Annie", name="BOB").text


def test_the_deal_follows_the_seating(new_table):
    table = new_table(players=3)
    table.seating("deal", "Cal")
    table.seating("move", "Cal")
    assert "Round 1 · Cal deals" in table.open().text
    table.put(1, THREE)
    assert table.seats == ("Ann", "Cal", "Bob")
    assert "Round 2 · Bob deals" in table.open().text


def test_a_fifth_player_joins_without_changing_the_deck_of_old_rounds(new_table):
    table = new_table(f"{THREE} | Dee total: 40", players=4)
    table.seating("join", name="Eve", score="25")
    assert table.totals == (10, 20, 30, 40, 25)
    table.put(2, f"{THREE} | Dee total: 40 | Eve total: 5")
    assert table.totals == (20, 40, 60, 80, 30)
    assert "round 1\noption packs: 1\naway: Eve\n" in table.sheet
    table.put(1, "Ann hand: 2C | Bob hand: 2C")
    assert "too_many_copies" in table.codes


def test_a_join_can_be_undone_only_until_the_newcomer_has_played(new_table):
    table = new_table()
    table.seating("join", name="Cal", score="5")
    table.undo()
    assert table.seats == ("Ann", "Bob")
    table.seating("join", name="Cal")
    joined = table.state["version"]
    table.put(1, THREE)
    assert Visitor(table.app).post(f"{table.play}/history/{joined}/undo").status == 409


def test_the_deal_passes_over_whoever_is_away_in_a_scoresheet(new_table):
    table = new_table(THREE, "Ann total: 1 | Cal total: 1 | away: Bob", players=3)
    assert [table.current.names[each.round.dealer] for each in table.game.rounds] == ["Ann", "Cal"]


def test_a_fifth_cannot_join_partners(new_table):
    assert "4, 6 or 8" in new_table(rules="partners", players=4).seating("join", name="Eve").text


def test_whoever_leaves_is_not_waited_for_and_can_come_back(new_table):
    table = new_table("Ann total: 10 | Bob total: 20", players=3)
    table.seating("away", "Cal")
    table.put(2, "Ann total: 1 | Bob total: 2")
    assert (table.state["status"], table.totals) == ("ok", (11, 22, 0))
    assert "needs two players" in table.seating("away", "Bob").text
    table.seating("back", "Cal")
    table.put(3, "Ann total: 1 | Bob total: 2")
    assert table.codes == {"not_entered"}
    table.open(table.round_path(3)).submit("/sit-out", person=table.ids["Cal"])
    assert table.state["status"] == "ok"


@pytest.mark.parametrize(("typed", "start"), [({"score": "40"}, 40), ({"score": "−40"}, -40), ({"score": "40", "minus": "on"}, -40)])  # fmt: skip
@pytest.mark.parametrize("rounds", [[], [LEGAL], [LEGAL, "Ann total: 5"]], ids=len)
def test_a_starting_score_counts_at_once_and_moves_nobody_on(new_table, rounds, typed, start):
    table = new_table(*rounds)
    before = table.game
    table.seating("join", name="Cal", **typed)
    assert table.totals == (*before.race.totals.values(), start)
    assert (table.game.rounds, table.game.current.id) == (before.rounds, before.current.id)
    assert f"Cal starts: {start}\n" in table.sheet


def test_a_starting_score_outlasts_any_round_and_ends_with_its_game(new_table):
    table = new_table(LEGAL)
    table.seating("join", name="Cal", score="40")
    table.put(2, THREE)
    for number, totals in ((2, (23, 30, 40)), (1, (0, 0, 40))):
        table.open(table.round_path(number)).tap("Delete this round")
        assert table.totals == totals
    table.put(1, "Ann total: 0 | Bob total: 0 | Cal total: 460")
    assert "Cal wins!" in table.open().text
    table.open().tap("Rematch")
    assert table.totals == (0, 0, 0)


def test_an_entry_begun_before_a_join_lands_in_its_round(new_table):
    table = new_table(LEGAL)
    page = table.entry("Ann", number=2)
    table.seating("join", name="Cal", score="40")
    page.submit("/cards", hand="4D")
    table.put(2, "Bob total: 1 | Cal total: 2")
    assert (table.totals, len(table.game.rounds)) == ((19, 31, 42), 2)


def test_two_phones_that_add_the_same_newcomer_seat_one(new_table):
    table = new_table(LEGAL)
    pages = table.players(), table.players()
    statuses = [table.seating("join", page=page, name="Cal", score="40").status for page in pages]
    assert (statuses, table.totals) == ([200, 409], (23, 30, 40))


@pytest.mark.parametrize(
    ("rounds", "dealer", "next_up"),
    [([], "Ann", "Bob"), ([THREE], "Bob", "Cal"), ([THREE, THREE, "Ann total: 1"], "Cal", "Ann")],
)
def test_whoever_sits_out_does_not_deal(new_table, rounds, dealer, next_up):
    table = new_table(*rounds, players=3)
    page = table.players()
    table.seating("away", dealer)
    assert f"{next_up} deals" in table.open().text
    assert not table.players().offers("Deals", table.ids[dealer])
    assert page.tap("Deals", person=table.ids[dealer]).status == 409
    table.undo()
    assert f"{dealer} deals" in table.open().text


def test_whoever_sat_one_round_out_did_not_deal_it(new_table):
    table = new_table("Bob total: 1 | Cal total: 2", players=3)
    table.open(table.round_path()).tap("Sat this round out")
    assert "Bob dealt" in table.open(table.round_path()).text
    assert "Round 2 · Cal deals" in table.open().text


def test_a_chosen_first_dealer_who_leaves_passes_the_deal_to_their_left(new_table):
    table = new_table(players=3)
    table.seating("deal", "Bob")
    table.seating("away", "Bob")
    assert "Cal deals" in table.open().text


def test_a_dealer_chosen_for_a_round_that_is_over_deals_no_other(new_table):
    table = new_table(players=3)
    page = table.players()
    table.put(1, THREE)
    assert "moved on to round 2" in table.seating("deal", "Cal", page).text
    assert "Bob deals" in table.open().text


@pytest.mark.parametrize("player", ["Bob", "Cal", "Dee"])
def test_a_move_that_would_change_partners_is_refused_with_the_reason(new_table, player):
    table = new_table(rules="partners", players=4)
    stale = table.players()
    table.put(1, FOUR)
    before = table.state
    for page in (stale, table.players()):
        refused = table.seating("move", player, page)
        assert (refused.status, "changes who are partners" in refused.text) == (409, True)
    assert table.state == before


@pytest.mark.parametrize("rounds", [[], ["Ann total: 10"]], ids=len)
def test_partners_may_change_seats_until_a_round_is_scored(new_table, rounds):
    table = new_table(*rounds, rules="partners", players=4)
    table.seating("move", "Cal")
    table.put(1, FOUR)
    assert table.state["totals"] == {"Ann & Bob": 30, "Cal & Dee": 75}
    assert not table.can_undo(2)
    assert_sound(table)


def test_a_deleted_round_does_not_come_back_to_other_partners(new_table):
    table = new_table(FOUR, rules="partners", players=4)
    table.open(table.round_path()).tap("Delete this round")
    table.seating("move", "Cal")
    assert not table.can_undo(2)
    table.undo(3)
    table.undo(2)
    assert table.state["totals"] == {"Ann & Cal": 40, "Bob & Dee": 65}


def test_a_move_keeps_everyones_own_total(new_table):
    table = new_table(THREE, players=3)
    before = table.state["totals"]
    table.seating("move", "Bob")
    assert (table.seats, table.state["totals"]) == (("Bob", "Ann", "Cal"), before)


def test_two_phones_that_move_the_same_player_move_them_once(new_table):
    table = new_table(players=3)
    pages = table.players(), table.players()
    assert [table.seating("move", "Cal", page).status for page in pages] == [200, 409]
    assert table.seats == ("Ann", "Cal", "Bob")


def test_a_stale_rename_says_what_has_changed(new_table):
    table = new_table()
    page, ann = table.players(), table.ids["Ann"]
    table.seating("rename", "Ann", name="Annie")
    assert "Renamed Ann to Annie" in page.tap("Rename", ann, name="Nan").text
    assert table.seats == ("Annie", "Bob")


def test_an_old_name_is_left_only_in_the_line_that_renamed_it(new_table):
    table = new_table(
        "Ann table: 5-7H | Ann hand: 2C | Bob table: 8H",
        "Ann table: 8-10H | Bob hand: 2C | option leftovers: to_out",
        "Bob table: 8-10H | Ann hand: 2C | option leftovers: to_out",
        STRAY,
        "Ann hand: 2C | Bob hand: 2C",
        *["Ann table: A-KH | Bob hand: 2C | rules: bicycle"] * 2,
        "Bob total: 1",
    )
    ann = table.ids["Ann"]
    table.open(table.round_path(7)).submit("/answer", choice=0)
    table.enter("Ann", hand="3C")
    table.undo()
    table.open(table.round_path()).tap("Add", points="5")
    table.open(table.round_path(8)).submit("/out", out=ann)
    table.seating("join", name="Cal")
    for action, player in (("move", "Bob"), ("away", "Ann"), ("back", "Ann")):
        table.seating(action, player)
    table.seating("rename", "Ann", name="Zed")
    assert table.version == 11
    paths = ["", "/record", f"/record/{table.game.id}", *map(table.round_path, range(1, 9))]
    assert [path for path in paths if "Ann" in table.open(path).text] == []
    assert "Ann" not in f"{table.state}{table.sheet}"
    assert "Ann" not in table.open("/history").text.replace("Renamed Ann to Zed", "", 1)


def test_someone_who_sits_out_is_told_so_and_has_no_entry_to_change(new_table):
    table = new_table(players=3)
    table.seating("away", "Cal")
    scorecard = table.open().tap("Cal")
    assert "You are sitting out round 1. Come back in" in scorecard.text
    assert "Change mine" not in scorecard.text
