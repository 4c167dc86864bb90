import html
import re

import pytest

from scorekeeper.rummy.rules.presets import GAMES
from scorekeeper.web.pages.referee_forms import PROMPTS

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
