"""How to play, with its cards put to the referee and its sums to the scorer."""

import re
from contextlib import suppress

import pytest

from scorekeeper.rulebook.guide import how_to_play
from scorekeeper.rulebook.illustrations import ILLUSTRATIONS
from scorekeeper.rummy.cards import RANK_LABELS, written
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.referee import decide
from scorekeeper.rummy.referee.position import Position
from scorekeeper.rummy.rules.compose import compose, named, own_options
from scorekeeper.rummy.rules.presets import GAMES, HOUSE_RULES
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.words import shown
from tests.sheets import outcome, rules_of

OPTIONS_TRIED = [
    {"ace_runs": "low"}, {"ace_runs": "high"}, {"min_run": 4}, {"pickup_for": "new_meld"}, {"out_bonus": 20},
    {"pile_reach": "whole"}, {"card_values": "QS=40 9=1"}, {"knock_limit": 0}, {"jokers_total": 3},
    {"jokers": 2, "wild_limit": "minority"}, {"target": "none"}, {"leftovers": "to_out"},
    *({"wild_rank": label} for label in RANK_LABELS[1:]),
]  # fmt: skip


def tables():
    for preset in GAMES:
        for houses in ([], *([house] for house in HOUSE_RULES)):
            with suppress(UnreadableError):
                yield compose(preset, houses)
    for preset in ("standard", "5000", "contract", "gin-500"):
        for options in OPTIONS_TRIED:
            with suppress(UnreadableError):
                yield rules_of(preset, **options)


TABLES = list(dict.fromkeys(tables()))
WITH_CARDS = [rules for rules in TABLES if rules.scoring != "totals"]


def text_of(rules, players=2, **round_):
    steps = how_to_play(rules, players, **round_)
    return " ".join(text for step in steps for text, _ in step.passages)


def verdict(rules, question, cards=(), **zones):
    wild = 6 if rules.wild_rank == "each_round" else None
    position = Position(
        rules, question, cards, wild=wild, not_given=frozenset(["has_melded"]), **zones
    )
    return decide(position, Budget()).verdict


def test_every_table_gets_whole_sentences_and_pictures():
    for rules in TABLES:
        passages = [passage for step in how_to_play(rules, 4) for passage in step.passages]
        assert all(re.fullmatch(r"[A-Z][^{}\[\]]*[.:]", text) for text, _ in passages), rules
        assert not re.search(r"\b(none|each_round|auto|same)\b(?<!in none)", text_of(rules)), rules
        assert any(illustration for _, illustration in passages)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_taught_in_what_can_be_read_in_two_minutes(game):
    """At 200 words a minute."""
    steps = [step for step in how_to_play(rules_of(game), 4) if not step.can_wait]
    assert sum(len(text.split()) for step in steps for text, _ in step.passages) <= 400


@pytest.mark.parametrize(
    ("rules", "options", "words"),
    [
        ("standard", {}, "Deal 13 cards to each of the 2 players"),
        ("partners", {}, "Deal 7 cards to each of the 4 players"),
        ("wild-500", {}, "one pack with 2 jokers and the eight special cards. Deal 15"),
        ("persian", {}, "Jokers are not wild"),
        ("persian", {}, "Your partner sits opposite"),
        ("persian", {}, "After 2 rounds, the highest total wins. The winner then gets a bonus of 50"),
        ("5000", {}, "upcard is wild"),
        ("progressive", {}, "All twos are wild"),
        ("contract", {}, "In round 1 it is two sets of 3"),
        ("shanghai", {}, "at most 2 buys a round"),
        ("shanghai", {}, "A meld may hold only one"),
        ("liverpool", {}, "takes 50 off"),
        ("gin-500", {"knock_limit": 7}, "worth 7 or less"),
        ("tally", {"best": "lowest", "target": 100}, "at 100 or more, the lowest total wins"),
        ("standard", {"opening": 30}, "must be worth 30"),
        ("standard", {"pile_reach": "whole"}, "take the whole pile"),
        ("standard", {"at_once": "double"}, "doubles your score"),
        ("standard", {"next_dealer": "went_out"}, "Whoever went out deals next"),
        ("standard", {"jokers_total": 3}, "one pack with 3 jokers"),
        ("jokers", {}, "at least one natural card"),
        ("jokers", {"wild_limit": "minority"}, "Less than half of a meld may be wild"),
        ("wild-500", {}, "it stays at the bottom of the pile, and the first draw is from the stock"),
        ("wild-500", {"card_names": "princess"}, "the Princess, marked P, and the joker is Mother Nature"),
        ("liverpool", {}, "turns pass to the left. Cutting"),
        ("boathouse", {}, "Always keep a card to discard"),
    ],
)  # fmt: skip
def test_it_says_what_this_table_plays_and_others_do_not(rules, options, words):
    assert words in text_of(rules_of(rules, **options))
    assert words not in text_of(rules_of("bicycle"), players=3)


def test_it_follows_the_round_and_the_players():
    contract = text_of(rules_of("contract"), 6, round_=7)
    assert "three packs with 6 jokers. Deal 12 cards" in contract
    assert "three runs of 4. Runs of one suit may not" in contract
    assert "In this round nines are wild" in text_of(rules_of("5000"), wild=9)
    assert "wild" not in text_of(rules_of("5000"), wild=0)


def test_the_melds_that_it_shows_are_melds():
    for rules in WITH_CARDS:
        names = ("melds", "wild") if rules.has_wilds else ("melds",)
        for group in (group for name in names for group in ILLUSTRATIONS[name](rules).groups):
            assert verdict(rules, "meld", group.cards + group.marked) == "yes", (rules, group)


def test_the_pickup_the_lay_off_and_the_knock_that_it_shows_are_allowed():
    for rules in WITH_CARDS:
        if rules.pile_reach == "any" and not rules.contracts:
            held, pile = ILLUSTRATIONS["pickup"](rules).groups
            zones = {"hand": held.cards, "pile": pile.cards + pile.marked}
            assert verdict(rules, "take", pile.marked[:1], **zones) == "yes", rules
        if rules.scoring == "gin":
            hand = sum((h.cards + h.marked for h in ILLUSTRATIONS["knock"](rules).groups), ())
            assert (len(set(hand)), verdict(rules, "knock", hand=hand)) == (10, "yes"), rules
        else:
            (group,) = ILLUSTRATIONS["lay-off"](rules.in_round(1)).groups
            assert verdict(rules, "lay off", group.marked, melds=(group.cards,)) == "yes", rules


@pytest.mark.parametrize("game", [game for game in GAMES if rules_of(game).contracts])
def test_every_contract_that_it_shows_is_that_rounds(game):
    rules = rules_of(game)
    for number in range(1, len(rules.contracts) + 1):
        cards = sum((h.cards for h in ILLUSTRATIONS["contract"](rules.in_round(number)).groups), ())
        assert len(cards) == sum(need.size for need in rules.contracts[number - 1])
        assert verdict(rules, "meld", cards, round=number) == "yes", number


def test_its_sums_are_the_scorers():
    for rules in (each for each in WITH_CARDS if not each.partners):
        rows = (illustration := ILLUSTRATIONS["sum"](rules)).rows
        first, last = written(rows[0].cards), written(rows[:2][-1].cards)
        if rules.scoring == "penalties":
            lines = f"Ann hand: {first} | out: Bob"
        elif rules.scoring == "gin":
            melds = ", ".join(
                written(h.cards) for h in ILLUSTRATIONS["knock"](rules).groups if h.cards
            )
            theirs = sum(map(rules.value, rows[0].cards))
            lines = f"Ann melds: {melds} | Ann hand: {last} | Bob hand: {theirs} points | out: Ann"
        elif rules.leftovers == "to_out":
            lines = f"Ann table: {first} | Bob hand: {last} | out: Ann"
        else:
            lines = f"Ann table: {first} | Ann hand: {last} | Bob table: 50 points | out: Bob"
        lines += " | wild: 6" if rules.wild_rank == "each_round" else ""
        scores = outcome(lines, rules=named(rules), **own_options(rules))
        assert shown(next(iter(scores))) == illustration.total.figure, (lines, rules)


@pytest.mark.parametrize(
    ("rules", "options", "values"),
    [
        ("standard", {}, "2 to 9: Their number; 10, J, Q, K: 10; Ace: 15"),
        ("pagat", {}, "2 to 9: Their number; 10, J, Q, K: 10; Ace below a 2: 1; Ace above a king, in a set or in hand: 15; Joker: 15"),
        ("progressive", {}, "3 to 10: 5; J, Q, K: 10; Ace: 15; Joker: 20; Wild 2: 20"),
        ("shanghai", {}, "2 to 7: 5; 8 to K: 10; Ace: 20; Joker: 50"),
        ("5000", {}, "2 to 9: 5; 10, J, Q, K: 10; Ace: 100; Wild card: 100; Wild ace: 200"),
        ("wild-500", {"card_names": "princess"}, "2 to 9: Their number; 10, P, Q, K: 10; Ace: 15; Joker: 15"),
        ("gin-500", {"card_values": "QS=40"}, "2 to 9: Their number; 10, J, Q, K: 10; Ace: 1; Q♠: 40"),
        ("math-experts + jokers", {"low_ace": 15, "wild_in_hand": 50}, "2 to 9: 5; 10, J, Q, K: 10; Ace: 15; Joker on the table: 15; Joker in hand: 50"),
    ],
)  # fmt: skip
def test_the_card_values(rules, options, values):
    steps = how_to_play(rules_of(rules, **options), 2)
    rows = next(step for step in steps if step.title == "Score").passages[-1].illustration.rows
    assert "; ".join(f"{row.label}: {row.figure}" for row in rows) == values


@pytest.mark.parametrize(
    ("rules", "round_", "words"),
    [
        ("shanghai", 1, "Its sets must be of different ranks"),
        ("contract", 1, "In the last round, your whole hand must go down"),
        ("contract", 7, "When someone goes down, they go out"),
        ("gin", 1, "doubled. The winner then gets a bonus of 100. Each player adds 25 for every box"),
    ],
)  # fmt: skip
def test_the_last_round_and_the_bonuses_at_the_end_are_explained(rules, round_, words):
    steps = how_to_play(rules_of(rules), 2, round_)
    assert words in " ".join(passage.text for step in steps for passage in step.passages)
