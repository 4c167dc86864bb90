import pytest

from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.rummy.entries import read_entry, tapes_of, with_terms, zones_of
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.tape import needs_zones_apart, read_terms
from tests.sheets import rules_of, sheet_text


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("30 + 27 + 15 − 19", (30, 27, 15, -19)),
        (" 30+27–19 ", (30, 27, -19)),
        ("−20", (-20,)),
        ("- 5 - 5", (-5, -5)),
        ("+35", (35,)),
        ("1,000", (1000,)),
    ],
)
def test_a_sum_is_read_as_typed(text, terms):
    assert read_terms(text) == terms


@pytest.mark.parametrize(
    "text", ["30 -", "30 + + 5", "30 27", "5 + 30 270", "5 + 1,500", "3 x 5", "1" + "+1" * 240]
)
def test_what_could_be_misread_is_refused(text):
    with pytest.raises(UnreadableError):
        read_terms(text)


def test_each_half_keeps_its_own_tape():
    entry = with_terms(with_terms(None, "table", (30, 27)), "hand", (9,))
    assert (entry.table_points, entry.hand_points) == (57, 9)
    assert tapes_of(entry) == {"table": "30 + 27", "hand": "9"}
    assert read_entry(zones_of(entry).items()) == entry


def test_a_plain_number_is_stored_as_it_always_was():
    assert zones_of(with_terms(None, "total", (-20,))) == {"total": "-20"}


@pytest.mark.parametrize(
    "lines",
    [
        "Ann total: 50 | Ann tape: 30 + 27",
        "Ann tape: 30 + 27",
        "Ann hand: 9 points | Ann tape: 4 + 5 | Ann hand: 3 points",
        "Ann hand: 4D | Ann tape: 4",
    ],
)
def test_a_tape_that_disagrees_with_its_scoresheet_is_refused(lines):
    with pytest.raises(UnreadableError, match="tape"):
        read_sheet(sheet_text(lines))


def test_zones_are_asked_apart_only_where_the_rules_need_them():
    games = ("standard", "pagat", "wild-500", "tally", "5000", "persian", "contract", "gin-500")
    assert [needs_zones_apart(rules_of(game)) for game in games] == [False] * 4 + [True] * 4
    assert needs_zones_apart(rules_of("standard", stock_out="free"))
