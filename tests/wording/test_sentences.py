"""Every code that the source can store has a sentence. The referee's are in test_rulings.py."""

import ast
import re
from pathlib import Path
from typing import get_args

import pytest

import scorekeeper
from scorekeeper.rummy.cards import Place
from scorekeeper.rummy.game.changes import Action, Change
from scorekeeper.rummy.problems import STATUS_OF, Problem
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.scoring.table_minus_hand import UNPLACED
from scorekeeper.rummy.verdicts import Line
from scorekeeper.storage.rows import now
from scorekeeper.wording.history import ACTIONS, summary
from scorekeeper.wording.names import Names
from scorekeeper.wording.problems import ASKING, CAUSES, PROBLEMS, asking, problem_text
from scorekeeper.wording.sums import LABELS, NOTES, caption, note

SOURCE = Path(scorekeeper.__file__).parent
MELDS = {"run", "set"}
LIMITS = {"wilds_one", "wilds_half", "wilds_minority"}
# What each code that is worked out can come to. One that is not listed fails the test.
WORKED_OUT = {
    "explain.py: wilds_{rules.wild_limit}": LIMITS,
    "blame.py: wilds_{spread.rules.wild_limit}": LIMITS,
    "penalties.py: cause": {"touching", "same_rank", "not_whole"},
    "explain.py: _why_no_run(cards, naturals, replace(rules, wild_limit=any))": {
        "mixed", "rank_repeated", "run_too_short", "aces_either", "aces_low", "aces_high", "gap",
    },
    "questions.py: lies_{place}": {"lies_low", "lies_high", "lies_set"},
    "questions.py: {place}_with": {"low_with", "high_with"},
    "lines.py: ace_{place or hand}": {f"ace_{place or 'hand'}" for place in get_args(Place)},
    "melded.py: label": {
        *UNPLACED, "laid_off", *(on + kind for on in ("", "on_", "on_own_") for kind in MELDS),
    },
    "gin.py: kind": {"gin", "big_gin"},
    "gin.py: kind_of(pile.shape)": MELDS,
    "gin.py: on_{kind_of(pile.shape)}": {f"on_{kind}" for kind in MELDS},
    "rounds.py: kind": {"knocked", "went_out"},
    "importing.py: kind": {"started", "imported"},
}  # fmt: skip
THEIR_OWN_TEXT = {"", "text"}


def codes_in(node, file):
    match node:
        case ast.Constant(code):
            return {code}
        case ast.IfExp(_, first, second):
            return codes_in(first, file) | codes_in(second, file)
    unquoted = re.sub(r"""f?["']""", "", ast.unparse(node))  # Pythons differ in their quoting.
    return WORKED_OUT[f"{file}: {unquoted}"]


def codes_given_to(name):
    """The converter from format 1 only passes codes on."""
    return {
        code
        for path in SOURCE.rglob("*.py")
        if not {"referee", "format_1"} & set(path.relative_to(SOURCE).parts)
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == name
        for code in codes_in(node.args[0], path.name)
    } - THEIR_OWN_TEXT


def test_every_remark_has_a_sentence_and_no_sentence_is_idle():
    assert codes_given_to("Remark") == {*CAUSES, *ASKING, *LABELS, *NOTES}


def test_every_problem_has_a_sentence_and_a_status():
    stored = {code for code, status in STATUS_OF.items() if status != "unreadable"}
    assert codes_given_to("Problem") == set(PROBLEMS) == stored


def test_every_action_has_a_sentence_and_no_sentence_is_idle():
    assert codes_given_to("Action") | {"redid"} == set(ACTIONS)


@pytest.mark.parametrize("junk", ["text", "{cards}", "{", "S3 R99", "9" * 5000], ids=range(5))
def test_any_imported_facts_can_be_put_into_words(junk):
    names = Names()
    for code in (*CAUSES, *ASKING, *LABELS, *NOTES, junk):
        remark = Remark(code, number=-1, limit=99, text=junk)
        line = Line(remark, 0, notes=(remark,))
        assert all([asking(remark), caption(line, names), note(line)]), code
        assert all(problem_text(Problem(each, why=remark), names) for each in PROBLEMS), code
    for kind in (*ACTIONS, junk):
        assert summary(Change(1, now(), junk, Action(kind, number=-99, text=junk)), names), kind
