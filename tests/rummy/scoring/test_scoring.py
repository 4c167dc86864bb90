"""Rummy 500 and the games that score like it. Expected scores are in seat order."""

import pytest

from scorekeeper.rummy.problems import CODES
from scorekeeper.wording.names import Names
from scorekeeper.wording.problems import asking, problem_text
from scorekeeper.wording.sums import caption, note
from tests.sheets import outcome, verdict

BOB = "Bob hand: 4D"
FOUR = {"rules": "persian", "players": 4}
OTHERS = "Bob hand: 2C | Cal hand: 3C | Dee hand: 4C"


@pytest.mark.parametrize(
    ("lines", "header", "expected"),
    [
        ("Ann table: QD 6C 9D JD 10D | Ann hand: AS | Bob table: 3C 5C 4C", {}, (30, 12)),
        ("Ann table: 2C 3C 4C | Bob hand: AS AH AD", {}, (9, -45)),
        (f"Ann table: AH 2H 3H | {BOB}", {"rules": "ace-values"}, (10, -4)),
        (f"Ann table: AH 2H 3H | {BOB}", {"rules": "math-experts"}, (15, -5)),
        ("Ann table: AH AS AC | Bob hand: AD", {"rules": "ace-1-11"}, (33, -15)),
        (f"Ann table: A-KH | {BOB}", {"rules": "bicycle"}, [(85, -4), (99, -4)]),
        (f"Ann table: AH JK JK | {BOB}", {"rules": "pagat"}, [(31, -4), (45, -4)]),
        (f"Ann melds: AH=high JK JK | {BOB}", {"rules": "pagat"}, (45, -4)),
        (f"Ann table: KS KH KD KC JK JK | {BOB}", {"rules": "jokers"}, (70, -4)),
        (f"Ann table: KS KH KD KC JK | {BOB}", {"rules": "jokers"}, {"no_place"}),
        (f"Ann melds: 5C 6C JK=7 | Bob table: 8C | {BOB}", {"rules": "jokers"}, (26, 4)),
        (f"Ann melds: KS KH JK=KD | Bob table: KD | {BOB}", {"rules": "jokers"}, (35, 6)),
        (f"Ann melds: JK JK JK | {BOB}", {"jokers": 3}, {"not_a_meld"}),
        # Two runs side by side, each taking the same lay-off.
        (f"Ann melds: 5-7H, 5-7H | Bob layoffs: 8H 8H | {BOB}", {"packs": 2}, (36, 12)),
        (f"Ann melds: 5H 2S 2D, 2C 6H 7H | Bob layoffs: JK=8H JK=8H 9H | {BOB}", {"jokers": 2, "wild_rank": 2}, (63, 35)),
        (f"Ann melds: 5-7H | Bob layoffs: JK JK 10H | {BOB}", {"rules": "jokers"}, (18, 36)),
        (f"Ann table: 5H 6H JK | Bob layoffs: JK 10H | {BOB}", {"rules": "jokers"}, {"no_place"}),
        (f"Ann layoffs: 5C 6C 7C | {BOB}", {}, {"no_place"}),
        (f"Ann melds: A-KH | Bob layoffs: AH | {BOB}", {"packs": 2}, {"no_place"}),
        (f"Ann melds: AS 2S 3S | Bob table: KS | {BOB}", {"rules": "bicycle + round-the-corner"}, (20, 6)),
        (f"Ann melds: AS 2S 3S | {BOB}", {"rules": "bicycle + round-the-corner"}, (6, -4)),
        (f"Ann table: AH JK JK | {BOB}", {"rules": "pagat", "opening": 40}, (45, -4)),
        (f"Ann table: 20 points | {BOB}", {"opening": 30}, {"below_opening"}),
        # Cards that we cannot see.
        ("Ann table: AH | Ann hand: 2C | Bob total: 9", {"rules": "bicycle"}, [(-1, 9), (13, 9)]),
        ("Ann table: AH=low | Ann hand: 2C | Bob total: 9", {"rules": "bicycle"}, (-1, 9)),
        ("Ann table: 9H | Ann hand: 2C", {}, {"not_entered"}),
        ("Ann table: 2-4C BONUS | Bob total: 9", {"rules": "wild-500"}, {"no_place"}),
        ("Ann layoffs: AH=high | Bob total: 9", {"ace_runs": "low"}, {"no_place"}),
        ("Ann layoffs: 9H=8C | Bob total: 9", {}, {"no_place"}),
        ("Ann table: 40 points | Bob hand: 12 points", {"out_bonus": 5}, (45, -12)),
        # Who went out is asked only when it matters.
        ("Ann hand: 2C | Bob total: 9", {}, (-2, 9)),
        ("Ann hand: 2C | Bob total: 9", {"stock_out": "free"}, {"out_missing"}),
        ("Ann table: 2-4C | Bob table: 5-7H", {"rules": "floating"}, (9, 18)),
        ("Ann table: 2-4C | Bob table: 5-7H", {"rules": "floating", "out_bonus": 5}, {"out_missing"}),
        ("Ann table: 2-4C | Bob hand: 5H | out: nobody", {}, {"hand_missing"}),
        ("Ann total: 10 | Bob total: 5 | out: Ann", {"out_bonus": 25}, (10, 5)),
        # What is illegal already is not hidden by what is still to come.
        ("Ann table: 2-4C", {"opening": 30}, {"below_opening", "not_entered"}),
        ("Ann table: AC KS", {"rules": "bicycle", "opening": 20}, {"not_entered"}),
        ("Ann table: AC 2C 3C", {"rules": "bicycle", "opening": 30}, {"below_opening", "not_entered"}),
        # The ace may be at either end, so Bob's fault must not make Ann look short.
        (f"Ann table: A-KH | Bob table: 2-KS 5C | {BOB}", {"low_ace": 1, "opening": 89}, {"no_place"}),
        (f"Ann table: A-KH | Bob table: 2-KS 5C | {BOB}", {"high_ace": 1, "opening": 89}, {"no_place"}),
        (f"Ann hand: 2C | {BOB} | out: Ann", {"rules": "5000"}, {"out_holds_cards", "wild_missing"}),
        ("Ann hand: 11 points | out: Ann", {"rules": "gin-500"}, {"knock_too_high", "not_entered"}),
        # House rules and options that a game has no use for.
        (f"{BOB} | out: Ann", {"rules": "contract + ace-values"}, (0, 4)),
        ("Ann total: 1 | Bob total: 2", {"rules": "tally + jokers", "out_bonus": 5}, (1, 2)),
        # Overrules.
        (f"Ann table: AS 2S 9C | {BOB} | overrule: late", {"rules": "bicycle"}, (26, -4)),
        (f"Ann table: AS 2S 3S 9C | {BOB} | overrule: late", {"rules": "bicycle"}, (15, -4)),
        ("Ann table: 7S | overrule: early", {}, {"not_entered"}),
        # Partners, Persian, 5000 and the special cards.
        (f"Ann table: 5-7H | {OTHERS}", {"rules": "partners", "players": 4, "leftovers": "to_out"}, (24, 0, 0, 0)),
        (f"Ann melds: AS AH AD AC | {OTHERS}", FOUR, (145, -2, -3, -4)),
        (f"Ann melds: 5-8H | {OTHERS}", FOUR, (51, -2, -3, -4)),
        (f"Ann table: 6S 6H 6D 6C 7H 8H | {OTHERS}", FOUR, (64, -2, -3, -4)),
        (f"Ann table: JK JK JK | Bob table: JK | {OTHERS}", FOUR, (85, 18, -3, -4)),
        (f"wild: 6 | Ann table: 6S 6H 6D | {BOB}", {"rules": "5000"}, (305, 0)),
        (f"wild: 6♣ | Ann table: 6S 6H 6D | {BOB}", {"rules": "5000"}, (305, 0)),
        ("Ann hand: BONUS | Bob hand: 30 points", {"rules": "wild-5000"}, (80, 0)),
        (f"Ann table: 6S 6H 6D | {BOB}", {"wild_rank": 6}, {"no_place"}),
        ("Ann total: 500 | Bob total: 35", {"rules": "5000"}, (500, 35)),
        ("wild: 6 | Ann table: 7-9H | Ann hand: 2C | Bob hand: 4D", {"rules": "5000"}, (15, 0)),
        ("Ann hand: MINUS 2C | Bob hand: BONUS 4D", {"rules": "wild-500", "stock_out": "free"}, (-25, 25)),
        (f"Ann table: 2-4C STOP | {BOB}", {"rules": "wild-500"}, {"no_place"}),
        # Adjustments.
        ("Ann total: 5 | Bob total: 6 | Ann adjust: 1 000 joined late", {}, (1005, 6)),
        ("Ann total: 5 | Bob total: 6 | Ann adjust: -10pts, 2 misdeals", {}, (-5, 6)),
        # What was posted stands.
        ("Ann total: 5 | Bob total: 6 | Ann awarded: 50", {}, (50, 6)),
        ("Ann total: 5 | away: Bob | Bob adjust: 120 joined late | Bob adjust: -5", {}, (5, 115)),
    ],
)  # fmt: skip
def test_round(lines, header, expected):
    assert outcome(lines, **header) == expected


GIN = {"rules": "gin-500"}
PROBLEMS = {
    "not_in_deck": (f"Ann table: 6C 7C JK | {BOB}", {}, "plays without jokers"),
    "too_many_copies": (f"Ann table: 2-4D | {BOB}", {}, "4♦ was entered by Ann and Bob"),
    "not_a_meld": (f"Ann melds: KS AS 2S | {BOB}", {}, "cannot go round the corner"),
    "no_place": (f"Ann table: 6-8D 9H | {BOB}", {}, "Ann’s 9♥ fits no meld. Was it 9♦?"),
    "hand_missing": ("Ann table: 2-4C | Bob table: 5-7H | out: Ann", {}, "Bob did not go out"),
    "out_holds_cards": (f"Ann hand: 2C | {BOB} | out: Ann", {}, "yet holds 2♣"),
    "below_opening": (f"Ann table: 2-4C | {BOB}", {"opening": 30}, "is worth 9"),
    "layoff_before_meld": (f"Ann table: 2-4C | Bob table: 5C | {BOB}", {"layoff_needs_meld": "yes"}, "Bob laid off 5♣"),
    "contract_not_met": (f"Ann table: 5S 5H 5D | {BOB}", {"rules": "contract"}, "two sets of 3"),
    "knock_too_high": ("Ann hand: 11 points | Bob hand: 20 points | out: Ann", GIN, "limit is 10"),
    "wrong_card_count": ("Ann hand: 2C | Bob hand: 20 points | out: Ann", GIN, "a hand has 10"),
    "not_entered": (BOB, {}, "Ann has not entered"),
    "out_missing": ("Ann hand: 2 points | Bob hand: 20 points", GIN, "Who knocked?"),
    "wild_missing": (f"Ann table: 2-4C | {BOB}", {"rules": "5000"}, "Which rank was wild"),
    "needs_cards": ("Ann table: 2-4C | Bob total: 5", {"leftovers": "to_out"}, "what Bob held"),
    "needs_answer": (f"Ann table: 2-4H AS AD AC AH | {BOB}", {"rules": "bicycle"}, "Low, with 2♥ 3♥"),
    "awarded_differs": ("Ann total: 5 | Bob total: 6 | Ann awarded: 50", {}, "now reads 5"),
}  # fmt: skip


def messages(lines, **header):
    result = verdict(lines, **header)
    return [(each.code, problem_text(each, Names(), result.question)) for each in result.problems]


@pytest.mark.parametrize("code", PROBLEMS)
def test_each_problem_names_its_cause(code):
    lines, header, words = PROBLEMS[code]
    ((found, message),) = messages(lines, **header)
    assert found == code
    assert words in message


def test_no_problem_goes_untested():
    codes = {code for status, each in CODES.items() if status != "unreadable" for code in each}
    assert codes - set(PROBLEMS) == {"needs_grouping"}  # in test_search.py


@pytest.mark.parametrize(
    ("lines", "hint"),
    [
        ("Ann table: 7H 8H 9D", "Was 9♦ really 9♥?"),
        ("Ann table: 7S 7C 7D 7H 8H 9D", "Was 9♦ really 9♥?"),
        ("Ann melds: 2-4S, 5-7H | Ann layoffs: 8D | Bob layoffs: 9H", "Was it 8♥?"),
    ],
)
def test_a_slip_that_strands_other_cards_is_traced_to_one(lines, hint):
    assert messages(f"{lines} | Bob hand: 2C")[0][1].endswith(hint)


def test_a_question_says_what_to_write():
    ((_, ace),) = messages(f"Ann table: A-KH | {BOB}", rules="bicycle")
    ((_, four),) = messages(f"Ann table: 6S 6H 6D 6C | {OTHERS}", **FOUR)
    assert ace.endswith("write AH=low or AH=high.")
    assert four.endswith("under layoffs.")


def test_a_sum_is_itemised_with_the_rule_behind_a_surprise():
    result = verdict("Ann table: AH 2H 3H 8C | Ann hand: KD | Bob table: 5-7C", rules="bicycle")
    assert [(caption(line, Names()), line.points, note(line)) for line in result.sums["Ann"]] == [
        ("Run", 6, "An ace below a 2 is worth 1."),
        ("on Bob’s run", 8, ""),
        ("In hand", -10, ""),
    ]


def test_too_few_cards_bring_a_hint_and_no_refusal():
    result = verdict("Ann table: A-KH | Bob hand: 4D")
    assert result.status == "ok"
    hints = [asking(hint, player) for player, hint in result.hints.items()]
    assert hints == ["Bob entered 1 card but was dealt 13. Are any missing?"]


def test_a_posted_score_stands_although_the_cards_no_longer_do():
    result = verdict(f"Ann table: 9C | {BOB} | Ann awarded: 9 | Bob awarded: -4")
    assert (result.status, result.scores) == ("illegal", {"Ann": 9, "Bob": -4})


def test_each_answer_about_a_four_settles_the_round():
    question = verdict(f"Ann table: 6S 6H 6D 6C | {OTHERS}", **FOUR).question
    at_once, later = (answer.entry for answer in question.answers)
    assert (len(at_once.melds[0]), at_once.table) == (4, ())
    assert (len(later.melds[0]), len(later.layoffs)) == (3, 1)
