import random
from itertools import product

import pytest

from scorekeeper.rummy.cards import PACK
from scorekeeper.rummy.round import Entry, Round
from scorekeeper.rummy.scoring import score_round
from tests.brute_force import meld_orders, partitions
from tests.sheets import outcome, rules_of

JUNK = "Bob hand: 2H 2C 4D 6H 8D 10C 10H QD QS KC"  # 72, with no meld


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (f"Ann hand: A-JS | {JUNK}", (103, 0)),
        (f"Ann hand: A-10S KH | {JUNK}", {"wrong_card_count"}),
        (f"Ann hand: A-9S KH | {JUNK}", (62, 0)),
        # The 7♠ goes in the set, where Bob cannot build on it.
        ("Ann hand: 4-7S 7H 7D 7C AC AD 2D | Bob hand: 8S 9S JH QH KH JC QC KC 3H 3D", (19, 0)),
        ("Ann melds: 4-7S, 7H 7D 7C | Ann hand: AC AD 2D | Bob hand: 8S 9S J-KH J-KC 3H 3D", (2, 0)),
        (f"Ann hand: 0 points | {JUNK}", (97, 0)),
        (f"Ann hand: 4 points | {JUNK}", {"needs_cards"}),
        ("Ann hand: A-9S KH | Bob total: 0", {"needs_cards"}),
        ("Ann total: 12 | Bob total: 0", (12, 0)),
    ],
)  # fmt: skip
def test_ann_knocks(lines, expected):
    assert outcome(f"{lines} | out: Ann", rules="gin-500") == expected


def test_nobody_scores_when_nobody_knocks():
    assert outcome(f"Ann hand: A-9S KH | {JUNK} | out: nobody", rules="gin-500") == (0, 0)


def test_a_joker_melds_in_gin_too():
    lines = f"Ann hand: A-4S JK 6-10S | {JUNK} | out: Ann"
    assert outcome(lines, rules="gin-500 + jokers") == (97, 0)


def best_score(rules, knocker, opponent):
    """The knocker's score less the opponent's, from every arrangement of both hands."""

    def worth(cards):
        return sum(map(rules.value, cards))

    def after_layoffs(cards, melds):
        near = [c for c in cards if any(c.suit == m[1].suit or c.rank == m[1].rank for m in melds)]
        best = 0
        for homes in product(*(hosts(card, melds) for card in near)):
            laid = [[c for c, home in zip(near, homes, strict=True) if home == m] for m in melds]
            if all(meld_orders(rules, (*m, *more)) for m, more in zip(melds, laid, strict=True)):
                best = max(best, sum(map(worth, laid)))
        return worth(cards) - best

    def hosts(card, melds):
        fitting = [
            m
            for m in melds
            if {c.suit for c in m} == {card.suit} or m[0].rank == m[1].rank == card.rank
        ]
        return [None, *fitting]

    hands = list(partitions(rules, knocker))
    replies = {rest for _, rest in partitions(rules, opponent)}
    mine = min(worth(rest) for _, rest in hands)
    if not mine:
        return 25 + min(map(worth, replies))
    best = [melds for melds, rest in hands if worth(rest) == mine]
    theirs = max(min(after_layoffs(rest, melds) for rest in replies) for melds in best)
    return theirs - mine if theirs > mine else theirs - mine - 25


@pytest.mark.parametrize("aces", ["low", "wrap"])
def test_the_arrangement_is_optimal_against_brute_force(aces):
    rng, rules = random.Random(aces), rules_of("gin-500", knock_limit=100, ace_runs=aces)
    for _ in range(25):
        low = rng.randrange(13)
        cards = rng.sample([card for card in PACK if (card.rank - low) % 13 < 6], 20)
        ann, bob = tuple(cards[:10]), tuple(cards[10:])
        entries = {"Ann": Entry(hand=ann), "Bob": Entry(hand=bob)}
        scores = score_round(Round(rules, ("Ann", "Bob"), entries=entries, out="Ann")).scores
        assert scores["Ann"] - scores["Bob"] == best_score(rules, ann, bob), entries
