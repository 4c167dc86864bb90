import random
from dataclasses import replace
from itertools import combinations

import pytest

from scorekeeper.formats.position import read_position
from scorekeeper.rummy.cards import JOKER, PACK, written
from scorekeeper.rummy.melds import pinned_meanings
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.referee import made_public, rule
from scorekeeper.rummy.referee.deciding_options import common_settings
from scorekeeper.rummy.referee.position import Position
from scorekeeper.rummy.referee.questions import QUESTIONS, Question
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.rules.options import OPTIONS
from scorekeeper.wording.rulings import announcement, explanation
from tests import brute_force
from tests.sheets import rules_of
from tests.simulation import new_melds


def position(lines, rules="standard", **options):
    return read_position(lines.replace(" | ", "\n"), rules_of(rules, **options))


def words_for(asked):
    return explanation(asked.question, rule(asked))


CLUBS = "melds: 5C 6C 7C"
JOKERS = {"rules": "jokers"}
WILD = {"rules": "wild-500"}
SLAP = {"rules": "rummy-slap"}


@pytest.mark.parametrize(
    ("lines", "rules", "verdict", "take"),
    [
        ("question: meld 6C 7C JK", {}, "no", ""),
        ("pile: JH JD 4D 5S 5C AH 4S KC KD | hand: 3H 3D 3S 7C JK JS 6C 8D 5D | has melded: no | question: take JH", {"rules": "pagat", "opening": 75}, "yes", "JH JD 4D 5S 5C AH 4S KC KD"),
        ("round: 2 | question: meld 5H 6H 7H", {"rules": "contract"}, "no", ""),
        ("round: 2 | question: meld 5H 6H 7H 8H", {"rules": "contract"}, "yes", ""),
        ("round: 3 | question: meld 5H 5S 5D", {"rules": "contract"}, "no", ""),
        (f"{CLUBS} | pile: 8C | drew: | question: call “Rummy”!", SLAP, "yes", "8C"),
        ("hand: 7H 2S | drew: pile: 7H | question: discard 7H", {}, "no", ""),
        ("question: meld 5H 6H 7H", {"rules": "5000"}, "yes", ""),
        ("question: meld 5H 6H 9C", {"rules": "5000"}, "depends", ""),
        ("has melded: no | question: meld 2C 3C 4C", {"opening": 30}, "no", ""),
        ("has melded: no | question: meld AC JK JK", {"rules": "pagat", "opening": 45}, "yes", ""),
        ("melds: 6C 7C JK | question: lay off JK", JOKERS, "yes", ""),
        ("melds: 6C JK 8C | question: lay off 7C", JOKERS, "no", ""),
        ("melds: 9C JK JK | question: lay off 9H", JOKERS, "depends", ""),
        ("melds: AS 2S 3S | question: lay off KS", {"rules": "round-the-corner"}, "yes", ""),
        ("pile: 2C 9H | hand: 3C 4C KS KH KD | has melded: no | question: take 2C", {"opening": 30}, "yes", "2C 9H"),
        ("pile: 2C 9H | hand: 3C 4C KS KH | has melded: no | question: take 2C", {"opening": 30}, "no", ""),
        (f"{CLUBS} | pile: 8C | hand: KS KH KD | has melded: no | question: take 8C", {"layoff_needs_meld": "yes"}, "yes", "8C"),
        ("pile: 4C 4D 4C | hand: 4H | players: 5 | question: take 4C", {}, "yes", "4C 4D 4C"),
        ("pile: 4C STOP | hand: 4D 4S | question: take 4C", {"rules": "wild-500"}, "no", ""),
        ("pile: 4C REDDRAW | hand: 4D 4S | question: take 4C", {"rules": "wild-500"}, "no", ""),
        ("pile: 4C STOP 9D | hand: 4D 4S | question: take 4C", {"rules": "wild-500"}, "yes", "4C STOP 9D"),
        ("pile: 4C 9D | hand: 4D 4S | question: take 4C", {"rules": "gin-500"}, "no", ""),
        ("melds: 6C 7C JK | pile: 4C 2D | question: call rummy", {"rules": "pagat"}, "depends", ""),
        ("melds: 6C 7C JK | pile: 4C 9C | question: call rummy", {"rules": "pagat"}, "yes", "4C 9C"),
        ("melds: 6C 7C JK, KS KH KD | pile: 4C KC | question: call rummy", {"rules": "pagat"}, "yes", "KC"),
        (f"{CLUBS} | pile: 8C | last card: yes | question: call rummy", {"rules": "floating", "rummy_call": "top_only"}, "yes", "8C"),
        ("hand: 4C 9D 2H | drew: pile 4C 9D | question: discard 2H", {}, "no", ""),
        ("hand: 7H | drew: stock 7H | question: discard 7H", {"no_throwback": "both"}, "yes", ""),
        ("hand: KC | drew: pile 3D KC | question: discard KC", {"rules": "boathouse"}, "no", ""),
        ("hand: 3S 3H 3D BONUS MINUS | question: go out", {"rules": "wild-500"}, "yes", ""),
        ("hand: 2-4H 9S KD DISCARD2 | question: go out", WILD, "yes", ""),
        ("hand: 2-4H 9S KD 6C DISCARD2 | question: go out", WILD, "no", ""),
        ("hand: 9S KD DISCARD2 | has melded: no | question: go out", WILD | {"opening": 30}, "yes", ""),
        ("hand: 9S KD DISCARD2 | drew: pile 9S KD | question: go out", WILD, "no", ""),
        ("hand: 9S KD DISCARD2 | drew: stock DISCARD2 | question: go out", WILD | {"no_throwback": "both"}, "no", ""),
        ("hand: 9S KD DISCARD2 | drew: pile KD | question: go out", WILD | {"top_discard": "may_keep"}, "yes", ""),
        ("hand: 9S KD DISCARD2 | drew: pile KD | question: go out", WILD | {"top_discard": "may_keep", "going_out": "discard"}, "no", ""),
        ("hand: 3S 3H 3D KC | drew: pile KC | question: go out", {}, "no", ""),
        ("hand: 3S 3H 3D 3C | question: go out", {"rules": "floating"}, "no", ""),
        ("hand: 5H 6H JK 8H | question: go out", {"rules": "floating + jokers"}, "yes", ""),
        ("round: 1 | hand: 3S 3H 3D 9C 9D 9H 2C | has melded: no | question: go out", {"rules": "contract"}, "yes", ""),
        ("round: 2 | hand: 3S 3H 3D 9C 9D 9H 2C | has melded: no | question: go out", {"rules": "contract"}, "no", ""),
        ("hand: 4-7S 9C 9D 9H 9S KD AD QD | question: knock", {"rules": "gin-500"}, "no", ""),
        ("hand: 4-8S 9C 9D 9H 9S KD AD | question: knock", {"rules": "gin-500"}, "yes", ""),
    ],
)  # fmt: skip
def test_ruling(lines, rules, verdict, take):
    ruling = rule(position(lines, **rules))
    assert (ruling.verdict, written(ruling.take)) == (verdict, take or "none")


@pytest.mark.parametrize(
    ("option", "value", "lines"),
    [
        ("pile_reach", "top", f"{CLUBS} | pile: 8C 2D | question: take 8C"),
        ("top_discard", "may_keep", "pile: 8C | question: take 8C"),
        ("pickup_for", "new_meld", f"{CLUBS} | pile: 8C 2D | question: take 8C"),
        ("no_throwback", "stock_card", "hand: 7H 2C | drew: stock 7H | question: discard 7H"),
        ("going_out", "discard", "hand: 3S 3H 3D | question: go out"),
        ("rummy_call", "slap", f"{CLUBS} | pile: 8C | question: call rummy"),
        ("min_run", "4", "question: meld 5H 6H 7H"),
    ],
)
def test_an_option_that_changes_the_verdict_is_named(option, value, lines):
    usual, changed = rule(position(lines)), rule(position(lines, **{option: value}))
    assert usual.verdict != changed.verdict
    assert option in usual.options
    assert option in changed.options


@pytest.mark.parametrize(
    ("lines", "rules", "option"),
    [
        ("question: meld 6S 6S 6H", "standard", "set_duplicates"),
        ("players: 5 | wild: 9 | question: meld 5H 5H 5C", "5000", "packs"),
        ("melds: KS AS 2S | question: lay off 3S", "round-the-corner", "ace_runs"),
        ("wild: 9 | melds: 5H 5S 5C 5D 9C | question: lay off 9D", "5000", "set_duplicates"),
        ("hand: 4-7S 9C 9D 9H QD KD AD | question: knock", "gin-500", "knock_limit"),
    ],
)
def test_an_option_is_named_though_no_single_trial_shows_it(lines, rules, option):
    assert option in rule(position(lines, rules)).options


@pytest.mark.parametrize(
    ("lines", "rules", "words"),
    [
        (f"{CLUBS} | hand: 8C | question: discard 8C", "floating", "so you are not out"),
        (f"{CLUBS} | hand: 9C | question: discard 9C", "floating", "You are out. Rule"),
        (
            "melds: 5C 6C JK | hand: 8C | question: discard 8C",
            "floating + jokers",
            "unless it could",
        ),
        ("hand: 8C | question: discard 8C", "floating", "unless it could"),
        ("pile: 2H 9C | hand: 3H 4H | question: take 2H", "boathouse", "9♣ may not be your last"),
        ("pile: 2H 9C | question: take 2H", "standard", "No cards in hand were given"),
        ("question: meld 9H 9S 9D 9C", "persian", "worth 72"),
        ("round: 1 | question: meld 5-8H", "contract", "contract is two sets of 3"),
        (
            "round: 1 | melds: 5S 5H 5D | hand: KH KD KS 2C 2D 2S 9D | question: go out",
            "contract",
            "contract is down",
        ),
        ("hand: 2-4H 9S KD DISCARD2 | question: go out", "wild-500", "to discard 9♠ K♦"),
        ("hand: 2-4H 9S | question: go out", "floating", "Rule: Going out"),
        ("hand: A-3H 5S 5D 5C 9-JC KD | question: knock", "gin-500", "Rule: Knock"),
    ],
)
def test_a_ruling_says_what_a_player_needs_to_know(lines, rules, words):
    assert words in words_for(position(lines, rules)).message


def test_a_failed_call_gives_its_true_reason():
    call = f"{CLUBS} | pile: 8C | question: call rummy"
    not_down = position(f"has melded: no | {call}", "rummy-slap", layoff_needs_meld="yes")
    assert words_for(not_down).reason == "You must start a meld of your own before you lay off."
    assert "Play goes on" not in words_for(position(f"last card: yes | {call}", "pagat")).message


def test_a_ruling_explains_itself_and_mentions_the_other_way():
    assert words_for(position("question: meld KS AS 2S")).message == (
        "No, that cannot go down. A run cannot go round the corner (K-A-2) at this table. The cards"
        " stay in the hand. Rule: Aces in runs — Low (A-2-3) or high (Q-K-A), but not K-A-2. With"
        " the house rule Round the corner, it would be yes."
    )


def test_what_everyone_is_shown_names_no_card_in_hand():
    asked = position("pile: 4C 9H | hand: 4D 4S KH | question: take 4C")
    assert "4♦" in words_for(asked).message
    shown = " ".join(announcement(made_public(asked, rule(asked))))
    assert "4♣ 9♥" in shown
    assert not any(card.label in shown for card in asked.hand)


@pytest.mark.parametrize(
    ("lines", "rules", "cards"),
    [
        ("pile: JK 9H | hand: 4D 4S | question: take JK=4C", "jokers", "JK JK 9H"),
        ("pile: 4C 9H | hand: 4D KS | question: take 4C", "standard", "4C"),
        ("hand: 7H 2S | drew: stock 2S | question: discard 7H", "standard", "none"),
        ("hand: 2-4H 9S | question: go out", "standard", "none"),
        ("hand: A-3H 5S 5D 5C 9-JC KD | question: knock", "gin-500", "none"),
    ],
)
def test_what_is_stored_of_a_private_question_holds_only_cards_of_the_pile(lines, rules, cards):
    asked = position(lines, rules)
    public = made_public(asked, rule(asked))
    assert all(r == Remark("pickup", r.cards) for r in public.remarks)
    assert written(sum((r.cards for r in public.remarks), public.cards)) == cards


def test_a_question_is_private_unless_marked_and_a_public_one_asks_for_no_hand():
    assert Question.public is False
    for question in QUESTIONS.values():
        if question.public:
            assert not {"hand", "drew"} & {zone.field for zone in question.zones}


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("pile: 4C", "Ask a question"),
        ("question: cheat", "is not a question"),
        ("question: take 4C 5C", "takes one card"),
        ("pile: 5C | question: take 4C", "not in the pile"),
        ("melds: 5C 6C 8C | question: lay off 9C", "is not a meld"),
        (f"{CLUBS} | pile: 5C | question: take 5C", "The deck has 1 5♣"),
        ("drew: 7H | question: discard 7H", "stock 7H"),
    ],
)
def test_an_unreadable_position_is_refused_with_its_cause(lines, words):
    with pytest.raises(UnreadableError, match=words):
        position(lines)


def random_position(rng, question, rules):
    """Cards from five neighbouring ranks, so that much can be played."""
    low = rng.choice((0, 4, 9))
    deck = [card for card in PACK if (card.rank - 1 - low) % 13 < 5] + [JOKER] * rules.jokers
    rng.shuffle(deck)
    melds = []
    for _ in range(rng.randint(0, 2)):
        if options := list(new_melds(rules, "", deck[:9])):
            melds.append(tuple(card for _, card in rng.choice(options).cards))
            for card in melds[-1]:
                deck.remove(card)
    pile, hand = tuple(deck[: rng.randint(1, 4)]), tuple(deck[4 : 4 + rng.randint(1, 4)])
    return Position(rules, question, melds=tuple(melds), pile=pile, hand=hand)


def agreed(results):
    results = set(results)
    return "depends" if len(results) > 1 else "yes" if results.pop() else "no"


def can_lay(rules, table, cards):
    return next(brute_force.layings(rules, table, cards), None) is not None


def plays(rules, table, card, others, new_meld=False):
    hosts = () if new_meld else table
    subsets = (c for size in range(len(others) + 1) for c in combinations(others, size))
    return any(can_lay(rules, hosts, (card, *helpers)) for helpers in subsets)


def goes_out(rules, table, hand):
    if rules.going_out == "any" and can_lay(rules, table, hand):
        return True
    return any(
        rules.going_out != "float" or not can_lay(rules, after, hand[n : n + 1])
        for n in range(len(hand))
        for after in brute_force.layings(rules, table, hand[:n] + hand[n + 1 :])
    )


PLAY = {
    "plain": rules_of("rummy-slap"),
    "jokers": rules_of("rummy-slap + jokers + boathouse", pickup_for="new_meld"),
    "floating": rules_of("rummy-slap + jokers + floating + round-the-corner"),
}


@pytest.mark.parametrize("name", PLAY)
@pytest.mark.parametrize("question", ["take", "call rummy", "go out"])
def test_the_referee_agrees_with_brute_force(name, question):
    rng, rules = random.Random(name + question), PLAY[name]
    seen = set()
    for _ in range(80):
        asked = random_position(rng, question, rules)
        pile, hand, tables = asked.pile, asked.hand, brute_force.tables(rules, asked.melds)
        if question == "take":
            asked = replace(asked, cards=pile[:1])
            must_meld = rules.pickup_for == "new_meld"
            results = [plays(rules, t, pile[0], pile[1:] + hand, must_meld) for t in tables]
        elif question == "go out":
            results = [goes_out(rules, table, hand) for table in tables]
        else:
            depths = [
                [plays(rules, t, c, pile[n + 1 :]) for n, c in enumerate(pile)] for t in tables
            ]
            results = list(map(any, depths))
        ruling = rule(asked)
        assert ruling.verdict == agreed(results), asked
        if question == "call rummy" and len(tables) == 1 and results[0]:
            assert ruling.take == pile[depths[0].index(True) :], asked
        seen.add(ruling.verdict)
    assert {"yes", "no"} <= seen


def test_every_setting_that_changes_a_way_out_is_named():
    rng, cards = random.Random(3), read_cards("JH QH KH AH AH 2H 3H AS AD KS KS KD JK")
    varied = ("going_out", "ace_runs", "min_run", "set_duplicates")
    changed = set()
    for _ in range(120):
        options = {name: rng.choice(list(OPTIONS[name].kind.choices)) for name in varied}
        rules = rules_of("jokers", packs=2, **options)
        asked = Position(rules, "go out", hand=tuple(rng.sample(cards, rng.randint(3, 7))))
        ruling = rule(asked)
        for name, values in common_settings(asked).items():
            others = (replace(asked, rules=replace(rules, **{name: value})) for value in values)
            if any(rule(other).verdict != ruling.verdict for other in others):
                assert name in ruling.options, asked
                changed.add((name, ruling.lacks_melds))
    assert {(name, True) for name in varied[1:]} | {("going_out", False)} <= changed


def test_a_wild_from_the_pile_finds_its_meld_at_the_end_of_a_long_hand():
    hand = "2S 4H 6C 8D 10S QH AC 3D 5S 7H 9C JD KS KH"
    asked = position(f"pile: JK | hand: {hand} | question: take JK", "jokers", min_run=4)
    assert [sorted(map(str, meld)) for meld in rule(asked).melds] == [["JK", "KH", "KS"]]


@pytest.mark.parametrize(
    ("meld", "rules", "count"),
    [
        ("9C JK JK", rules_of("jokers"), 4),
        ("AC JK JK", rules_of("jokers + round-the-corner"), 4),
        ("KC QC JK", rules_of("jokers"), 2),
        ("6C 6D 6H", rules_of("5000", wild_rank=6), 10),
    ],
)
def test_pinning_a_meaning_leaves_a_meld_no_other(meld, rules, count):
    found = pinned_meanings(read_cards(meld), rules)
    assert len(found) == count
    for shape, pinned in found.items():
        assert list(pinned_meanings(read_cards(written(pinned)), rules)) == [shape]
