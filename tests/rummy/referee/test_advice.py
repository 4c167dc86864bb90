"""What the referee tells a player to do: the best play, a way out, and the discard for a knock."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from scorekeeper.rummy.cards import written
from scorekeeper.rummy.referee import decide, rule
from scorekeeper.rummy.search.budget import Budget
from tests import brute_force
from tests.rummy.referee.test_referee import can_lay, position, random_position, words_for
from tests.sheets import rules_of

NOT_DOWN = "has melded: no"
CONTRACT, SLAP, GIN = {"rules": "contract"}, {"rules": "rummy-slap"}, {"rules": "gin"}
THREE_RUNS = "2-5S 6-9H 10-KD"


@pytest.mark.parametrize(
    ("lines", "rules", "left", "words"),
    [
        ("hand: 5H 6H 7H 7S 7D KC", {}, "5H 6H KC", "21 points"),
        ("hand: AH 2H 3H AS AD", {"rules": "bicycle"}, "2H 3H", "45 points"),
        ("hand: AH 2H 3H 3S 3D", {"rules": "bicycle"}, "AH 2H", "9 points"),
        ("hand: 4H 4S 4D 4C 5H 6H", {"rules": "persian"}, "5H 6H", "32 points"),
        ("hand: 9H 10H JK 2C", {"rules": "jokers", "wild_scores": "as_card"}, "2C", "29 points"),
        ("melds: 5-7C | hand: 8C 9C 2D BONUS", {"rules": "wild-500"}, "2D BONUS", "17 points"),
        ("melds: 8S JK 10S | hand: 9S KH KD 2C", {"rules": "jokers", "joker_swap": "runs"}, "2C", "Swap 9♠"),
        ("hand: 3S 3H 3D 3C", {"rules": "boathouse"}, None, "9 points"),
        ("hand: 5H 6H 7H 7S 7D | drew: pile 5H", {}, "7S 7D", "18 points"),
        ("round: 1 | hand: 8S 8H 8D 9S 9H 9D 2-5C", CONTRACT, "2C 3C 4C 5C", "51 points out of your hand"),
        ("hand: 2-4H 9S 9D KC 5S 5D 5C QH", GIN, "9S 9D KC QH", "9♠ 9♦ is one card short of a meld: 9♥ or 9♣."),
    ],
)  # fmt: skip
def test_the_best_play(lines, rules, left, words):
    asked = position(f"{lines} | question: play", **rules)
    ruling = rule(asked)
    assert ruling.verdict == "yes"
    assert left in (None, written(ruling.left))
    assert words in words_for(asked).message


@pytest.mark.parametrize(
    ("lines", "rules", "words"),
    [
        ("hand: 5H 6H KD | melds: 4H 4S 4D", {}, "5♥ 6♥ is one card short of a meld: 7♥."),
        ("hand: KH AH 9C", {}, "K♥ A♥ is one card short of a meld: Q♥."),
        (f"{NOT_DOWN} | hand: 2-4H KD", {"opening": 30}, "must be worth 30"),
        (f"{NOT_DOWN} | melds: 5-7C | hand: 8C KD", {"layoff_needs_meld": "yes"}, "meld of your own"),
        ("hand: 3S 3H 3D", {"rules": "boathouse"}, "no card that you may discard"),
        ("round: 2 | hand: 8S 8H 8D 4-6C KD", CONTRACT, "4♣ 5♣ 6♣ is one card short of a meld: 3♣ or 7♣."),
        (f"round: 7 | hand: {THREE_RUNS} 4C", CONTRACT, "whole hand"),
    ],
)  # fmt: skip
def test_why_nothing_plays_and_what_is_near(lines, rules, words):
    message = words_for(position(f"{lines} | question: play", **rules)).message
    assert message.startswith("Nothing")
    assert words in message


def test_no_play_is_worth_more_than_the_best():
    rng, rules, worths = random.Random(5), rules_of("jokers"), set()
    for _ in range(40):
        asked = random_position(rng, "play", rules)
        hand = (*asked.hand, *asked.pile[:2])
        tables = brute_force.tables(rules, asked.melds)
        plays = (cards for size in range(len(hand) + 1) for cards in combinations(hand, size))
        worth = {cards: sum(map(rules.value, cards)) for cards in plays}
        richest_first = sorted(worth, key=worth.get, reverse=True)
        best = next(c for c in richest_first if any(can_lay(rules, t, c) for t in tables))
        ruling = decide(replace(asked, hand=hand, pile=()), Budget())
        assert ruling.verdict == "depends" or ruling.merit == worth[best], asked
        worths.add(ruling.merit)
    assert len(worths) > 10


@pytest.mark.parametrize(
    ("lines", "rules", "verdict", "words"),
    [
        ("melds: 5-7C | hand: 8C | question: discard 8C", SLAP, "yes", "8♣ can then be slapped"),
        ("hand: 8C | question: discard 8C", SLAP, "yes", "unless 8♣ can be played and is slapped"),
        ("melds: 5-7C | pile: 2D | hand: 9C | question: discard 9C", SLAP, "yes", "You are out. Rule"),
        ("melds: 5-7C | hand: 8C | question: go out", {"rules": "rummy-slap + boathouse"}, "yes", "8♣ can then be slapped"),
        ("melds: 5-7C | pile: 9S 9H | hand: 9D | question: go out", SLAP, "yes", "9♦ can then be slapped"),
        ("melds: 5-7C | pile: 2D | hand: 4-6H 6S 6D 6C | question: go out", SLAP | {"packs": 2}, "yes", "The round ends"),
        ("pile: 2D | hand: 9S 9H JK KD | question: go out", {"rules": "rummy-slap + jokers"}, "yes", "Discard K♦. The round ends"),
        ("pile: 2D | hand: 5H 6H JK 9H JK | question: go out", {"rules": "rummy-slap + boathouse + jokers"}, "yes", "Discard 9♥. The round ends"),
        ("hand: A-4C 4-7D 2H 3S KS | drew: pile KS | question: knock", GIN, "no", "just drawn K♠ from the pile"),
        ("hand: A-4C 4-7D 2H 3S KS | drew: stock KS | question: knock", GIN, "yes", "Discard K♠."),
        ("hand: A-4C 4-7D 2H 3S 5S | drew: pile 5S | question: knock", GIN, "yes", "So discard 3♠ instead."),
        ("hand: A-4C 4-7D 9S 9H 9D | question: knock", GIN, "yes", "big gin, with a bonus of 31"),
        ("hand: A-4C 4-6D 9S 9H 9D KS | question: knock", GIN, "yes", "that is gin"),
        (f"round: 7 | hand: {THREE_RUNS} 4C | question: go out", CONTRACT, "no", "no discard"),
        (f"round: 7 | hand: {THREE_RUNS} 6S | question: go out", {"rules": "liverpool + boathouse"}, "yes", "The round ends"),
        (f"round: 7 | hand: {THREE_RUNS} 4C | question: go out", {"rules": "progressive-7"}, "yes", "Discard 4♣"),
        (f"round: 7 | hand: {THREE_RUNS} 4C | question: meld {THREE_RUNS}", CONTRACT, "no", "whole hand"),
        (f"{NOT_DOWN} | hand: 4H 4S 4D 4C KD | question: go out", {"rules": "persian", "opening": 30}, "yes", "Discard K♦"),
        ("players: 5 | melds: 4C 4D 4S | hand: 4C 9H | drew: pile 4C 2D | question: discard 9H", {}, "no", "if you have played the 4♣"),
        ("players: 5 | melds: 4C 4D 4S | hand: 4C 9H | drew: pile 4C 2D | played: 4C | question: discard 9H", {}, "yes", ""),
    ],
)  # fmt: skip
def test_ending_a_turn(lines, rules, verdict, words):
    asked = position(lines, **rules)
    assert rule(asked).verdict == verdict
    assert words in words_for(asked).message
