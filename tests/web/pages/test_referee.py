import html
import re

import pytest

from scorekeeper.rummy.rules.presets import GAMES
from scorekeeper.web.referee.forms import PROMPTS
from tests.web.visitors import assert_sound

CARDS = {"cards": "8C", "pile": "9C 4D 8C", "melds": "5C 6C 7C KS KH KD", "drew": "9H"}
HAND = "4S 5S 6S 9D 9H 9S JC JD JH 2D"


@pytest.mark.parametrize("game", GAMES)
def test_every_question_that_a_game_offers_gets_a_ruling(new_table, game):
    table = new_table(rules=game, players=4 if game == "persian" else 2)
    questions = [link for link in table.open("/referee").links if "/referee/" in link]
    assert bool(questions) == (game != "tally")
    for link in questions:
        zones = [z.field for z in PROMPTS[link.rpartition("/")[2]].zones_under(table.game.rules)]
        typed = {**CARDS, "hand": HAND, **({"cards": "2D"} if "discard" in link else {})}
        ruling = table.open(link).submit(link, {zone: typed[zone] for zone in zones})
        assert ruling.status == 200, ruling.text
        assert re.search('class="verdict (yes|no|depends)"', ruling.html)


def test_a_ruling_has_its_verdict_then_its_cards_then_its_rule(new_table):
    text = new_table().open("/referee/meld").tap("Ask", cards="KS AS 2S").text
    assert re.search("No, that cannot .* The cards K♠ A♠ 2♠ At this table Rule: Aces in runs", text)


def test_table_cards_may_come_in_any_order(new_table):
    page = new_table().open("/referee/lay-off")
    assert (
        "8♣ plays on 5♣ 6♣ 7♣"
        in page.submit("/lay-off", cards="8C", melds="KS 5C KH 7C KD 6C").text
    )


def test_a_slip_is_named_and_the_cards_are_kept(new_table):
    page = new_table().open("/referee/lay-off").submit("/lay-off", cards="8C", melds="5C 6C")
    assert (page.status, page.fields("/lay-off")["melds"]) == (422, "5C 6C")
    assert "is not a meld" in page.text


def asked(table, slug, **fields):
    return table.open(f"/referee/{slug}").tap("Ask", **fields)


def verdict(page):
    assert page.status == 200, page.text
    return re.search(r'class="verdict (\w+)"', page.html)[1]


PILE = {"from_pile": "on"}


@pytest.mark.parametrize(
    ("rules", "slug", "fields", "wanted"),
    [
        ("standard", "discard", {"cards": "2H", "drew": "4C QS", "hand": "2H 9D"}, "no"),
        ("standard", "discard", {"cards": "2H", "drew": "4C QS"}, "no"),
        ("standard", "discard", {"cards": "2H", "drew": "4C", "hand": "2H"} | PILE, "no"),
        ("pagat", "discard", {"cards": "7H", "drew": "7H"} | PILE, "no"),
        ("pagat", "discard", {"cards": "7H", "drew": "7H", "hand": "2C"} | PILE, "no"),
        ("pagat", "discard", {"cards": "7H", "drew": "7H", "hand": "7H"} | PILE, "yes"),
        ("standard", "go-out", {"hand": "3S 3H", "drew": "3D", "melds": "5-7C"}, "yes"),
        ("standard", "go-out", {"hand": "3S 3H 3D KC", "drew": "9H", "melds": "5-7C"}, "no"),
        ("standard", "go-out", {"hand": "3S 3H 3D KC", "drew": "KC", "melds": "5-7C"}, "yes"),
        ("standard", "go-out", {"hand": "KC", "drew": "7C", "melds": "5-7C"} | PILE, "yes"),
        ("boathouse", "go-out", {"hand": "3S 3H 3D", "drew": "KC", "melds": "5-7C"}, "yes"),
    ],
)  # fmt: skip
def test_a_drawn_card_is_held_once_unless_it_is_on_the_table(
    new_table, rules, slug, fields, wanted
):
    assert verdict(asked(new_table(rules=rules), slug, **fields)) == wanted


def test_a_special_card_that_was_drawn_does_not_make_the_discard_a_last_card(new_table):
    page = asked(new_table(rules="wild-500"), "discard", cards="2H", drew="BONUS")
    assert "That ends your turn" in page.text


def test_a_card_of_the_pickup_can_be_said_to_be_played(new_table):
    table = new_table()
    page = asked(table, "discard", cards="7H", drew="4C QS 7H", hand="2H")
    assert [b.label for b in page.buttons if "played" in b.label] == ["I have played 4♣", "I have played Q♠"]  # fmt: skip
    page = page.tap("I have played Q♠")
    assert verdict(page) == "no"
    page = page.tap("I have played 4♣")
    assert (verdict(page), page.offers("I have played Q♠")) == ("yes", [])
    assert "Yes, you may discard it" in page.tap("Show everyone").text


@pytest.mark.parametrize(
    ("slug", "fields", "question", "button", "then"),
    [
        ("call", {"pile": "9C 8C"}, "Which melds", "None are down", "no"),
        ("lay-off", {"cards": "8C"}, "Which melds", "None are down", "no"),
        ("take", {"pile": "9H", "melds": "5-7C"}, "Which cards do you hold", "No other cards", "no"),
        ("take", {"pile": "9H", "hand": "2S"}, "Which melds", "None are down", "no"),
        ("go-out", {"hand": "8C 9C"}, "Which melds", "None are down", "no"),
        ("go-out", {"drew": "8C"}, "Which cards do you hold", "No other cards", "yes"),
        ("discard", {"cards": "8C"}, "What did you draw", "Another card, from the stock", "yes"),
    ],
)  # fmt: skip
def test_a_blank_that_matters_is_asked_about(new_table, slug, fields, question, button, then):
    page = asked(new_table(rules="rummy-slap"), slug, **fields)
    assert (verdict(page), page.offers("Show everyone")) == ("depends", [])
    assert question in page.text
    assert verdict(page.tap(button)) == then


@pytest.mark.parametrize(
    ("rules", "slug", "fields", "then"),
    [
        ({"rules": "floating", "opening": 30}, "go-out", {"hand": "2-4H KD"}, "no"),
        ({"rules": "floating", "opening": 30}, "go-out", {"hand": "JH QH KH 2D"}, "yes"),
    ],
)
def test_with_no_melds_down_the_player_has_yet_to_go_down(new_table, rules, slug, fields, then):
    page = asked(new_table(**rules), slug, **fields)
    assert "Without those" not in page.text
    assert verdict(page.tap("None are down")) == then


def test_in_a_contract_game_only_the_whole_contract_goes_down(new_table):
    table = new_table("out: Ann | Bob hand: 2D", "out: Ann | Bob hand: 2D", rules="contract")
    for cards, wanted in (("3-10C", "no"), ("3-6C", "no"), ("3-6C 8-JC", "yes")):
        assert verdict(asked(table, "meld", cards=cards)) == wanted
    assert verdict(asked(table, "go-out", hand="3-6C 8-JC KD")) == "yes"


def test_the_best_play_comes_first_is_drawn_and_stays_private(new_table):
    table = new_table()
    assert next(link for link in table.open("/referee").links if "/referee/" in link).endswith("/play")  # fmt: skip
    page = asked(table, "play", hand="5H 6H 7H 8C KD KS 2C", melds="9C 10C JC")
    assert (
        "Left in your hand, worth 22 K♦ K♠ 2♣ One card short of a meld K♦ K♠ needs K♥ or K♣"
        in page.text
    )
    assert (page.html.count('class="lying"'), page.offers("Show everyone")) == (3, [])
    assert verdict(asked(table, "play", hand="5H 6H 9C")) == "no"


def test_a_grouping_is_asked_about_only_where_it_changes_the_verdict(new_table):
    table, square = new_table(), "5H 6H 7H 5S 6S 7S 5D 6D 7D"
    assert verdict(asked(table, "lay-off", cards="KC", melds=square)) == "no"
    assert verdict(asked(table, "lay-off", cards="5C", melds="5H 6H 7H, 5S 6S 7S, 5D 6D 7D")) == "no"  # fmt: skip
    page = asked(table, "lay-off", cards="5C", melds=square)
    assert (verdict(page), page.offers("Show everyone")) == ("depends", [])
    assert f'data-melds="{square}"' in page.html
    assert [verdict(page.tap(button.label)) for button in page.buttons[:2]] == ["no", "yes"]


def test_a_long_run_that_could_be_two_is_asked_about_once(new_table):
    page = asked(new_table(packs=2), "lay-off", cards="6H", melds="3-8H")
    values = re.findall(r'<button class="exhibit" name="melds" value="(.*?)"', page.html)
    answers = [asked(new_table(packs=2), "lay-off", cards="6H", melds=each) for each in values]
    assert list(map(verdict, answers)) == ["no", "yes"]


def test_a_ruling_that_has_changed_is_shown_to_its_asker_before_anyone_else(new_table):
    table = new_table()
    page = asked(table, "meld", cards="KS AS 2S")
    table.open("/rules/settle?option=ace_runs").submit("/rules", {"option-ace_runs": "wrap"})
    version, page = table.version, page.tap("Show everyone")
    assert (verdict(page), table.version) == ("yes", version)
    assert "nothing was shown" in page.text
    assert "Yes, that can go down" in page.tap("Show everyone").text


def test_a_wild_belongs_with_the_cards_that_it_was_tapped_among(new_table):
    table = new_table(rules="jokers")
    assert verdict(asked(table, "lay-off", cards="9H", melds="5H JK 7H 8H 9S 9D 9C")) == "yes"
    assert verdict(asked(table, "lay-off", cards="2H", melds="JK 5H 6H 7H 9S 9D 9C")) == "no"
    assert verdict(asked(table, "lay-off", cards="9H", melds="2C 3C 4C JK 9S 9D 9C")) == "depends"


def test_a_knock_asks_for_the_draw_where_only_one_discard_will_do(new_table):
    table, hand = new_table(rules="gin"), "A-4C 4-7D 2H 3S KS"
    assert "What did you draw" in asked(table, "knock", hand=hand).text
    assert verdict(asked(table, "knock", hand=hand, drew="KS", **PILE)) == "no"
    assert verdict(asked(table, "knock", hand=hand, drew="2H", **PILE)) == "yes"


def test_a_shown_ruling_names_who_asked(new_table, visitor):
    table = new_table()
    visitor.get(table.play).submit("/seat", person=table.ids["Bob"])
    page = visitor.get(f"{table.play}/referee/meld").tap("Ask", cards="KS AS 2S")
    assert "Bob asked: Can K♠" in page.tap("Show everyone").text
    assert_sound(table)


def test_a_call_with_no_cards_asks_for_the_pile(new_table):
    page = asked(new_table(rules="rummy-slap"), "call")
    assert "It depends Which cards are in the discard pile?" in page.text
    assert [button.label for button in page.buttons] == ["Add the cards"]


def test_a_blank_that_cannot_matter_is_not_asked_about(new_table):
    assert verdict(asked(new_table(), "take", pile="9H", hand="9S 9D")) == "yes"
    assert verdict(asked(new_table(), "call")) == "no"


def test_a_good_call_says_if_the_table_could_add_to_it(new_table):
    table = new_table(rules="rummy-slap")
    assert "a deeper card might" in asked(table, "call", pile="8C 9S 9H 9D").text
    assert "a deeper card might" not in asked(table, "call", pile="9S 9H 9D").text


def test_where_the_whole_pile_is_taken_its_top_card_is_asked_about(new_table):
    page = asked(new_table(pile_reach="whole"), "take", pile="2C KD 9H", hand="9S 9D")
    assert "Take 2♣ K♦ 9♥ , and play 9♥" in page.text


def test_the_rule_sheet_leads_to_how_to_play_and_the_glossary(new_table):
    table = new_table()
    page = table.open("/rules")
    assert f"{table.play}/how-to-play" in page.links
    assert f'href="{table.play}/glossary#meld"' in page.html


def test_a_pickup_needs_its_cards(new_table):
    page = asked(new_table(), "discard", cards="2H", **PILE)
    assert (page.status, refusal(page)) == (422, "Under Drew, tap the cards that you took from the pile.")  # fmt: skip


def test_a_plan_that_assumes_a_joker_offers_its_meanings(new_table):
    page = asked(new_table(rules="jokers"), "go-out", hand="4C 9C", melds="6C 7C JK")
    assert "there is another way" in page.text
    for meaning, discard in (("5♣ 6♣ 7♣", "9♣"), ("6♣ 7♣ 8♣", "4♣")):
        assert f"Discard {discard} . We took" in page.tap(meaning).text


def test_a_card_after_the_last_comma_joins_the_meld_that_it_extends(new_table):
    page = asked(new_table(), "lay-off", cards="9C", melds="5C 6C 7C, KS KH KD, 8C")
    assert "9♣ plays on 5♣ 6♣ 7♣ 8♣" in page.text
    assert asked(new_table(), "lay-off", cards="9C", melds="5C 6C 7C, 2H").status == 422


def test_typed_cards_are_read_for_the_keys(visitor):
    def read(field, text):
        answer = visitor.client.post("/referee/notation", data={"field": field, "text": text})
        return answer.status_code, answer.json

    assert read("melds", "5-7 clubs, joker=8h 9 10 hearts") == (200, {"cards": "5C 6C 7C, JK=8H 9H 10H"})  # fmt: skip
    assert read("hand", "8, 9, 10 of spades") == (200, {"cards": "8S 9S 10S"})
    assert read("cards", "2-4c, 6-8c") == (200, {"cards": "2C 3C 4C, 6C 7C 8C"})
    assert read("hand", "none") == (200, {"cards": ""})
    assert read("hand", "<b>")[0] == 422
    assert visitor.post("/referee/notation").status == 400


def test_our_own_rule_comes_before_an_answer_and_a_ruling_until_it_is_undone(new_table):
    table, rule = new_table(), "K-A-2 is a <b>run</b> for us"
    table.open("/rules/settle").tap("Write it down", text=rule)
    written = table.version
    for path in ("/referee?q=is+king+ace+two+a+run", "/referee"):
        text = table.open(path).text
        assert text.index(rule) < text.index(
            "Unless our house rule says otherwise: no. A run stops"
        )
    assert rule in table.open("/how-to-play").text
    ruling = asked(table, "meld", cards="KS AS 2S")
    for page in (ruling, ruling.tap("Show everyone")):
        assert page.text.index("No, unless our house rule says otherwise") < page.text.index(rule)
    assert_sound(table)
    table.undo(written)
    assert "house rule says" not in asked(table, "meld", cards="KS AS 2S").text


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_how_to_play_whose_words_lead_into_the_glossary(new_table, visitor, game):
    table = new_table(rules=game, players=4 if game == "persian" else 2)
    for index in (f"{table.play}/referee", f"{table.watch}/referee", f"/referee?rules={game}"):
        guide = visitor.get(next(each for each in visitor.get(index).links if "how-to" in each))
        assert GAMES[game].title in guide.text
        assert 'class="baize"' in guide.html or "reckoning" in guide.html
        words = re.findall(r'glossary[^"]*#([\w-]+)"', guide.html)
        assert bool(words) == (game != "tally")
        glossary = visitor.get(next(each for each in guide.links if "glossary" in each))
        assert all(f'id="{key}"' in glossary.html for key in words)


def test_how_to_play_is_about_the_round_in_play(new_table):
    table = new_table("Ann hand: 5C | out: Bob", rules="contract")
    assert "In round 2 it is a set of 3 and a run of 4" in table.open("/how-to-play").text


@pytest.mark.parametrize("path", ["/how-to-play", "/glossary"])
def test_unknown_rules_are_refused(visitor, path):
    page = visitor.get(f"{path}?rules=snap")
    assert 400 <= page.status < 500
    assert "snap" in page.text


def refusal(page):
    return html.unescape(re.search(r'role="alert">(.*?)</p>', page.html)[1])


def test_without_a_table_a_switch_that_means_nothing_is_dropped_as_in_set_up(visitor):
    page = visitor.get("/referee?rules=gin-500&rules=boathouse")
    questions = [link for link in page.links if "/referee/" in link]
    assert {visitor.get(link).status for link in questions} == {page.status} == {200}
    assert all("rules=gin-500&" in link for link in questions)
    started = visitor.get("/new").tap("Start", name=["A", "B"], game="gin-500", house="boathouse")
    assert "Boathouse" not in visitor.get(f"{started.path}/rules").text


def test_without_a_table_conflicting_switches_are_refused_as_in_set_up(visitor):
    houses = ["ace-values", "ace-1-11"]
    page = visitor.get("/referee?rules=standard&rules=ace-values&rules=ace-1-11")
    set_up = visitor.get("/new").tap("Start", name=["A", "B"], house=houses)
    assert (page.status, refusal(page)) == (422, refusal(set_up))
    assert all(f'value="{house}" checked>' in page.html for house in houses)
