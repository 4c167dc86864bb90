import subprocess
import sys
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.rulebook import QUESTIONS, accuracy, questions
from scorekeeper.rulebook import model as weights
from scorekeeper.rulebook import search, topics_of
from scorekeeper.rulebook.answering import write
from scorekeeper.rulebook.articles import articles
from scorekeeper.rulebook.model import NOTHING, UNANSWERED, model
from scorekeeper.rulebook.terms import words_of
from scorekeeper.rummy.rules import Rules
from tests.sheets import rules_of
from training.rulebook.labelled import written

FILES = sorted(QUESTIONS.glob("*.tsv"))
# As docs/performance.md says.
STILL_MISSED = {
    "Rulebook search, players: right topic in the first three",
    "Rulebook search, players: right answer opened",
}
BOOK = [write(article, Rules()) for article in articles().values()]


@pytest.fixture(params=["with the network", "by words alone"])
def either_model(request, monkeypatch):
    if request.param == "by words alone":
        monkeypatch.setattr(weights, "NETWORK_FILE", "left-out.npz")
        monkeypatch.setattr(weights, "model", cache(model.__wrapped__))
        assert weights.model().network is None


def topics(words, rules="standard"):
    return [answer.topic for answer in search(words, rules_of(rules)).answers]


def test_the_model_was_trained_on_these_articles():
    assert {*model().keys} == {*articles(), NOTHING, UNANSWERED}, "Run python -m training.rulebook"
    assert {key for each in written() for key in each.keys} == {*model().keys}


def test_every_question_opens_its_own_answer(either_model):
    for answer in BOOK:
        found, fit = search(answer.question, Rules())
        assert (found[0], fit) == (answer, "clear")


def test_the_first_turn_is_not_taken_for_playing_out_of_turn(either_model):
    found, fit = search("Can I put down a meld on my first turn", Rules())
    assert (found[0].topic, fit) == ("first-turn", "clear")
    assert found[0].answer.startswith("At this table: yes.")


def test_few_questions_that_the_book_does_not_answer_open_anything(either_model):
    unanswered = [each for each in questions(QUESTIONS / "players.tsv") if each.topics == {"?"}]
    opened = [each.words for each in unanswered if each.outcome().is_opened]
    assert len(opened) <= len(unanswered) / 10, opened


def test_nothing_heavy_is_imported_before_the_first_search():
    program = (
        "import sys; from scorekeeper.rulebook import Rules, glossary, guide, own_rules;"
        "own_rules.browse(Rules(), []); own_rules.bearing_on('meld', []);"
        "print(*{'numpy', 'rapidfuzz', 'snowballstemmer'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "\n"


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_benchmark_meets_its_goals_on_questions_that_were_not_taught(path):
    taught = {tuple(words_of(each.question)) for each in written()}
    assert [q.words for q in questions(path) if tuple(words_of(q.words)) in taught] == []
    missed = {figure.name: figure.measured for figure in accuracy(path) if not figure.met}
    assert missed.keys() <= STILL_MISSED, missed


def test_the_benchmark_counts_misses(tmp_path):
    path = tmp_path / "asked.tsv"
    path.write_text(
        "deal wrap-around\tIs K-A-2 a run?\tpagat\nknock\tIs K-A-2 a run?\n-\tpizza recipe\n-\tace\n"
        "?\tWho invented rummy?\n?\tIs K-A-2 a run?\n"
    )
    assert [(each.measured, each.met) for each in accuracy(path)] == [("50.0% (1 of 2)", False)] * 6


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
        ("may I swap the real card for Mother Nature", "joker-swap"),
        ("house rules", "house-rules"),
    ],
)
def test_people_ask_in_their_own_way(words, topic):
    assert topics(words)[0] == topic


@pytest.mark.parametrize("form", ["how much is a {}", "what is a {} worth", "{} points?"])
def test_a_short_question_about_any_card_is_not_taken_for_something_else(form):
    for rank in ("two", "three", "four", "six", "seven", "nine", "jack", "queen", "king"):
        assert topics(form.format(rank))[:1] == ["card-values"], rank


def test_a_house_rule_is_found_by_its_name():
    first, second, *_ = search("math experts", Rules()).answers
    assert "Math Experts" in first.elsewhere
    assert "Math Experts" in second.answer


@pytest.mark.parametrize("game", ["In rummy", "In Rummy 500", "In 500 rum"])
def test_the_name_of_the_game_is_neither_the_call_nor_the_target(game):
    for answer in BOOK:
        assert topics(f"{game}, {answer.question}")[0] == answer.topic


def test_the_game_decides_what_a_question_means():
    asked = "How many points do I need to lay down?"
    assert (topics(asked)[0], topics(asked, "gin-500")[0]) == ("opening", "knock")


def test_a_question_at_the_end_of_a_long_story_is_read():
    story = "We were at the lake with my aunt and it rained for the whole of the week. " * 5
    assert topics(f"{story}In rummy, is king, ace, two a run?")[0] == "wrap-around"


@pytest.mark.parametrize(
    "words",
    ["", " ?! ", "pizza recipe", "what's the weather", "how do I", "asdfgh", "who won the world cup", "birthday card ideas", "什么是顺子"],
)  # fmt: skip
def test_nothing_fits(words):
    assert topics(words) == []


@pytest.mark.parametrize(
    ("words", "key"),
    [
        ("what does red draw do", "special-red-draw"),
        ("we turned up a special card to start the pile", "special-turned-up"),
        ("I got a special card in the cut for deal", "special-cut"),
        ("is a missed turn the same as declining the pile", "special-missed-turn"),
        ("is the princess a jack or a queen", "special-names"),
        ("who is mother nature in this deck", "special-names"),
    ],
)
def test_each_rule_of_the_special_cards_has_its_own_answer(words, key):
    first = search(words, rules_of("wild-500")).answers[0]
    assert (first.topic, first.key) == ("special-cards", key)


@pytest.mark.parametrize(
    ("words", "rules", "question", "meaning"),
    [
        ("A meld is what?", "standard", "What does “meld” mean?", "a set or a run"),
        ("In gin rummy what is meant by laying off?", "gin-500", "What does “lay off” mean?", "only the knocker’s opponent"),
        ("what does discard pile mean", "standard", "What does “discard pile” mean?", "face-up cards"),
        ("what is the talon", "standard", "What does “stock” mean?", "face-down cards"),
        ("what is deadwood", "standard", "What does “deadwood” mean?", "does not come up"),
        ("what do rank and suit mean", "standard", "What do “rank” and “suit” mean?", "spades, hearts"),
        ("glossary", "standard", "What does this word mean?", "Ask for any other word"),
    ],
)  # fmt: skip
def test_a_word_is_given_its_own_meaning(words, rules, question, meaning):
    first = search(words, rules_of(rules)).answers[0]
    assert (first.topic, first.question) == ("glossary", question)
    assert meaning in first.answer


def test_a_text_is_about_its_likely_topics_alone():
    assert topics_of("Scores never go under zero.") == ["negative"]
    assert topics_of("The loser makes the tea.") == []


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems start threads of their own")
def test_a_search_keeps_to_one_thread(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    program = (
        "import psutil; from scorekeeper.rulebook import Rules, search;"
        "search('ace', Rules()); print(psutil.Process().num_threads())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "1\n"


@settings(deadline=None, max_examples=50)
@given(
    st.text()
    | st.lists(st.sampled_from(["special", "stop", "card", "10♥", "a", "k"])).map(" ".join)
    | st.text("xq7", min_size=600)
)
def test_any_text_gives_at_most_five_different_topics(words):
    found = topics(words)
    assert len(set(found)) == len(found) <= 5
