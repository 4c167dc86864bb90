"""What wilds score, and how many a meld may hold."""

from dataclasses import replace
from itertools import permutations

import pytest

from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.rummy.scoring import score_round
from scorekeeper.rummy.search.budget import Budget
from tests.sheets import outcome, result, sheet_text

AS_CARD = {"wild_scores": "as_card"}
BOB = "Bob hand: 2C"


@pytest.mark.parametrize(
    ("lines", "options", "expected"),
    [
        ("Ann table: 7H 7D JK | Bob hand: JK", AS_CARD, (21, -15)),
        (f"Ann table: 9H 10H JK | {BOB}", AS_CARD, [(27, -2), (29, -2)]),
        (f"Ann melds: 9H 10H JK=J | {BOB}", AS_CARD, (29, -2)),
        # Either end is worth 10, so there is nothing to ask.
        (f"Ann table: JH QH JK | {BOB}", AS_CARD, (30, -2)),
        (f"Ann table: 2H 3H JK=AH | {BOB}", AS_CARD | {"low_ace": 1}, (6, -2)),
        (f"Ann table: QH KH JK=A | {BOB}", AS_CARD | {"low_ace": 1, "high_ace": 11}, (31, -2)),
        (f"Ann table: AH AS JK | {BOB}", AS_CARD | {"set_ace": 7}, (21, -2)),
        (f"Ann table: QH QD JK | {BOB}", AS_CARD | {"card_values": "QS=40"}, [(30, -2), (60, -2)]),
        (f"Ann table: QH QD JK=QS | {BOB}", AS_CARD | {"card_values": "QS=40"}, (60, -2)),
        # Bob's nine leaves the joker one place.
        (f"Ann table: 6H 7H JK | Bob table: 9H | {BOB}", AS_CARD, (21, 7)),
        (f"Ann table: QH KH AH | Bob layoffs: JK | {BOB}", AS_CARD, (35, 8)),
        ("Ann table: 3H 4H 2C=2H | Bob hand: 2D", AS_CARD | {"wild_rank": 2}, (9, -15)),
        (f"Ann table: 5H 6H 7H | {BOB}", AS_CARD | {"wild_rank": 6, "wild_natural": "yes"}, (27, -2)),
        (f"Ann table: JK JK JK | {BOB}", AS_CARD | {"jokers": 4, "jokers_wild": "no"}, (45, -2)),
        ("Ann layoffs: JK=8 | Bob total: 5 | out: Ann", AS_CARD, (8, 5)),
        (f"Ann table: JK | {BOB} | overrule:", AS_CARD, (15, -2)),
        (f"Ann table: JK=low | {BOB} | overrule:", AS_CARD | {"low_ace": 1}, (1, -2)),
        (f"Ann table: 2H 3H JK | {BOB}", AS_CARD | {"opening": 15}, (20, -2)),
        (f"Ann melds: 8H 8D 8C JK | {BOB}", AS_CARD | {"double_fours": "yes"}, (64, -2)),
        ("Ann table: 5H 6H AC | Bob hand: AD JK", {"wild_rank": "A", "wild_ace": 200, "joker_value": 50, "wild_in_hand": 30}, (211, -60)),
        ("Ann table: JK JK JK | Bob hand: JK", {"jokers": 4, "jokers_wild": "no", "joker_value": 20, "wild_in_hand": 5}, (60, -5)),
        ("Ann table: 5-7H | Bob hand: JK", {"wild_in_hand": 30, "leftovers": "to_out"}, (48, 0)),
        ("Ann table: 5H 6H JK | Bob hand: JK JK", {"jokers_total": 3}, (26, -30)),
        (f"Ann table: 5H 6H JK | {BOB}", {"jokers_total": 0}, {"not_in_deck"}),
        # It could have gone down whole, though no three of its cards could.
        (f"Ann table: 5H JK JK 8H | {BOB}", {"wild_limit": "half"}, (43, -2)),
        (f"Ann table: 5H JK JK | Bob table: 8H | {BOB}", {"wild_limit": "half"}, {"no_place"}),
        (f"Ann melds: 5H 6H JK | Bob layoffs: JK 9H | {BOB}", {"wild_limit": "minority"}, (26, 22)),
        (f"Ann melds: 5H 6H JK | Bob layoffs: JK | {BOB}", {"wild_limit": "minority"}, {"no_place"}),
        (f"Ann table: 5H 6H JK 8H 9H JK | {BOB}", {"wild_limit": "one"}, (58, -2)),
        (f"Ann table: 5H 6H JK | {BOB}", {"wild_limit": "one", "wild_rank": 6, "wild_natural": "yes"}, (35, -2)),
        (f"Ann table: JK JK JK | {BOB}", {"wild_limit": "one", "jokers": 4, "jokers_wild": "no"}, (45, -2)),
    ],
)  # fmt: skip
def test_a_round_with_wilds(lines, options, expected):
    assert outcome(lines, rules="jokers", **options) == expected


@pytest.mark.parametrize(
    ("lines", "options", "words"),
    [
        ("Ann table: 9H 10H JK", AS_CARD, "What does Ann’s Joker stand for? (As an eight / As a jack) It changes the score, so write JK=8 or JK=J."),
        ("Ann melds: 2H 3H JK", AS_CARD | {"low_ace": 1}, "Joker stand for in Ann’s 2♥ 3♥ Joker? (As an ace, low / As a four)"),
        ("Ann melds: 9S JK JK", {"wild_limit": "one"}, "at most one wild card"),
        ("Ann table: 9S JK JK", {"wild_limit": "half"}, "no more wild cards than natural ones"),
    ],
)  # fmt: skip
def test_the_message_says_the_way_out(lines, options, words):
    problems = result(f"{lines} | {BOB}", rules="jokers", **options)["problems"]
    assert words in problems[0]["message"]


@pytest.mark.parametrize(
    ("hands", "limit", "expected"),
    [
        ("Ann hand: 5H JK JK 8H 9C 9D 9S 2-4S | Bob hand: 2-7D 10-QC KH", "half", (35, 0)),
        ("Ann hand: 5H JK JK 8H 9C 9D 9S 2-4S | Bob hand: 2-7D 10-QC KH", "one", {"knock_too_high"}),
        ("Ann hand: 5H 6H JK 9C 9D 9S 9H 2C 2D 3S | Bob hand: 4-8D 4-7C JK", "any", (0, 32)),
        # Bob's second joker fits his kings, and Ann's run, only where two wilds may share a meld.
        ("Ann hand: 5H 6H JK 9C 9D 9S 9H AC AD 3S | Bob hand: KS KD JK JK 2C 4D 6S 8D 10C QH", "one", (50, 0)),
        ("Ann hand: 5H 6H JK 9C 9D 9S 9H AC AD 3S | Bob hand: KS KD JK JK 2C 4D 6S 8D 10C QH", "half", (35, 0)),
    ],
)  # fmt: skip
def test_gin_keeps_to_the_limit(hands, limit, expected):
    assert outcome(f"{hands} | out: Ann", rules="gin-500", jokers=4, wild_limit=limit) == expected


WILD_RICH = {
    "Ann": "QH 6S QC 10C JD QD JK KH 4S JH",
    "Cal": "9D 8H QS 9C 9S 8C 10D 10H 8D",
    "Dee": "3H KD 5H JK 6H 4H KS",
}


def wild_rich_round():
    lines = [f"{name} table: {cards}" for name, cards in WILD_RICH.items()]
    text = " | ".join([*lines, "wild: 10 | Bob hand: JS | Cal hand: 2S | Dee hand: AD | out: Ann"])
    return read_sheet(sheet_text(text, rules="5000", players=4, jokers=2, **AS_CARD)).rounds[0]


def test_the_order_of_the_seats_changes_not_even_the_work():
    round_, seen = wild_rich_round(), set()
    for seats in list(permutations(round_.players))[::8]:
        verdict = score_round(replace(round_, players=seats), budget := Budget())
        seen.add((verdict.status, len(verdict.readings), budget.left))
    assert [each[:2] for each in seen] == [("ambiguous", 5)]


@pytest.mark.parametrize("steps", [100, 12_000, 30_000])
def test_wherever_the_work_runs_out_there_is_a_question_about_a_wild(steps):
    round_ = wild_rich_round()
    verdict = score_round(round_, Budget(steps))
    assert [problem.code for problem in verdict.problems] == ["needs_grouping"]
    entry = round_.entries[verdict.question.player]
    assert verdict.question.answers[1:]
    assert all(answer.entry != entry for answer in verdict.question.answers)
