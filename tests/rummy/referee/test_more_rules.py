"""Rulings on contracts, swaps, limited wilds and the whole pile."""

import random
from dataclasses import replace

import pytest

from scorekeeper.rummy.cards import written
from scorekeeper.rummy.referee import rule
from tests import brute_force
from tests.rummy.referee.test_referee import agreed, goes_out, position, random_position, words_for
from tests.sheets import rules_of

CONTRACT, PROGRESSIVE = {"rules": "contract"}, {"rules": "progressive"}
RUNS, ANY = ({"rules": "jokers", "joker_swap": where} for where in ("runs", "any"))
ONE = {"rules": "jokers", "wild_limit": "one"}
WHOLE = {"pile_reach": "whole"}
AS_CARD = {"rules": "jokers", "wild_scores": "as_card"}
NOT_DOWN = "has melded: no"


@pytest.mark.parametrize(
    ("lines", "rules", "verdict", "option"),
    [
        ("question: meld 5D 6D 7D", CONTRACT, "no", "contracts"),
        ("question: meld 5D 6D 7D", PROGRESSIVE, "yes", ""),
        ("question: meld 5D 5C", PROGRESSIVE, "yes", ""),
        ("question: meld 8H 8D 8C 3-6S", CONTRACT, "yes", ""),
        ("question: meld 8H 8D 8C, 3-5S", CONTRACT, "no", "contracts"),
        ("round: 2 | question: meld 8H 8D 8C 8S, 3-7S", CONTRACT, "yes", ""),
        ("round: 2 | question: meld 8H, 8D, 8C, 3S, 4S, 5S, 6S", CONTRACT, "yes", ""),
        ("round: 2 | question: meld 8H 8D 3S, 8C 4S 5S 6S", CONTRACT, "no", ""),
        ("round: 2 | question: meld 8H 8D 8C 3-6S KD", CONTRACT, "no", "contracts"),
        ("round: 1 | question: meld 8H 8D 8C, 3-6S", CONTRACT, "no", "contracts"),
        ("round: 4 | question: meld 8H 8D 8C, 9H 9D 9C", CONTRACT, "no", "contracts"),
        ("round: 1 | question: meld 8H 8H 8H, 9H 9D 9C", CONTRACT, "no", "packs"),
        ("round: 3 | question: meld 2-5C, 6-9C", CONTRACT, "no", "runs_touch"),
        ("question: meld 2-5C, 6-9C", CONTRACT, "no", "runs_touch"),
        ("round: 3 | question: meld 2-5C, 6-9C", CONTRACT | {"runs_touch": "yes"}, "yes", "runs_touch"),
        ("round: 3 | question: meld 2-5C, 5-8C", CONTRACT, "yes", ""),
        ("round: 3 | question: meld 2-6C, 7-10C", CONTRACT, "no", "runs_touch"),
        ("round: 3 | question: meld 2-5C, JK 7-9C", CONTRACT, "yes", ""),
        ("round: 3 | question: meld 2-9C", CONTRACT, "yes", ""),
        ("round: 6 | question: meld KH KD KC 2-9C", CONTRACT, "no", "runs_touch"),
        ("round: 6 | question: meld KH KD KC 2-10C", CONTRACT, "yes", ""),
        ("question: meld 5H, 6H, 7H", {}, "yes", ""),
        ("question: meld 5H, 6H, 7H 8H 9H", {}, "yes", ""),
        ("question: meld 3-5H, 9C 9D 9S", {}, "yes", ""),
        ("question: meld 9C 3H 9D 4H 9S 5H", {}, "yes", ""),
        ("question: meld 3H 4H, 5H 9C 9D 9S", {}, "no", ""),
        ("question: meld 3-5H 9C 9D 9S KD", {}, "no", ""),
        ("question: meld 3-5H, 5H 5S 5D", {}, "no", "packs"),
        (f"{NOT_DOWN} | question: meld 3-5H 9C 9D 9S", {"opening": 39}, "yes", ""),
        (f"{NOT_DOWN} | question: meld 3-5H, 9C 9D 9S", {"opening": 40}, "no", "opening"),
        (f"round: 3 | {NOT_DOWN} | question: meld 3-10C", CONTRACT, "no", "runs_touch"),
        (f"round: 3 | {NOT_DOWN} | question: meld 3-6C", CONTRACT, "no", "contracts"),
        ("round: 3 | has melded: yes | question: meld 3-6C", CONTRACT, "no", "contracts"),
        ("round: 1 | question: meld 8S 8H 8D, 8C 8S 8H", {"rules": "shanghai"}, "no", "sets_differ"),
        ("question: meld 8S 8H 8D 8C 8S 8H", CONTRACT, "yes", "sets_differ"),
        (f"round: 3 | {NOT_DOWN} | hand: 2-10C KD | question: go out", CONTRACT, "yes", ""),
        (f"round: 3 | {NOT_DOWN} | hand: 2-9C KD | question: go out", CONTRACT, "no", "runs_touch"),
        ("melds: 8S JK 10S | question: swap a 9 of spades", RUNS, "yes", "joker_swap"),
        ("melds: 8S JK 10S | question: swap 9H", RUNS, "no", ""),
        ("melds: 8S JK 10S | question: swap JS", RUNS, "no", ""),
        ("melds: 8S 9S JK | question: swap 10S", RUNS, "depends", ""),
        ("melds: 8S 9S JK=7 | question: swap 10S", RUNS, "no", ""),
        ("melds: 8S 9S JK, 10H 10D JK | question: swap 10S", ANY, "yes", ""),
        ("melds: 8S 8H JK=8C | question: swap 8D", ANY, "yes", ""),
        ("players: 5 | melds: 8S 8H JK | question: swap 8H", ANY, "no", "set_duplicates"),
        ("melds: 8S JK JK | question: swap 8D", ANY, "depends", ""),
        ("melds: 8S 8H JK | question: swap JK", ANY, "no", ""),
        ("melds: 8S 2C 10S | question: swap 9S", RUNS | {"wild_rank": 2}, "yes", ""),
        ("melds: 8S JK 10S, 9S 9H 9D | question: swap 9S", RUNS, "no", "packs"),
        ("melds: 8S JK 10S | hand: 9S 4H 4D KC | question: go out", RUNS, "yes", "joker_swap"),
        ("melds: 8S JK 10S | hand: 9S 4H 4D KC | question: go out", {"rules": "jokers"}, "no", "joker_swap"),
        ("melds: 8S JK 10S | hand: 9S 4H 4D KC | drew: pile 9S | question: go out", RUNS, "no", ""),
        ("melds: 8S JK 10S JS | hand: 9S KC | question: go out", CONTRACT, "yes", "joker_swap"),
        ("melds: 8S JK 10S | pile: 4H 9S | hand: 4D | question: take 4H", RUNS, "yes", "joker_swap"),
        ("melds: 8S JK 10S | pile: 9S | hand: 4D | question: take 9S", RUNS, "no", ""),
        ("question: meld 9S JK JK", ONE, "no", "wild_limit"),
        ("melds: 5H 6H JK | question: lay off JK", ONE, "no", "wild_limit"),
        ("melds: 5H JK 7H | question: lay off JK 8H", ONE | {"wild_limit": "minority"}, "yes", "wild_limit"),
        ("melds: 5H JK 7H | hand: JK | question: go out", ONE | {"going_out": "float"}, "yes", "wild_limit"),
        ("pile: 5H | hand: JK JK 8H | question: take 5H", ONE | {"wild_limit": "half"}, "yes", ""),
        ("pile: 8S 8C | hand: 8H | question: take 8C", WHOLE, "no", "pile_reach"),
        ("pile: 2H 8C | hand: 9D | question: take 8C", WHOLE | {"top_discard": "may_keep"}, "no", "pile_reach"),
        ("melds: 5-7C | pile: 2H 8C | question: take 8C", WHOLE, "yes", ""),
        (f"pile: KS KH KD 2C | hand: 3C 4C | {NOT_DOWN} | question: take 2C", WHOLE | {"opening": 30}, "yes", ""),
        (f"pile: KS KH KD 4C 2C | hand: 3C | {NOT_DOWN} | question: take 2C", WHOLE | {"opening": 30}, "no", ""),
        ("hand: 2H 9C 4D | drew: pile 2H 9C 8C | question: discard 2H", WHOLE, "yes", "pile_reach"),
        ("hand: 9C 8C 4D | drew: pile 2H 9C 8C | question: discard 4D", WHOLE, "no", "pile_reach"),
        ("hand: 2H 8C 8D 8H | drew: pile 2H 8C | question: go out", WHOLE, "yes", "pile_reach"),
        ("hand: 2H 8C 8D 8H | drew: pile 8D 8C | question: go out", WHOLE, "no", "pile_reach"),
        (f"{NOT_DOWN} | question: meld 2H 3H JK", AS_CARD | {"opening": 20}, "yes", ""),
        (f"{NOT_DOWN} | question: meld 3H 4H JK", AS_CARD | {"opening": 20}, "no", "wild_scores"),
        (f"pile: 8H | hand: 9H JK | {NOT_DOWN} | question: take 8H", AS_CARD | {"opening": 27}, "yes", ""),
        (f"pile: 8H | hand: 9H JK | {NOT_DOWN} | question: take 8H", AS_CARD | {"opening": 28}, "no", "wild_scores"),
        (f"pile: 8H | hand: 9H 2C JK | {NOT_DOWN} | question: take 8H", ONE | {"wild_rank": 2, "joker_value": 50, "opening": 60}, "yes", ""),
        ("question: meld A 2 of hearts, 3H", {}, "yes", ""),
        ("question: meld a 2 of hearts, 3H", {}, "no", ""),
        ("hand: AH 2H 9C | drew: pile A 2 of hearts | question: discard 9C", {}, "no", ""),
    ],
)  # fmt: skip
def test_ruling(lines, rules, verdict, option):
    ruling = rule(position(lines, **rules))
    assert ruling.verdict == verdict
    assert option in ("", *ruling.options)


def test_the_whole_pile_comes_with_its_top_card_and_its_special_cards():
    asked = position("pile: 2H STOP 8C | hand: 8H 8D | question: take 8C", "wild-500", **WHOLE)
    assert written(rule(asked).take) == "2H STOP 8C"


def test_a_way_out_names_the_swap_that_it_needs():
    asked = position("melds: 8S JK 10S | hand: 9S 4H 4D KC | question: go out", **RUNS)
    assert words_for(asked).reason.startswith("Swap 9♠ for the wild card in 8♠ Joker 10♠.")


def goes_out_swapping(rules, table, melds, hand):
    """Each meld is its cards and one meaning of them, which a swap leaves as it is."""
    if goes_out(rules, table, hand):
        return True
    for at, ((suit, ranks, suits), meld) in enumerate(zip(table, melds, strict=True)):
        for n, card in enumerate(hand if any(each.is_joker for each in meld) else ()):
            if card.rank in ranks and card not in meld and suit in ("", card.suit):
                swapped = list(meld)
                joker = swapped.pop([each.is_joker for each in meld].index(True))
                if goes_out_swapping(
                    rules,
                    (*table[:at], (suit, ranks, suits | {card.suit}), *table[at + 1 :]),
                    (*melds[:at], (*swapped, card), *melds[at + 1 :]),
                    (*hand[:n], joker, *hand[n + 1 :]),
                ):
                    return True
    return False


def test_going_out_with_swaps_agrees_with_brute_force():
    rng, rules, helped = random.Random(4), rules_of("boathouse", jokers=4, joker_swap="any"), 0
    for _ in range(150):
        asked = random_position(rng, "go out", rules)
        tables = brute_force.tables(rules, asked.melds)
        expected = agreed(goes_out_swapping(rules, t, asked.melds, asked.hand) for t in tables)
        assert rule(asked).verdict == expected, asked
        helped += rule(replace(asked, rules=replace(rules, joker_swap="no"))).verdict != expected
    assert helped >= 3
