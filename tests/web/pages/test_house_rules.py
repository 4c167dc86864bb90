"""The rules that reach the round's page: agreed adjustments, going out at once, and card names."""

import pytest

from scorekeeper.rummy.cards import JOKER
from scorekeeper.rummy.words import signed
from tests.web.visitors import LEGAL, assert_sound, imported

PRINCESSES = {"rules": "wild-500", "card_names": "princess"}


def write(table, text, **fields):
    return table.open("/rules/settle").tap("Write it down", text=text, **fields)


@pytest.mark.parametrize(
    ("text", "fields"), [("Misdeal", {"points": "10"}), ("Misdeal, −10", {"kind": "bonus"})]
)
def test_a_house_rule_with_points_is_one_tap_on_any_round(new_table, text, fields):
    table = new_table(LEGAL)
    assert "Misdeal, −10" in write(table, text, **fields).text
    table.open(table.round_path(1)).tap("Bob", holding="Misdeal")
    table.open(table.round_path(2)).tap("Ann", holding="Misdeal")
    assert table.totals == (23, 20)
    assert table.sheet.count("adjust: -10 Misdeal") == 2
    assert "Wrote a house rule: Misdeal, −10" in table.open("/history").text


def test_the_points_can_be_changed_and_go_with_the_rule_and_into_the_tables_file(app, new_table):
    table = new_table(LEGAL)
    write(table, "Misdeal", points="10")
    write(table, "Misdeal", points="5", kind="bonus")
    assert imported(app, table.download()).current.table.house_points == {"Misdeal": 5}
    table.open("/rules").tap("Remove")
    assert "Misdeal" not in table.open(table.round_path()).text.partition("Ann")[2]
    table.undo()
    assert table.open(table.round_path()).offers("Bob", holding="5")
    assert_sound(table)


@pytest.mark.parametrize(
    ("text", "points", "words"),
    [("Misdeal", "ten", "not a whole number"), ("x" * 201, "5", "at most 200"), (" ", "5", "at most")],
)  # fmt: skip
def test_bad_points_are_refused_in_words(new_table, text, points, words):
    table = new_table()
    assert words in write(table, text, points=points).text
    assert table.version == 1


def test_a_rule_without_points_and_a_watcher_get_no_button(new_table, visitor):
    table = new_table(LEGAL, cut_bonus=50)
    write(table, "Play to 11, 12 at the latest")
    assert table.current.table.house_points == {}
    assert "Exact cut" not in visitor.get(table.round_path().replace(table.play, table.watch)).text


@pytest.mark.parametrize("written_in", ["standard", "contract"])
def test_a_penalty_hurts_and_a_bonus_helps_whichever_total_wins(new_table, written_in):
    table = new_table(rules=written_in)
    write(table, "Misdeal", points="10")
    write(table, "Clean sweep", points="50", kind="bonus")
    for game, totals in (("contract", (10, -50)), ("standard", (-10, 50))):
        table.open(table.game_path("next")).tap("Start", game=game)
        table.put(1, "Ann total: 0 | Bob total: 0")
        table.open(table.round_path()).tap("Ann", holding="Misdeal")
        table.open(table.round_path()).tap("Bob", holding="Clean sweep")
        assert table.totals == totals
        for page in ("/rules", "/referee?q=misdeal"):
            assert f"Misdeal, {signed(totals[0])}" in table.open(page).text


@pytest.mark.parametrize(
    ("typed", "points"), [("+50", 50), ("\uff0b50", 50), ("−50", -50), ("50", -50)]
)
def test_a_sign_that_is_typed_is_kept(new_table, typed, points):
    table = new_table(LEGAL)
    write(table, "Sweep", points=typed)
    table.open(table.round_path()).tap("Add", points=typed)
    assert (table.current.table.house_points, table.totals[0]) == ({"Sweep": points}, 23 + points)


def test_liverpool_comes_with_its_exact_cut(new_table):
    table = new_table("out: Ann | Bob hand: 2C", rules="liverpool")
    table.open(table.round_path()).tap("Bob", holding="Exact cut")
    assert table.totals == (0, -48)


def test_going_out_at_once_is_said_and_unsaid_on_the_round_and_in_the_plain_form(new_table):
    table = new_table(LEGAL, at_once=25)
    assert "Went out at once +25" in table.open(table.round_path()).tap("At once").text
    table.enter("Ann", hand="5D")
    assert table.totals == (22, 55)
    table.entry("Bob").tap("Save", typed={"at-once": None})
    assert table.totals == (22, 30)
    table.entry(mode="sums").tap("Save", typed={"at-once": "on"})
    assert table.totals == (22, 55)


def test_going_out_at_once_does_not_pass_to_another_player(new_table):
    table = new_table("Ann table: 4-6S | Bob table: 7S | out: Ann | at once: yes", rules="floating", at_once=25)  # fmt: skip
    table.open(table.round_path()).tap("Bob", holding="/out")
    assert table.totals == (15, 7)
    table.put(1, "out: Ann | at once: yes")
    assert table.totals == (40, 7)


def test_a_wild_that_scores_as_its_card_is_one_tap(new_table):
    table = new_table("Ann table: 9H 10H JK | Bob hand: 2C", rules="jokers", wild_scores="as_card")
    table.open().tap("As an eight")
    assert table.totals == (27, -2)
    assert "Joker scores 8, as the card" in table.open(table.round_path()).text


def test_jacks_and_jokers_take_their_names_from_the_special_cards_deck(new_table):
    lines = "Ann table: 10H princess of hearts QH | Bob hand: Mother Nature"
    table = new_table(lines, **PRINCESSES)
    assert "10♥ P♥ Q♥" in (page := table.open(table.round_path())).text
    assert "Mother Nature In hand" in page.text
    assert 'aria-label="princess of clubs"' in table.open().html
    ruling = table.open("/referee/meld").tap("Ask", cards="PS PD mother nature")
    assert "P♠ P♦ Mother Nature is a set" in ruling.text
    assert "P♠ P♦ Mother Nature is a set" in ruling.tap("Show everyone").text
    assert "10H JH QH" in table.sheet
    usual = new_table(lines, rules="wild-500")
    assert "10♥ J♥ Q♥" in usual.open(usual.round_path()).text


def test_a_player_called_joker_keeps_his_name_beside_mother_nature(new_table):
    lines = "Ann table: 10H JH QH | Bob hand: JK"
    table = new_table(lines, **PRINCESSES)
    table.seating("rename", "Bob", name="Joker")
    assert "Renamed Bob to Joker" in table.open("/history").text
    assert "Mother Nature In hand" in table.open(table.round_path()).text
    assert JOKER.label == "Joker"


def test_the_princess_has_her_name_in_questions_wild_ranks_and_the_history(new_table):
    table = new_table("Ann table: 9H 10H JK | Bob hand: JS", wild_scores="as_card", **PRINCESSES)
    table.open(table.round_path()).tap("As a princess")
    assert "Mother Nature stand for? As a princess" in table.open("/history").text
    table = new_table(
        "Ann table: 4H 5H 6H | Bob hand: 2S", rules="wild-5000", card_names="princess"
    )
    page = table.open(table.round_path())
    assert 'aria-label="princesses">P<' in page.html
    assert "princesses are wild" in page.tap("P").text
    assert "wild: J" in table.sheet


def test_the_referees_page_keeps_a_contracts_commas_and_offers_swaps_only_with_wilds(new_table):
    table = new_table(rules="contract", contracts="R4 R4")
    assert "gap or an overlap" in table.open("/referee/meld").tap("Ask", cards="2-5C, 6-9C").text
    assert "Yes, you may swap" in table.open("/referee/swap").tap("Ask", cards="9S", melds="8S JK 10S JS").text  # fmt: skip
    assert "swap for a wild" in table.open("/referee").text
    assert "swap for a wild" not in new_table().open("/referee").text


def test_an_old_export_with_touching_runs_keeps_its_awarded_scores(app):
    rounds = ["out: Ann\nBob hand: 3D", "out: Ann\nBob hand: 3D", "Ann melds: 2-5C, 6-9C\nBob hand: 3D"]  # fmt: skip
    text = "".join(f"round\n{each}\nAnn awarded: 0\nBob awarded: 3\n" for each in rounds)
    table = imported(app, f"rules: contract\nplayers: Ann, Bob\n{text}".encode())
    assert (table.totals, table.codes) == ((0, 9), {"contract_not_met"})
