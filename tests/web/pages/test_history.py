import pytest

from scorekeeper.services.history import PAGE
from tests.web.visitors import FOUR, LEGAL, ON_BOTH_DATABASES, STRAY, THREE, WON, assert_sound


@ON_BOTH_DATABASES
def test_history_says_who_changed_what(new_table, visitor):
    table = new_table(LEGAL)
    visitor.get(table.play).submit("/seat", person=table.ids["Bob"])
    visitor.get(f"{table.round_path()}/enter?mode=text").submit("/cards", hand="5D")
    text = table.open("/history").text
    assert (
        text.index("Bob · ")
        < text.index("changed Ann from")
        < text.index("4♦")
        < text.index("5♦")
        < text.index("Started a game")
    )


@ON_BOTH_DATABASES
def test_undo_is_a_new_change_which_can_be_undone(new_table):
    table = new_table(LEGAL)
    before = table.state
    table.enter("Ann", hand="5D")
    assert "Undid: Round 1" in table.undo(2).text
    assert table.state == {**before, "version": 3}
    assert "Redid: Round 1" in table.undo(3).text
    assert table.totals == (22, 30)


def test_a_double_tap_on_undo_counts_once(new_table):
    table = new_table(LEGAL)
    table.enter("Ann", hand="5D")
    page = table.open("/history")
    assert [page.submit("/2/undo").status for _ in range(2)] == [200, 200]
    assert (table.totals, table.state["version"]) == ((23, 30), 3)


def test_undo_is_offered_only_while_its_target_is_untouched(new_table):
    table = new_table(LEGAL, LEGAL)
    table.enter("Ann", number=1, hand="5D")
    table.enter("Ann", number=2, hand="5D")
    page = table.open("/history")
    table.enter("Ann", number=2, hand="6D")
    assert [action.split("/")[-2] for action in table.open("/history").forms] == ["4", "2"]
    assert (page.submit("/3/undo").status, table.totals) == (409, (43, 60))


def test_undoing_the_last_entry_opens_the_round_again(new_table):
    table = new_table("Ann total: 510")
    assert table.put(1, "Bob total: 5").json["winners"] == ["Ann"]
    table.undo(2)
    assert (table.state["winners"], table.totals, table.codes) == ([], (0, 0), {"not_entered"})


def test_undoing_an_illegal_correction_clears_its_problem(new_table):
    table = new_table(LEGAL)
    table.put(1, STRAY)
    table.undo(2)
    assert (table.codes, table.totals) == (set(), (23, 30))


def test_undoing_an_overrule_opens_the_round_again(new_table):
    table = new_table(STRAY)
    table.open().submit("/overrule")
    table.undo(2)
    assert (table.state["status"], table.totals) == ("illegal", (0, 0))


def test_undo_brings_back_an_awarded_score(new_table):
    table = new_table(f"{LEGAL} | Ann awarded: 99")
    table.enter("Ann", hand="5D")
    table.undo(2)
    assert table.totals == (99, 30)


def test_undo_does_not_bring_back_scores_from_earlier_rules(new_table):
    table = new_table("Ann hand: AC | Bob table: KS KD KC")
    table.enter("Ann", hand="4D")
    table.open(table.game_path("rules")).submit("/rules", {"option-hand_ace": "1"}, reach="all")
    table.undo(2)
    assert table.totals == (-1, 30)


def test_a_new_game_can_be_undone_until_it_is_played(new_table, visitor):
    table = new_table(LEGAL)
    visitor.post(table.game_path("rematch"))
    table.undo(2)
    assert table.totals == (23, 30)
    table.undo(3)
    table.put(1, "Ann total: 1 | Bob total: 2")
    assert (visitor.post(f"{table.play}/history/4/undo").status, table.totals) == (409, (1, 2))


@ON_BOTH_DATABASES
def test_earlier_changes_are_on_further_pages(new_table):
    table = new_table()
    for total in range(PAGE):
        table.put(1, f"Ann total: {total}")
    page = table.open("/history")
    (earlier,) = (link for link in page.links if "?before" in link)
    assert "Started a game" not in page.text
    assert "Started a game" in table.open(earlier).text


def test_a_join_is_undone_only_after_what_depends_on_it(new_table):
    table = new_table(LEGAL)
    table.seating("join", name="Cal", score="40")
    stale = table.open("/history")
    table.seating("away", "Cal")
    assert not table.can_undo(2)
    assert stale.submit("/2/undo").status == 409
    assert_sound(table)
    table.undo(3)
    table.undo(2)
    assert table.state["totals"] == {"Ann": 23, "Bob": 30}
    assert_sound(table)


@pytest.mark.parametrize(
    "since",
    [
        lambda table: table.seating("away", "Ann"),
        lambda table: table.seating("deal", "Cal"),
        lambda table: table.seating("move", "Cal"),
        lambda table: table.seating("join", name="Dee"),
        lambda table: table.put(1, "Cal adjust: -5"),
        lambda table: table.put(1, "out: Cal"),
        lambda table: table.rules_form().submit("/rules", {"option-seats": "3"}),
    ],
    ids=["too few left", "deals", "moved", "another joined", "penalty", "out", "rules"],
)
def test_an_undo_that_would_leave_an_invalid_game_is_not_offered(new_table, since):
    table = new_table()
    table.seating("join", name="Cal")
    stale = table.open("/history")
    since(table)
    assert (table.version, table.can_undo(2)) == (3, False)
    assert (stale.submit("/2/undo").status, table.version) == (409, 3)


def test_a_return_is_not_undone_if_too_few_would_be_left(new_table):
    table = new_table(THREE, players=3)
    for action, player in (("away", "Cal"), ("back", "Cal"), ("away", "Bob")):
        table.seating(action, player)
    assert not table.can_undo(3)


def test_a_rename_is_not_undone_once_the_old_name_is_taken(new_table):
    table = new_table()
    table.seating("rename", "Ann", name="Annie")
    table.seating("join", name="Ann")
    assert not table.can_undo(2)


def test_rules_do_not_go_back_to_ones_that_the_table_has_outgrown(new_table):
    table = new_table(f"{FOUR} | option partners: no", players=4, partners="yes")
    table.rules_form().submit("/rules", house=None).tap("Score all again")
    table.seating("join", name="Eve")
    assert not table.can_undo(2)


def test_a_rematch_is_not_undone_once_it_is_the_only_game(new_table):
    table = new_table(WON)
    first = table.game.id
    table.open().tap("Rematch")
    stale = table.open("/history")
    table.open(f"/record/{first}").tap("Delete the game")
    assert not table.can_undo(2)
    assert stale.submit("/2/undo").status == 409
    assert_sound(table)
    table.undo(3)
    table.undo(2)
    assert (table.game.id, table.totals) == (first, (510, 20))


@ON_BOTH_DATABASES
def test_two_phones_that_undo_the_same_change_undo_it_once(new_table):
    table = new_table(LEGAL)
    table.open(table.round_path()).tap("Add", points="5")
    for page in (table.open("/history"), table.open("/history")):
        page.submit("/2/undo")
    assert (table.totals, table.version) == ((23, 30), 3)


def test_words_that_look_like_an_undo_are_not_one(new_table):
    table = new_table()
    table.seating("join", name="Cal")
    table.open("/rules/settle").tap("Write it down", text="Undid: nothing")
    assert {button.label for button in table.open("/history").buttons} == {"Undo"}
    assert table.undo().offers("Redo", "/4/undo")
