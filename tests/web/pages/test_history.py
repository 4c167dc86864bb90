from scorekeeper.services.history import PAGE
from tests.web.visitors import LEGAL, STRAY


def undo(table, version):
    return table.open("/history").submit(f"/{version}/undo")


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


def test_undo_is_a_new_change_which_can_be_undone(new_table):
    table = new_table(LEGAL)
    before = table.state
    table.enter("Ann", hand="5D")
    assert "Undid: Round 1" in undo(table, 2).text
    assert table.state == {**before, "version": 3}
    assert "Redid: Round 1" in undo(table, 3).text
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
    undo(table, 2)
    assert (table.state["winners"], table.totals, table.codes) == ([], (0, 0), {"not_entered"})


def test_undoing_an_illegal_correction_clears_its_problem(new_table):
    table = new_table(LEGAL)
    table.put(1, STRAY)
    undo(table, 2)
    assert (table.codes, table.totals) == (set(), (23, 30))


def test_undoing_an_overrule_opens_the_round_again(new_table):
    table = new_table(STRAY)
    table.open().submit("/overrule")
    undo(table, 2)
    assert (table.state["status"], table.totals) == ("illegal", (0, 0))


def test_undo_brings_back_an_awarded_score(new_table):
    table = new_table(f"{LEGAL} | Ann awarded: 99")
    table.enter("Ann", hand="5D")
    undo(table, 2)
    assert table.totals == (99, 30)


def test_undo_does_not_bring_back_scores_from_earlier_rules(new_table):
    table = new_table("Ann hand: AC | Bob table: KS KD KC")
    table.enter("Ann", hand="4D")
    table.open(table.game_path("rules")).submit("/rules", {"option-hand_ace": "1"}, reach="all")
    undo(table, 2)
    assert table.totals == (-1, 30)


def test_a_new_game_can_be_undone_until_it_is_played(new_table, visitor):
    table = new_table(LEGAL)
    visitor.post(table.game_path("rematch"))
    undo(table, 2)
    assert table.totals == (23, 30)
    undo(table, 3)
    table.put(1, "Ann total: 1 | Bob total: 2")
    assert (visitor.post(f"{table.play}/history/4/undo").status, table.totals) == (409, (1, 2))


def test_earlier_changes_are_on_further_pages(new_table):
    table = new_table()
    for total in range(PAGE):
        table.put(1, f"Ann total: {total}")
    page = table.open("/history")
    (earlier,) = (link for link in page.links if link.startswith("?"))
    assert "Started a game" not in page.text
    assert "Started a game" in table.open(f"/history{earlier}").text
