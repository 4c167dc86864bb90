import re

import pytest

from scorekeeper.rulebook import answers
from scorekeeper.rulebook.articles import articles, data
from scorekeeper.rummy.rules.options import OPTIONS
from scorekeeper.rummy.rules.presets import GAMES
from tests.sheets import rules_of

DISPUTES = """deal pile-take-all top-discard pile-must-play pickup-for-layoff pile-cards-in-meld throw-back
bad-pickup look-through-pile wrap-around ace-high-low layoff-points layoff-placement layoff-before-meld
layoff-two-melds layoff-chain rearrange set-duplicates must-meld out-of-turn opening joker-value joker-swap
joker-fixed joker-limit call-when call-own call-late call-after call-penalty out-discard floating out-playable
after-out stock-empty ace-value card-values out-bonus negative both-over exact-target mistake special-cards
contract knock"""


def answer(key, rules="standard", **options):
    return next(each for each in answers(rules_of(rules, **options)) if each.key == key)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_gets_a_whole_rulebook(game):
    rules = rules_of(game)
    book = answers(rules)
    assert {each.topic for each in book} >= set(DISPUTES.split())
    assert len({each.key for each in book}) == len(book)
    for each in book:
        assert re.fullmatch(r"[a-z-]+", each.key)
        assert re.fullmatch(r"At this table: [^A-Z].*\.", each.answer)
        assert each.example
        assert not re.search(r"[{}\[\]]|=>|None", each.answer + each.example)
        assert all(rules.scoring in OPTIONS[name].scorings for name in each.options)


@pytest.mark.parametrize(
    ("key", "rules", "words"),
    [
        ("wrap-around", "standard", "At this table: no."),
        ("wrap-around", "round-the-corner", "At this table: yes."),
        ("ace-value", "pagat", "1 below a 2"),
        ("top-discard", "gin-500", "At this table: yes."),
        ("pile-take-all", "contract", "only the top discard"),
        ("call-after", "standard", "nobody calls"),
        ("call-after", "pagat", "passes to your left"),
        ("wrap-around", "tally", "your game’s own rules decide"),
        ("special-minus", "wild-5000", "loses 50"),
        ("bad-pickup", "standard", "our suggestion"),
        ("mistake", "standard", "our suggestion"),
    ],
)
def test_an_answer_follows_the_rules(key, rules, words):
    assert words in answer(key, rules).answer


def test_single_options_count_as_much_as_games():
    assert "at least 30" in answer("opening", opening=30).answer


def test_every_article_has_phrasings():
    assert data("phrasings.toml").keys() == articles().keys()
