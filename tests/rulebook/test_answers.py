import re

import pytest

from scorekeeper.rulebook import answers
from scorekeeper.rulebook.answering import write
from scorekeeper.rulebook.articles import articles
from scorekeeper.rummy.rules.options import OPTIONS
from scorekeeper.rummy.rules.presets import GAMES
from tests.sheets import rules_of

DISPUTES = """deal pile-take-all top-discard pile-must-play pickup-for-layoff pile-cards-in-meld throw-back
bad-pickup look-through-pile wrap-around ace-high-low layoff-points layoff-placement layoff-before-meld
layoff-two-melds layoff-chain rearrange set-duplicates must-meld out-of-turn opening joker-value joker-swap
joker-fixed joker-limit call-when call-own call-late call-after call-penalty out-discard floating out-playable
after-out stock-empty ace-value card-values out-bonus negative both-over exact-target mistake special-cards
contract knock how-to-play glossary round-score one-draw bad-knock at-once next-dealer runs-touch misdeal"""


def answer(key, rules="standard", players=2, **options):
    return write(articles()[key], rules_of(rules, **options), players)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_gets_a_whole_rulebook(game):
    rules = rules_of(game)
    book = [write(article, rules) for article in articles().values()]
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
        ("bad-knock", "gin-500", "our suggestion"),
        (
            "how-to-play",
            "standard",
            "less those still in your hand. The game ends when someone has 500",
        ),
        ("how-to-play", "shanghai", "penalty points. The lowest total after 7 rounds wins"),
        ("how-to-play", "gin-500", "until someone knocks, with 10 or less"),
        ("house-rules", "pagat + math-experts", "Pagat rules, with Math Experts (fives and tens)."),
        ("joker-limit", "shanghai", "only one wild"),
        ("joker-value", "shanghai", "counts 50"),
        ("joker-swap", "liverpool", "in a run, yes, but not in a set"),
        ("runs-touch", "contract", "At this table: no."),
        ("runs-touch", "progressive", "At this table: yes."),
        ("buying", "shanghai", "The limit is 2"),
        ("exact-cut", "liverpool", "50 taken off"),
        ("first-turn", "contract", "whole contract"),
        ("sets-differ", "shanghai", "At this table: no."),
        ("sets-differ", "contract", "At this table: yes."),
        ("last-round", "contract", "At this table: yes."),
        ("last-round", "progressive", "At this table: no."),
        ("gin-boxes", "gin", "adds 25 for each of theirs. The winner adds 100"),
        ("gin-boxes", "gin-500", "no bonus for a box"),
        ("gin-shutout", "gin", "doubled"),
        ("gin-shutout", "gin-500", "nothing extra"),
        ("one-draw", "wild-500", "Extra Draw and Red Draw are the exceptions"),
        ("stock-empty", "wild-500", "counts as declining the pile"),
        ("special-names", "wild-500", "She is wild, and counts 15"),
    ],
)
def test_an_answer_follows_the_rules(key, rules, words):
    assert words in answer(key, rules).answer


@pytest.mark.parametrize(
    ("key", "options", "words"),
    [
        ("opening", {"opening": 30}, "at least 30"),
        ("joker-value", {"jokers_total": 3}, "yes, 3 in the deck"),
        ("joker-value", {"jokers": 2, "jokers_total": 0}, "there are no jokers"),
        ("joker-value", {"jokers": 2, "joker_value": 50, "wild_rank": 2}, "worth 50, on the table or left in hand. A card of the wild rank is worth 15"),
        ("joker-value", {"jokers": 2, "wild_in_hand": 30}, "worth 15 on the table, and counts 30 left in hand"),
        ("joker-value", {"jokers": 2, "wild_scores": "as_card"}, "scores as that card, and left in hand it counts 15"),
        ("ace-value", {"wild_rank": "A", "wild_ace": 40, "wild_in_hand": 60}, "40 on the table and 60 left in hand"),
        ("rearrange", {"jokers": 2, "joker_swap": "any"}, "The one exception is a wild"),
        ("top-discard", {"pile_reach": "whole", "top_discard": "may_keep"}, "no. The top discard must be played"),
        ("at-once", {"at_once": 25}, "a bonus of 25"),
        ("next-dealer", {"next_dealer": "lowest"}, "whoever scored worst"),
    ],
)  # fmt: skip
def test_single_options_count_as_much_as_games(key, options, words):
    assert words in answer(key, **options).answer


@pytest.mark.parametrize(
    ("rules", "listed", "left_out"),
    [
        ("standard", "first-turn joker-value call-when game-length", "knock contract buying exact-cut special-cards partners double-fours gin-boxes joker-swap"),
        ("gin", "knock gin-boxes gin-shutout gin-upcard", "contract layoff-points pile-take-all call-when floating"),
        ("liverpool", "contract buy-order last-round exact-cut joker-swap", "knock pile-take-all special-cards"),
        ("wild-500 + partners", "special-cards partners", "knock contract"),
    ],
)  # fmt: skip
def test_browsing_keeps_to_this_game(rules, listed, left_out):
    topics = {each.topic for each in answers(rules_of(rules))}
    assert topics & {*listed.split(), *left_out.split()} == set(listed.split())


def test_every_option_of_play_is_offered_by_some_answer():
    offered = {name for game in GAMES for key in articles() for name in answer(key, game).options}
    assert offered == OPTIONS.keys()


@pytest.mark.parametrize(
    ("rules", "players", "example"),
    [
        ("standard", 2, "With 2 players, each starts the game with 13 cards, from a deck of 52. With 3, each has 7, from a deck of 52."),
        ("standard", 5, "With 5 players, each starts the game with 7 cards, from a deck of 104. With 4, each has 7, from a deck of 52."),
        ("persian", 2, "With 4 players, each starts the game with 7 cards, from a deck of 56."),
    ],
)  # fmt: skip
def test_the_deal_is_shown_for_the_players_at_the_table(rules, players, example):
    assert answer("deal", rules, players).example == example


def test_a_round_is_scored_with_a_worked_sum():
    assert "8 + 9 + 10 + 10 − 4 = 33" in answer("round-score").example
