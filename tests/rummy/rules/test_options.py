import ast
import inspect
import re
from dataclasses import fields
from pathlib import Path

import pytest

from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.rummy.game.house_rules import agreed_adjustments
from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.rules import Rules, compose
from scorekeeper.rummy.rules.options import OPTIONS
from scorekeeper.rummy.rules.presets import GAMES, HOUSE_RULES
from scorekeeper.wording.rule_sheet import rule_sheet
from tests.sheets import game, outcome, result, rules_of, sheet_text

ROOT = Path(__file__).parents[3]

# These change a ruling during play and never a score, so the referee's tests have their cases.
OPTIONS_OF_PLAY = {
    "pile_reach",
    "top_discard",
    "pickup_for",
    "no_throwback",
    "rummy_call",
    "joker_swap",
}


def scores(*rounds, **header):
    def observe(**option):
        try:
            return outcome(*rounds, **header | option)
        except UnreadableError as error:
            return {problem.code for problem in error.problems}

    return observe


def totals(*rounds, **header):
    return lambda **option: result(*rounds, **header | option)["totals"]


def winners(*rounds, **header):
    return lambda **option: tuple(result(*rounds, **header | option)["winners"])


def dealt(**option):
    return rules_of(**option).dealt(2, 1)


def next_dealer(*rounds, **header):
    return lambda **option: game(*rounds, **header | option).upcoming.round.dealer


def agreed(**option):
    return agreed_adjustments(Table(), rules_of("contract", **option))


def wording(name, rules="standard"):
    def observe(**option):
        sheet = rule_sheet(rules_of(rules, **option))
        clauses = (clause for group in sheet.values() for clause in group)
        return next(clause.words for clause in clauses if clause.option.name == name)

    return observe


JOKER_RUN = "Ann table: 6C 7C JK | Bob hand: 2D"
PLAIN = "Ann table: 7H 8H 9H | Bob hand: 2D"
GIN_REPLY = "Bob hand: 2-4D 8-10H QC QD QH 2C | out: Ann"
NINE_MELDED = "4-6S 9C 9D 9S JC JD JS"

# The option, its new value, what to look at, and what is seen without and with the change.
# fmt: off
CASES = [
    ("seats", 3, scores(PLAIN), (24, -2), {"bad_players"}),
    ("partners", "yes", totals("Ann total: 1 | Bob total: 2 | Cal total: 4 | Dee total: 8", players=4), {"Ann": 1, "Bob": 2, "Cal": 4, "Dee": 8}, {"Ann & Cal": 5, "Bob & Dee": 10}),
    ("packs", 2, scores("Ann table: 7H 8H 9H | Bob hand: 7H"), {"too_many_copies"}, (24, -7)),
    ("jokers", 1, scores(JOKER_RUN), {"not_in_deck"}, (28, -2)),
    ("jokers_wild", "no", scores(JOKER_RUN, jokers=2), (28, -2), {"no_place"}),
    ("wild_rank", "K", scores("Ann table: 6C 7C KH | Bob hand: 2D"), {"no_place"}, (28, -2)),
    ("wild_natural", "yes", scores("Ann table: KH KS KD | Bob hand: 2D", wild_rank="K"), {"no_place"}, (45, -2)),
    ("special_value", 25, scores(f"{PLAIN} BONUS"), {"not_in_deck"}, (24, 23)),
    ("deal", 10, dealt, 13, 10),
    ("starts", "dealer", wording("starts"), "The player on the dealer’s left", "The dealer"),
    ("jokers_total", 1, scores(f"{JOKER_RUN} JK", jokers=2), (28, -17), {"too_many_copies"}),
    ("card_names", "princess", wording("card_names", "wild-500"), "Shown as usual; Princess and Mother Nature may be typed", "Shown as Princess and Mother Nature"),
    ("next_dealer", "went_out", next_dealer(PLAIN), "Bob", "Ann"),
    ("joker_value", 50, scores(f"{JOKER_RUN} JK", jokers=2, wild_rank=2), (28, -30), (63, -65)),
    ("wild_in_hand", 30, scores(f"{JOKER_RUN} JK", jokers=2), (28, -17), (28, -32)),
    ("wild_scores", "as_card", scores(JOKER_RUN, jokers=2), (28, -2), [(18, -2), (21, -2)]),
    ("wild_limit", "one", scores("Ann table: 6C JK JK | Bob hand: 2D", jokers=2), (36, -2), {"no_place"}),
    ("runs_touch", "yes", scores("Ann table: 2-9H | Bob hand: 2D", rules="contract", contracts="R4 R4"), {"contract_not_met"}, (0, 2)),
    ("sets_differ", "yes", scores("Ann table: 8S 8H 8D 8C 8S 8H | Bob hand: 2D", rules="contract"), (0, 2), {"contract_not_met"}),
    ("last_round", "usual", scores("Ann table: 2-5H | Ann hand: 3S | Bob hand: 2D", rules="contract", contracts="R4"), {"contract_not_met"}, (3, 2)),
    ("box_bonus", 25, totals("Ann total: 500 | Bob total: 0", rules="gin-500"), {"Ann": 500, "Bob": 0}, {"Ann": 525, "Bob": 0}),
    ("shutout", "double", totals("Ann total: 500 | Bob total: 0", rules="gin-500"), {"Ann": 500, "Bob": 0}, {"Ann": 1000, "Bob": 0}),
    ("buys", 2, wording("buys", "contract"), "As often as you like", "At most 2 buys a round"),
    ("at_once", 25, scores(f"{PLAIN} | at once: yes"), (24, -2), (49, -2)),
    ("cut_bonus", 50, agreed, [], [(-50, "Exact cut")]),
    ("pips", "fives", scores(PLAIN), (24, -2), (15, -5)),
    ("low_ace", 1, scores("Ann table: AH 2H 3H | Bob hand: AD"), (20, -15), (6, -15)),
    ("high_ace", 11, scores("Ann table: QH KH AH | Bob hand: AD"), (35, -15), (31, -15)),
    ("set_ace", 11, scores("Ann table: AH AS AC | Bob hand: AD"), (45, -15), (33, -15)),
    ("hand_ace", 1, scores("Ann table: AH AS AC | Bob hand: AD"), (45, -15), (45, -1)),
    ("wild_value", 50, scores(f"{JOKER_RUN} JK", jokers=2), (28, -17), (63, -52)),
    ("wild_ace", 200, scores("Ann table: 6C 7C AH | Bob hand: JK", wild_rank="A", jokers=1), (28, -15), (213, -15)),
    ("card_values", "8H=40 2=5", scores(PLAIN), (24, -2), (56, -5)),
    ("contracts", "R4", scores("Ann table: 5-8H | Bob hand: 2D", rules="contract"), {"contract_not_met"}, (0, 2)),
    ("ace_runs", "wrap", scores("Ann table: KS AS 2S | Bob hand: 2D"), {"no_place"}, (27, -2)),
    ("ace_runs", "low", scores("Ann table: QS KS AS | Bob hand: 2D"), (35, -2), {"no_place"}),
    ("ace_runs", "high", scores("Ann table: AS 2S 3S | Bob hand: 2D"), (20, -2), {"no_place"}),
    ("min_run", 4, scores(PLAIN), (24, -2), {"no_place"}),
    ("set_duplicates", "yes", scores("Ann table: 9H 9H 9S | Bob hand: 2D", packs=2), {"no_place"}, (27, -2)),
    ("layoff_needs_meld", "yes", scores(f"{PLAIN} | Bob table: 10H"), (24, 8), {"layoff_before_meld"}),
    ("opening", 30, scores(PLAIN), (24, -2), {"below_opening"}),
    ("layoffs_placed", "with_player", wording("layoffs_placed"), "On the meld that they extend", "In front of whoever played them"),
    ("going_out", "float", scores("Ann table: 7H 8H 9H | Bob table: 10H | out: Ann"), {"hand_missing"}, (24, 10)),
    ("scoring", "penalties", scores(PLAIN), (24, -2), (0, 2)),
    ("leftovers", "to_out", scores(PLAIN), (24, -2), (26, 0)),
    ("stock_out", "free", scores(f"{PLAIN} | Ann hand: KS"), (14, -2), (24, 0)),
    ("out_bonus", 25, scores(PLAIN), (24, -2), (49, -2)),
    ("out_bonus", 25, scores("out: Ann | Bob hand: 2D", rules="contract"), (0, 2), (-25, 2)),
    ("double_fours", "yes", scores("Ann melds: 6S 6H 6C 6D | Bob hand: 2D"), (24, -2), (48, -2)),
    ("knock_limit", 0, scores(f"Ann hand: {NINE_MELDED} AH | {GIN_REPLY}", rules="gin-500"), (1, 0), {"knock_too_high"}),
    ("gin_bonus", 20, scores(f"Ann hand: {NINE_MELDED} 7S | {GIN_REPLY}", rules="gin-500"), (27, 0), (22, 0)),
    ("big_gin_bonus", 50, scores(f"Ann hand: {NINE_MELDED} 7S 8S | {GIN_REPLY}", rules="gin-500"), (33, 0), (52, 0)),
    ("undercut_bonus", 10, scores(f"Ann hand: {NINE_MELDED} 5H | {GIN_REPLY}", rules="gin-500"), (0, 28), (0, 13)),
    ("target", 24, winners(PLAIN), (), ("Ann",)),
    ("rounds", 1, winners(PLAIN), (), ("Ann",)),
    ("best", "lowest", winners("Ann total: 500 | Bob total: 3"), ("Ann",), ("Bob",)),
    ("winner", "went_out", winners("Ann total: 520 | Bob total: 510 | out: Bob"), ("Ann",), ("Bob",)),
    ("winner", "must_go_out", winners("Ann total: 520 | Bob total: 10 | out: Bob"), ("Ann",), ()),
    ("closing_bonus", 50, lambda **option: totals(PLAIN)(rounds=1, **option), {"Ann": 24, "Bob": -2}, {"Ann": 74, "Bob": -2}),
]

CONTRADICTIONS = [
    ("standard", {"rounds": 3, "target": 300}, "has no target"),
    ("standard", {"closing_bonus": 50, "target": "none"}, "needs a target or a number of rounds"),
    ("standard", {"winner": "went_out", "best": "lowest"}, "needs a race up to a target"),
    ("persian", {"winner": "must_go_out"}, "needs a race up to a target"),
    ("contract", {"rounds": 8}, "contracts for 7 rounds"),
    ("contract", {"rounds": "none"}, "contracts for 7 rounds"),
    ("progressive", {"set_duplicates": "no"}, "sets must be able to repeat a suit"),
    ("progressive", {"min_run": 4}, "three cards must be able to start one"),
    ("partners", {"seats": 3}, "this game seats 3"),
    ("gin-500", {"seats": "any"}, "Gin is for two players"),
    ("gin-500", {"deal": "upcard"}, "Gin needs a fixed deal"),
    ("gin-500", {"deal": 14}, "Gin needs a fixed deal"),
]
# fmt: on


@pytest.mark.parametrize(
    ("name", "value", "observe", "before", "after"), CASES, ids=[case[0] for case in CASES]
)
def test_changing_an_option_changes_an_outcome(name, value, observe, before, after):
    assert before != after
    assert observe() == before
    assert observe(**{name: value}) == after


def test_every_option_has_a_case():
    assert set(OPTIONS) - {case[0] for case in CASES} == OPTIONS_OF_PLAY


def test_every_field_of_the_rules_is_an_option():
    assert {field.name for field in fields(Rules)} - {"game", "houses"} == set(OPTIONS)


@pytest.mark.parametrize("name", OPTIONS)
def test_an_options_text_reads_back_as_its_value(name):
    option = OPTIONS[name]
    texts = [*option.kind.choices, *(str(case[1]) for case in CASES if case[0] == name)]
    values = [*map(option.read, texts), *(option.value(compose.compose(game)) for game in GAMES)]
    for value in values:
        assert option.read(option.kind.write(value)) == value
        assert option.kind.say(value)


@pytest.mark.parametrize("name", OPTIONS)
def test_a_value_that_cannot_be_read_is_refused_with_those_that_can(name):
    with pytest.raises(UnreadableError) as refusal:
        rules_of(**{name: "purple"})
    assert refusal.value.problems[0].code == "bad_option"
    assert OPTIONS[name].kind.accepts in str(refusal.value)


@pytest.mark.parametrize("game", GAMES)
def test_every_house_rule_takes_effect_or_is_refused_with_a_reason(game):
    refused = {}
    for name, house in HOUSE_RULES.items():
        try:
            rules = rules_of(f"{game} + {name}")
        except UnreadableError as error:
            refused[name] = str(error)
            continue
        assert {option: OPTIONS[option].text(rules) for option in house.options} == house.options
        assert rule_sheet(rules)
    for name, reason in refused.items():
        assert f"{HOUSE_RULES[name].title} has no meaning in {GAMES[game].title}" in reason
    misfits = {"boathouse", "floating", "partners", "special-cards"}
    assert set(refused) == (misfits if game.startswith("gin") else set())


def test_later_house_rules_override_earlier_ones_and_options_override_both():
    assert rules_of("ace-values + ace-1-11").low_ace == 1
    assert rules_of("ace-1-11 + ace-values").low_ace == 5
    assert rules_of("ace-1-11 + ace-values", low_ace=7).low_ace == 7


@pytest.mark.parametrize(("game", "options", "reason"), CONTRADICTIONS)
def test_a_contradiction_is_refused_with_its_reason(game, options, reason):
    with pytest.raises(UnreadableError, match=reason) as refusal:
        rules_of(game, **options)
    assert refusal.value.problems[0].code == "bad_option"


def test_every_contradiction_has_a_case():
    source = ast.parse(inspect.getsource(compose._contradictions))
    refusals = sum(isinstance(node, ast.Yield) for node in ast.walk(source))
    assert len({reason for _, _, reason in CONTRADICTIONS}) == refusals


@pytest.mark.parametrize(
    ("header", "code", "reason"),
    [
        ({"knock_limit": 5}, "bad_option", "has no meaning where a round scores"),
        ({"rules": "jokers + pagat"}, "unknown_rule", "Name one game first"),
        ({"rules": "persian", "players": 6}, "bad_players", "is for 4 players, not 6"),
        ({"rules": "partners", "players": 5}, "bad_players", "need 4, 6 or 8 players, not 5"),
        ({"packs": 1, "players": 8}, "bad_option", "cannot deal 7 cards to each of 8"),
    ],
)
def test_rules_that_a_table_cannot_play_are_refused(header, code, reason):
    with pytest.raises(UnreadableError, match=reason) as refusal:
        read_sheet(sheet_text(**header))
    assert refusal.value.problems[0].code == code


def branches_on_a_game(line):
    """Whether a line compares or matches anything with a game's name, or tests `.game` in any way
    but against another `.game`."""
    games = GAMES.keys() - {"gin"}  # which is also a way of scoring
    name = rf"""["'](?:{"|".join(map(re.escape, games))})["']"""
    patterns = (
        rf"(?:[=!]=|\bcase)\s*{name}",
        rf"{name}\s*[=!]=",
        rf"""\bin\s*[(\[{{](?:\s*["'][^"']*["']\s*,)*\s*{name}""",
        r"\.game\s*(?:[=!]=(?!\s*[\w.\[\]]+\.game\b)|(?:not\s+)?in\b|\.(?:starts|ends|includes))",
        r"""["']\s+(?:not\s+)?in\s+[\w.]+\.game\b""",
        r"\bmatch\s+[\w.]+\.game:",
    )
    return any(re.search(pattern, line) for pattern in patterns)


@pytest.mark.parametrize(
    "line",
    [
        'if rules.game == "persian":',
        "{% if name in ('jokers', '5000') %}",
        'if ("gin-500" === name) {',
        'rules.game.startswith("wild")',
        'if "wild" in rules.game:',
        '    case "tally":',
    ],
)
def test_a_branch_on_a_games_name_would_be_noticed(line):
    assert branches_on_a_game(line)


def test_nothing_branches_on_a_games_name():
    sources = [*ROOT.glob("scorekeeper/**/*.py"), *ROOT.glob("templates/**/*.html")]
    sources += ROOT.glob("static/**/*.js")
    assert {path.suffix for path in sources} == {".py", ".html", ".js"}
    branches = [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in sources
        if path.name != "presets.py" and "vendor" not in path.parts
        for line in path.read_text("utf-8").splitlines()
        if branches_on_a_game(line)
    ]
    assert branches == []
