import sys

import pytest

from scorekeeper.rulebook.articles import articles
from scorekeeper.rulebook.own_rules import BEARING_ON, bearing_on, browse, look_up
from scorekeeper.rummy.referee.questions import QUESTIONS
from scorekeeper.rummy.rules import Rules

OWN = {
    "dishes": "The loser does the dishes",
    "grandpa": "Grandpa always shuffles",
    "swap": "You may swap the real card for a joker",
    "wrap": "K-A-2 counts as a run on Sundays",
    "last turn": "When someone goes out, everyone else gets one last turn to lay down",
    "peek": "No looking through the discard pile",
    "zero": "Scores never go below zero",
    "reshuffle": "If the stock runs out we reshuffle the pile",
    "throw": "You can throw back the card you just picked up",
}
RULES = list(OWN.values())


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("who does the dishs", "dishes"),
        ("grandpa", "grandpa"),
        ("grandp", "grandpa"),
        ("who shuffles", "grandpa"),
        ("can i trade for a joker", "swap"),
        ("may I steal a wild card from the table?", "swap"),
        ("can i go king ace two", "wrap"),
        ("can runs wrap around", "wrap"),
        ("Bob went out, can I still put down my meld?", "last turn"),
        ("may i look through the pile", "peek"),
        ("can my score be negative", "zero"),
        ("what happens when the deck is empty", "reshuffle"),
        ("may I discard what I just drew", "throw"),
    ],
)
def test_a_rule_that_fits_comes_first_and_no_answer_beside_it_is_flat(words, name):
    found = look_up(words, Rules(), RULES)
    assert found.own_rules[:1] == (OWN[name],)
    assert not any("At this table" in answer.answer for answer, _ in found.answers)


@pytest.mark.parametrize(
    "words",
    ["what is a queen worth", "what is a contract", "pizza recipe", "who scores a lay-off", "?", "the", "can i"],
)  # fmt: skip
def test_a_rule_that_does_not_fit_stays_away(words):
    assert look_up(words, Rules(), RULES).own_rules == ()


def test_a_rule_is_not_known_by_the_points_that_it_carries():
    assert look_up("can my score be negative", Rules(), ["Table talk, −10"]).own_rules == ()


def test_an_answer_that_no_rule_touches_is_given_flatly():
    first, near = look_up("what is a queen worth", Rules(), RULES).answers[0]
    assert (first.answer[:14], near) == ("At this table:", ())


@pytest.mark.parametrize("words", ["house rules", "What are our house rules?", "our rules"])
def test_they_can_all_be_asked_for(words):
    assert list(look_up(words, Rules(), RULES).own_rules) == RULES


def test_browsing_lists_them_and_repeats_each_beside_its_topic():
    found = browse(Rules(jokers=2), RULES)
    assert list(found.own_rules) == RULES
    by_topic = {each.answer.topic: each for each in found.answers}
    for topic, name in {"wrap-around": "wrap", "joker-swap": "swap", "negative": "zero"}.items():
        assert OWN[name] in by_topic[topic].own_rules
        assert by_topic[topic].answer.answer.startswith("Unless our house rule")


def test_a_ruling_is_qualified_only_by_rules_on_its_question():
    assert OWN["wrap"] in bearing_on("meld", RULES)
    assert OWN["throw"] in bearing_on("discard", RULES)
    assert bearing_on("meld", [OWN["dishes"], OWN["throw"], OWN["zero"]]) == []


@pytest.mark.parametrize(
    "rule",
    ["Misdeal, −10", "A misdeal costs the dealer 10 points", "Penalty for a misdeal", "Wrong deal, −25", "Table talk, −10", "Dealer pours the drinks", "Cheating, −50", "Winner deals", "Queen of spades is worth 40"],
)  # fmt: skip
def test_an_unrelated_rule_leaves_every_ruling_clear(rule):
    assert [question for question in BEARING_ON if bearing_on(question, [rule])] == []


@pytest.mark.parametrize(
    "rule", ["You may slap your own discard", "Rummy can only be called on the top card"]
)
def test_a_rule_about_calls_qualifies_a_ruling_on_a_slap(rule):
    assert bearing_on("call rummy", [rule]) == [rule]


def test_rules_are_still_listed_where_the_search_cannot_be_loaded(monkeypatch):
    rule = "A run may turn the corner at Christmas"
    with monkeypatch.context() as offline:
        offline.setitem(sys.modules, "scorekeeper.rulebook.model", None)
        assert browse(Rules(), [rule]).own_rules == (rule,)
        assert bearing_on("meld", [rule]) == []
    assert bearing_on("meld", [rule]) == [rule]


def test_every_question_of_the_referee_has_its_topics():
    assert BEARING_ON.keys() == QUESTIONS.keys() - {"play"}  # which has those of its parts
    topics = {article.topic for article in articles().values()}
    assert set(" ".join(BEARING_ON.values()).split()) <= topics
