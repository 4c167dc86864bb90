import ast
from pathlib import Path

import pytest

from scorekeeper.rummy import referee
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.referee.pile import _AFTER_A_CALL
from scorekeeper.rummy.referee.position import PublicRuling
from scorekeeper.rummy.referee.questions import QUESTIONS
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.rules.options import OPTIONS
from scorekeeper.wording.remarks import NO_MELD
from scorekeeper.wording.rulings import SENTENCES, announcement

JUNK = ["", "none", "0", "{cards}", "{", ",", "=", "8X, JK", "9" * 5000, "\x00"]


def codes_in(node):
    """A code that is worked out in any other way fails here, so that none goes unseen."""
    match node:
        case ast.Constant(code):
            return {code}
        case ast.IfExp(_, first, second):
            return codes_in(first) | codes_in(second)
        case ast.Subscript(ast.Name("_AFTER_A_CALL")):
            return set(_AFTER_A_CALL.values())
    pytest.fail(f"Cannot tell the code in {ast.unparse(node)}")


def test_every_code_that_a_judge_can_give_has_a_sentence_and_no_sentence_is_idle():
    codes = set(NO_MELD)
    for path in Path(referee.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "Remark":
                codes |= codes_in(node.args[0])
    assert codes == set(SENTENCES)


def test_a_ruling_is_announced_with_the_setting_of_its_day():
    cards = read_cards("KS AS 2S")
    ruling = PublicRuling("meld", "no", cards, (Remark("aces_low"),), "ace_runs", "low")
    assert announcement(ruling) == (
        "Can K♠ A♠ 2♠ go down?",
        "No, that cannot go down",
        "Aces are low only at this table. Rule: Aces in runs — Low only (A-2-3).",
    )


def test_a_ruling_from_format_1_keeps_its_words():
    words = ("May the player knock?", "Yes, you may knock", "")
    remarks = tuple(Remark("text", text=text) for text in words)
    assert announcement(PublicRuling("", "yes", remarks=remarks)) == words


def test_what_is_not_understood_is_left_out():
    ruling = PublicRuling("cheat", "no", (), (Remark("new"), Remark("out")), "ace_runs", "sideways")
    assert announcement(ruling) == ("", "No", "You are out.")


@pytest.mark.parametrize("junk", JUNK, ids=range(len(JUNK)))
def test_any_imported_ruling_can_be_announced(junk):
    remarks = tuple(Remark(code, text=junk) for code in (*SENTENCES, junk))
    for question in (*QUESTIONS, junk):
        for option in (*OPTIONS, junk):
            assert announcement(PublicRuling(question, junk, (), remarks, option, junk)).headline
