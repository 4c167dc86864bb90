from dataclasses import replace

from scorekeeper.rummy.game.changes import Action
from scorekeeper.rummy.notation import read_cards
from tests.web.visitors import LEGAL, STRAY


def test_a_score_opens_to_its_itemised_sum(new_table):
    table = new_table(LEGAL)
    text = table.open(table.round_path()).text
    for item in (
        "8♥ 9♥ 10♥ Run +27",
        "4♦ In hand −4",
        "Bob went out",
        "Hands can be checked only for cards claimed twice",
    ):
        assert item in text


def test_a_short_entry_gets_a_hint_and_still_posts(new_table):
    table = new_table(LEGAL)
    assert "Ann entered 4 cards but was dealt 13" in table.open(table.round_path()).text
    assert table.totals == (23, 30)


def test_posted_scores_stand_until_the_correction_is_legal(new_table):
    table = new_table(LEGAL)
    page = table.enter("Ann", hand="KS")
    assert "keeps its old scores" in page.text
    assert (table.codes, table.totals) == ({"too_many_copies"}, (23, 30))
    table.enter("Bob", table="QS QD QC QH")
    assert (table.codes, table.totals) == (set(), (17, 40))


def test_an_overrule_posts_the_round_and_keeps_its_problems_listed(new_table):
    table = new_table(LEGAL)
    table.enter("Ann", table="8H 9H 10H 2C").submit("/overrule", reason="we all saw it")
    assert (table.state["status"], table.codes, table.totals) == ("ok", {"no_place"}, (25, 30))
    assert "let this round stand: we all saw it" in table.open(table.round_path()).text


def test_an_overrule_covers_only_the_problems_listed_then(new_table):
    table = new_table(STRAY)
    table.open().submit("/overrule")
    table.enter("Ann", hand="5D")
    assert (table.state["status"], table.totals) == ("ok", (24, 30))
    table.enter("Bob", table="KS KD KC 6S")
    assert (table.state["status"], table.totals) == ("illegal", (24, 30))


def test_an_overrule_outlasts_a_penalty_though_an_upgrade_blames_other_cards(new_table):
    table = new_table(f"{STRAY} | overrule: fine")
    (scored,) = table.game.rounds
    blamed = replace(scored.verdict.problems[0], cards=read_cards("8H"))
    older = replace(scored, verdict=replace(scored.verdict, problems=(blamed,)))
    table.author().change_game(
        table.game.id, lambda game: (game.with_rounds(older), Action("text"))
    )
    assert table.put(1, "Bob adjust: -10 late").json["status"] == "ok"
    assert table.totals == (25, 20)


def test_a_watcher_reads_the_open_question_and_that_the_sums_may_change(new_table, visitor):
    table = new_table("Ann table: A-KH | Bob hand: 2C", rules="bicycle")
    text = visitor.get(table.round_path().replace(table.play, table.watch)).text
    assert "Where did Ann’s A♥ go?" in text
    assert "may still change" in text
    assert "AH=" not in text


def test_an_overrule_ends_when_the_cards_are_mended(new_table):
    table = new_table(f"{STRAY} | overrule: fine")
    table.put(1, LEGAL)
    assert table.put(1, STRAY).json["status"] == "illegal"


def test_problems_that_came_after_the_page_was_shown_are_not_overruled(new_table):
    table = new_table(STRAY)
    page = table.open()
    table.enter("Bob", table="KS KD KC 6S")
    assert (page.submit("/overrule").status, table.state["status"]) == (409, "illegal")


def test_one_tap_answers_a_question_and_a_second_answer_is_ignored(new_table):
    table = new_table(
        "Ann table: AH 2H 3H 4H AS AD AC | Bob hand: 5C", rules="standard + ace-values"
    )
    readings, page = table.state["rounds"][0]["readings"], table.open()
    page.submit("/answer", choice=0)
    answered = table.state
    assert answered["totals"] in readings
    page.submit("/answer", choice=1)
    assert table.state == answered


def test_who_went_out_is_asked_when_it_decides_the_game(new_table):
    table = new_table("Ann total: 510 | Bob total: 520", winner="must_go_out")
    assert table.codes == {"out_missing"}
    table.open().submit("/out", out=table.ids["Ann"])
    assert table.state["winners"] == ["Ann"]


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
    table.undo()
    assert table.totals == (24, 32)


def test_a_set_of_four_is_asked_about_and_partners_share_a_column(new_table):
    table = new_table("Ann table: 6S 6H 6D 6C | Bob hand: 2C | Cal hand: 3C | Dee hand: JK", rules="persian", players=4)  # fmt: skip
    assert "+73 out with +25 bonus −3 70 −2 −20 −22" in table.open().tap("All four at once").text


def test_the_scorecard_mends_a_slip_in_one_tap(new_table):
    table = new_table("Ann table: 9H | Bob table: 6-8D | Bob hand: 2C")
    table.open().tap("Yes")
    assert table.totals == (9, 19)
