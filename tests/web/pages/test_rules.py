import re

import pytest

from scorekeeper.rummy.rules.options import OPTIONS, differences
from scorekeeper.rummy.rules.presets import GAMES, HOUSE_RULES
from tests.web.visitors import FOUR, LEGAL, assert_sound

ACE_IN_HAND = "Ann hand: AC | Bob table: KS KD KC"
CHEAP_ACE = {"option-hand_ace": "1"}


def change(table, typed):
    return table.rules_form().submit("/rules", typed)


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


def form_of(table):
    return table.rules_form().fields("/rules")


def switches_on(table):
    return set(table.rules_form().forms[table.game_path("rules")].get("house", ()))


@pytest.mark.parametrize(
    "header",
    [
        *({"rules": game} for game in GAMES),
        *({"rules": house} for house in HOUSE_RULES),
        {"rules": "ace-values + ace-1-11"},
        {"rules": "jokers", "jokers": 0, "target": 300},
        {"rules": "pagat", "jokers": 0, "card_values": "QS=40"},
        {"rules": "wild-5000 + special-cards"},
        {"rules": "contract", "rounds": 3},
    ],
    ids=str,
)
def test_the_form_shows_what_is_in_force_and_changes_nothing_by_itself(new_table, header):
    table = new_table(players=2 if header["rules"].startswith("gin") else 4, **header)
    rules = table.game.rules
    shown = {name[7:]: text for name, text in form_of(table).items() if name.startswith("option-")}
    assert shown == {name: OPTIONS[name].text(rules) for name in shown}
    assert (change(table, {}).path, table.version) == (f"{table.play}/rules", 1)


@pytest.mark.parametrize(
    ("rules", "typed", "on", "title"),
    [
        ("standard", {"option-jokers": "2"}, {"jokers"}, "Our rules"),
        ("jokers", {"option-jokers": "0"}, set(), "Rummy 500"),
        ("boathouse", {"option-going_out": "float"}, {"floating"}, "Our rules"),
        ("ace-values", {"option-low_ace": "7"}, set(), "Our rules"),
        ("pagat", {"house": None}, set(), "Our rules"),
        ("pagat", {"game": "standard", "house": None}, set(), "Rummy 500"),
        ("math-experts", {"house": None}, set(), "Rummy 500"),
    ],
)
def test_switches_and_the_title_agree_with_the_options(new_table, rules, typed, on, title):
    table = new_table(rules=rules)
    assert re.search(f"<h2>{title} ?<", change(table, typed).html)
    assert switches_on(table) == on


@pytest.mark.parametrize("house", HOUSE_RULES)
def test_a_switch_turned_on_and_off_again_leaves_the_rules_as_they_were(new_table, house):
    table = new_table(players=4, target=300)
    before = table.game.rules
    change(table, {"house": house})
    assert switches_on(table) == {house}
    change(table, {"house": None})
    assert table.game.rules == before


@pytest.mark.parametrize(("game", "value"), [("wild-5000", 50), ("wild-10000", 100), ("5000", 25)])
def test_turning_on_special_cards_does_not_cut_their_value(new_table, game, value):
    table = new_table()
    change(table, {"game": game, "house": "special-cards"})
    assert (table.game.rules.special_value, "special-cards" in switches_on(table)) == (value, True)


def test_a_form_sent_again_after_back_puts_in_force_what_it_shows(new_table):
    table = new_table()
    page = table.rules_form()
    page.submit("/rules", {"option-target": "300"})
    page.submit("/rules", {"option-target": "400"})
    assert table.game.rules.target == 400
    assert page.html.count('autocomplete="off"') >= page.html.count('name="option-')


@pytest.mark.parametrize("theirs", [{"option-target": "300"}, {"house": "jokers"}, {"game": "pagat"}], ids=str)  # fmt: skip
@pytest.mark.parametrize("stage", ["form", "settle", "confirm"])
def test_a_stale_form_keeps_someone_elses_change(new_table, theirs, stage):
    table = new_table(ACE_IN_HAND)
    page = table.open("/rules/settle?option=hand_ace") if stage == "settle" else table.rules_form()
    page = page.submit("/rules", CHEAP_ACE) if stage == "confirm" else page
    change(table, theirs).tap("Only from now on")
    between = table.game.rules
    page = page.tap("Score all again") if stage == "confirm" else page.submit("/rules", CHEAP_ACE)
    assert (table.game.rules, table.totals) == (between, (-15, 30))
    page.tap("Score all again")
    assert differences(table.game.rules, between) == [OPTIONS["hand_ace"]]
    assert (table.game.rules.game, table.totals) == (between.game, (-1, 30))


def test_scoring_again_lists_every_change_that_it_will_apply(new_table):
    table = new_table(ACE_IN_HAND)
    change(table, CHEAP_ACE).tap("Only from now on")
    table.put(2, ACE_IN_HAND)
    asked = change(table, {"option-out_bonus": "25"})
    listed = asked.text.partition("If past rounds are scored again")[2]
    for name, rounds in (("hand_ace", "round 1"), ("out_bonus", "rounds 1 and 2")):
        assert f"In {rounds} it was" in listed.partition(OPTIONS[name].title)[2]
    assert "Ann −16 −2 Bob 60 110" in listed
    asked.tap("Score all again")
    assert table.totals == (-2, 110)


def test_scoring_again_can_be_chosen_later_and_undone(new_table):
    table = new_table(ACE_IN_HAND)
    assert not table.open("/rules").offers("Score all again…")
    asked = change(table, CHEAP_ACE).tap("Only from now on").tap("Score all again…")
    for _ in range(2):
        assert not asked.tap("Score all again").offers("Score all again…")
    assert (table.totals, table.version) == ((-1, 30), 3)
    table.undo()
    assert (table.totals, table.game.rules.hand_ace) == ((-15, 30), 1)


@pytest.mark.parametrize(
    ("typed", "ends"),
    [({"option-target": "30"}, True), ({"option-target": "31"}, False), ({"option-rounds": "1"}, True)],
)  # fmt: skip
def test_a_change_that_ends_the_game_warns_first(new_table, typed, ends):
    table = new_table(LEGAL)
    asked = change(table, typed)
    assert ("This ends the game, won by Bob." in asked.text, table.version) == (ends, 1)
    asked.tap("Only from now on")
    assert table.game.is_over == ends
    table.undo()
    assert not table.game.is_over


def test_a_target_that_was_passed_while_its_question_was_open_warns_too(new_table):
    table = new_table(LEGAL)
    asked = change(table, {"option-target": "50"})
    table.put(2, LEGAL)
    assert "This ends the game" in asked.tap("Only from now on").text
    assert not table.game.is_over


@pytest.mark.parametrize(("rules", "house"), [("standard", "partners"), ("partners", None)])
def test_partners_cannot_be_switched_only_from_now_on(new_table, rules, house):
    table = new_table(FOUR, rules=rules, players=4)
    before, asked = table.state, change(table, {"house": house})
    assert "cannot change only from now on" in asked.text
    assert not asked.offers("Only from now on")
    assert (asked.submit("/rules", reach="onward").status, table.state) == (422, before)
    asked.tap("Score all again")
    assert table.totals == ((40, 65) if house else (10, 20, 30, 45))
    assert_sound(table)
    table.undo()
    assert table.state["totals"] == before["totals"]


@pytest.mark.parametrize("rules", ["wild-500", "special-cards"])
def test_the_rule_sheet_and_the_scorecard_count_the_special_cards_in_the_deal(new_table, rules):
    table = new_table(rules=rules)
    assert "15 each for two players, otherwise 9" in table.open("/rules").text
    assert "deals 15 each" in table.open().text
    assert "the deal is 15 each" in table.open("/referee?q=how+many+cards+are+dealt").text


@pytest.mark.parametrize(
    "typed",
    [
        {"option-partners": "yes"},
        {"option-hand_ace": "lots"},
        {"option-winner": "must_go_out", "option-best": "lowest"},
        {"option-rounds": "3", "option-target": "300"},
        {"game": "progressive", "option-min_run": "4"},
        {"game": "gin-500", "option-deal": "14"},
        {"house": ["boathouse", "floating"]},
    ],
    ids=str,
)
def test_a_refusal_uses_players_words(new_table, typed):
    page = change(new_table(), typed)
    assert page.status == 422
    assert "_" not in page.text.partition("Which game?")[0]


def test_a_form_from_before_a_rematch_is_offered_for_the_new_game(new_table):
    table = new_table("Ann total: 510 | Bob total: 5")
    stale, address, finished = table.rules_form(), table.game_path("rules"), table.game
    table.open().submit("/rematch")
    refused = stale.submit("/rules", {"option-target": "1000"})
    assert "Another game has started" in refused.text
    refused.submit("/rules")
    assert table.game.rules.target == 1000
    assert table.open(address).path == table.game_path("rules")
    with table.reading() as ledger:
        assert ledger.game(finished.id) == finished


def test_the_question_about_past_rounds_leads_back_to_the_form_as_it_was_sent(new_table):
    table = new_table(ACE_IN_HAND)
    form = change(table, CHEAP_ACE).tap("Choose other rules")
    assert form.fields("/rules").items() >= CHEAP_ACE.items()
    assert table.version == 1


def test_giving_up_a_number_of_rounds_brings_the_target_back(new_table):
    table = new_table(rounds=5)
    change(table, {"option-rounds": "none"})
    assert (table.game.rules.rounds, table.game.rules.target) == ("none", 500)


def test_a_deal_that_the_special_cards_enlarge_is_marked(new_table):
    assert "★ Cards dealt 15 each" in new_table(rules="wild-500").open("/rules").text


def test_a_table_is_not_told_that_its_own_seat_count_is_the_games(new_table):
    assert "This set of rules is for 4 players" in change(new_table(), {"option-seats": "4"}).text
