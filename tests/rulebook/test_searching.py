import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.rulebook import answers, search
from scorekeeper.rummy.rules import Rules

HOUSE = ["The loser washes the dishes", "A joker may be swapped for the real card"]


def topics(words, house_rules=()):
    return [answer.topic for answer in search(words, Rules(), house_rules)]


def test_every_question_finds_its_own_answer():
    for answer in answers(Rules()):
        assert search(answer.question, Rules())[0] == answer


@pytest.mark.parametrize(
    ("words", "topic"),
    [
        ("K-A-2", "wrap-around"),
        ("K♥ A♥ 2♥?", "wrap-around"),
        ("king, ace, two", "wrap-around"),
        ("queen of spades", "card-values"),
        ("can books have repeated suits", "set-duplicates"),
        ("can i swpa the jokr", "joker-swap"),
        ("teh dekc ran out", "stock-empty"),
        ("whats floa", "floating"),
        ("underc", "knock"),
    ],
)
def test_people_ask_in_their_own_way(words, topic):
    assert topics(words)[0] == topic


@pytest.mark.parametrize(
    "words",
    ["", " ?! ", "pizza recipe", "what's the weather", "how do I", "asdfgh", "who won the world cup", "birthday card ideas"],
)  # fmt: skip
def test_nothing_fits(words):
    assert topics(words, HOUSE) == []


def test_each_special_card_has_its_own_answer():
    assert search("what does red draw do", Rules())[0].key == "special-red-draw"


def test_house_rules_are_found():
    assert [answer.answer for answer in search("who does the dishs", Rules(), HOUSE)] == HOUSE[:1]
    assert topics("can i trade for a joker", HOUSE)[:2] == ["house-rule", "joker-swap"]
    assert "house-rule" not in topics("what is an ace worth", HOUSE)


@settings(deadline=None)
@given(
    st.text()
    | st.lists(st.sampled_from(["special", "stop", "card", "10♥", "a", "k"])).map(" ".join)
)
def test_any_text_gives_at_most_five_different_topics(words):
    found = topics(words)
    assert len(set(found)) == len(found) <= 5
