"""A verdict does not rest on cards that were not given, nor a plan on a guess about a wild."""

import random
from dataclasses import replace

import pytest

from scorekeeper.formats.position import read_position
from scorekeeper.rummy.cards import JOKER, PACK
from scorekeeper.rummy.melds import pinned_meanings
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.referee import rule
from scorekeeper.rummy.referee.missing_cards import RESTS_ON
from scorekeeper.rummy.referee.position import Position
from scorekeeper.wording.rulings import SENTENCES, explanation
from tests.sheets import rules_of


def ruled(lines, rules="standard"):
    asked = read_position(lines.replace(" | ", "\n"), rules_of(rules))
    return explanation(asked.question, rule(asked)).message


@pytest.mark.parametrize(
    ("lines", "rules", "start"),
    [
        ("question: call rummy", "rummy-slap", "It depends. Which cards are in the discard pile?"),
        ("melds: 5-7C | question: call rummy", "5000", "It depends. Which cards are in the discard pile?"),
        ("question: call rummy", "standard", "No, the call is not good. This table does not"),
        ("next drew: yes | question: call rummy", "rummy-slap", "No, the call is not good. It is too late"),
        ("question: lay off 8C", "standard", "No, you may not lay off"),
        ("question: swap 8C", "contract", "No, you may not swap"),
        ("melds: none | question: lay off 8C", "standard", "No, you may not lay off"),
        ("pile: 8C | question: call rummy", "rummy-slap", "No, the call is not good"),
        ("pile: 8C | question: take 8C", "standard", "No, you may not take it"),
        ("hand: QS 7H 2H | drew: pile 4C QS 7H | question: discard 7H", "standard", "Yes"),
    ],
)  # fmt: skip
def test_a_file_is_asked_only_for_the_pile_of_a_call(lines, rules, start):
    assert ruled(lines, rules).startswith(start)


def test_a_discard_with_no_hand_says_when_a_last_card_would_differ():
    throwback = "drew: stock 7H | question: discard 7H"
    assert "if that were your last card" in ruled(throwback, "no-throwback")
    assert "last card" not in ruled(throwback)


def test_every_reason_that_rests_on_a_zone_is_one_that_is_given():
    assert RESTS_ON.keys() <= SENTENCES.keys()


@pytest.mark.parametrize("rules", ["rummy-slap", "rummy-slap + floating", "rummy-slap + boathouse"])
@pytest.mark.parametrize(
    ("question", "zone"),
    [("take", "hand"), ("take", "melds"), ("call rummy", "melds"), ("call rummy", "pile"), ("lay off", "melds"), ("go out", "melds"), ("discard", "drew")],
)  # fmt: skip
def test_a_firm_verdict_without_a_zone_is_the_verdict_with_it(question, zone, rules):
    rng, table, asked_for = random.Random(question + zone), read_cards("5C 6C 7C"), 0
    for _ in range(60):
        deck = rng.sample([c for c in PACK if 3 < c.rank < 10 and c not in table], 8)
        pile, hand = tuple(deck[: rng.randint(1, 3)]), tuple(deck[3 : 3 + rng.randint(1, 4)])
        cards = {"take": pile[:1], "lay off": hand[:1], "discard": hand[:1]}.get(question, ())
        whole = Position(rules_of(rules), question, cards, melds=(table,), pile=pile, hand=hand)
        if zone == "drew":
            whole = replace(whole, drew=hand[-1:], drew_from=rng.choice(["stock", "pile"]))
        blank = {zone: (), "not_given": frozenset([zone]), "drew_from": ""}
        partial = rule(replace(whole, **blank))
        assert partial.wants == zone or partial.verdict == rule(whole).verdict, whole
        asked_for += partial.wants == zone
    assert asked_for


def test_a_plan_names_the_meaning_that_it_needs():
    message = ruled("melds: 6C 7C JK | hand: 4C 9C | question: go out", "jokers")
    assert message.startswith("Yes")
    low, high = "4♣ plays on", "9♣ plays on"
    assert ("to be 5♣ 6♣ 7♣;" if low in message else "to be 6♣ 7♣ 8♣;") in message
    assert (low in message) != (high in message)


def test_a_plan_that_needs_no_meaning_is_preferred():
    message = ruled("melds: 6C 7C JK | hand: 5C | question: go out", "jokers")
    assert "Discard 5♣. The round ends" in message


@pytest.mark.parametrize("rules", ["jokers", "jokers + boathouse", "jokers + floating"])
def test_a_plan_that_names_no_meaning_works_under_every_one(rules):
    rng, rules, named = random.Random(rules), rules_of(rules, jokers=3), set()
    for _ in range(150):
        meld = read_cards(rng.choice(["6C 7C JK", "7C JK JK"]))
        near = [c for c in PACK if (c.suit == "C" and 2 < c.rank < 11) or c.rank == 7]
        hand = tuple(rng.sample([c for c in near if c not in meld] + [JOKER], rng.randint(1, 3)))
        ruling = rule(asked := Position(rules, "go out", melds=(meld,), hand=hand))
        if ruling.verdict != "yes":
            continue
        named.add(ruling.turns_on_a_wild)
        steps = {remark.code: remark.cards for remark in ruling.reason}
        laid, last = steps.get("lays_off", ()), steps.get("discard", ())
        for pinned in () if ruling.turns_on_a_wild else pinned_meanings(meld, rules).values():
            known = replace(asked, melds=(pinned,), question="lay off")
            assert not laid or rule(replace(known, cards=laid)).verdict == "yes", asked
            if rules.going_out == "float" and not laid:
                assert rule(replace(known, cards=last)).verdict == "no", asked
    assert False in named
    assert True in named or rules.going_out == "float"
