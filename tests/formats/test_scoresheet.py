import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.formats.result import result_json
from scorekeeper.formats.scoresheet import game_of
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.formats.scoresheet.writer import write_sheet
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.wording.names import Names
from tests.sheets import sheet_text

CLEAN = """# Sunday at the café
rules: standard + jokers + math-experts
option target: 300
players: Zoë, Bob, Mary Jo

round
Zoë melds: 8H 9H 10H, KS KD KC
Zoë layoffs: 7S
Zoë hand: AC 4D
Bob table: 6S 4S 5S 3S JK 2D 2H
Mary Jo total: -20
out: Bob

round 2
option pips: face
dealer: Mary Jo
wild: 9
away: Zoë
Zoë adjust: -10 Spilt the Tea
Bob table: 87 points
Mary Jo hand: 90 points
Mary Jo awarded: -90
overrule: fine
"""


def test_a_sheet_is_scored():
    answer = result_json(game_of(read_sheet(CLEAN)), Names())
    assert answer["rounds"][0] == {
        "status": "ok",
        "checked": False,
        "scores": {"Zoë": 35, "Bob": 45, "Mary Jo": -20},
        "readings": [],
    }
    assert answer["totals"] == {"Zoë": 25, "Bob": 132, "Mary Jo": -110}


SAVED = {
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "big-endian": CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.replace(": -", ": –").encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "stray spaces": CLEAN.replace(" ", " \u00a0").replace(":", " : ").replace("\n", "\t\n  "),
    "true minus": CLEAN.replace(": -", ": −"),
    "any case": CLEAN.replace("Bob table", "BOB Table").replace("round", "ROUND"),
    "round with a colon": CLEAN.replace("round\n", "Round 1:\n").replace("round 2", "round: 2"),
    "decomposed accents": CLEAN.replace("Zoë hand", "Zoe\u0308 hand"),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_a_file_was_saved_it_reads_the_same(way):
    assert read_sheet(SAVED[way]) == read_sheet(CLEAN)


def test_what_is_written_reads_back():
    sheet = read_sheet(CLEAN)
    assert read_sheet(write_sheet(sheet, "A title\nround")) == sheet


def test_players_may_be_called_after_keywords():
    sheet = read_sheet(
        "players: Round, Option, Out\nround\nround total: 1\noption total: 2\nout: out"
    )
    assert (set(sheet.rounds[0].entries), sheet.rounds[0].out) == ({"Round", "Option"}, "Out")


@pytest.mark.parametrize(
    ("text", "code", "line", "words"),
    [
        ("", "bad_players", None, "Name the players"),
        ("players: Ann", "bad_players", 1, "2 to 8"),
        ("players: Ann, ANN", "bad_players", 1, "Two players are called"),
        ("players: Ann, nobody", "bad_players", 1, "cannot be a name"),
        ("Sunday\nplayers: Ann, Bob", "bad_line", 1, "A title starts with #"),
        (sheet_text(rules="pagta"), "unknown_rule", 1, "Did you mean pagat?"),
        (sheet_text(rules="pagat + bicycle"), "unknown_rule", 1, "Name one game"),
        (sheet_text(low_ase=1), "bad_option", 3, "Did you mean low_ace?"),
        (sheet_text(packs=5), "bad_option", 3, "cannot be “5”"),
        ("players: Ann, Bob\nZed starts: 5", "unknown_player", 2, "Ann and Bob"),
        ("players: Ann, Bob\nAnn starts: 5\nann starts: 6", "bad_line", 3, "two starting scores"),
        ("players: Ann, Bob\nAnn starts: first", "bad_line", 2, "not a whole number"),
        ("players: Ann, Bob\nAnn starts: 1000001", "too_large", 2, "1,000,000"),
        (sheet_text("Ann starts: 5"), "bad_line", 4, "before the first “round” line"),
        (sheet_text("Zed total: 1"), "unknown_player", 4, "Ann and Bob"),
        (sheet_text("Ann hand: 4"), "bad_line", 4, "4 points"),
        (sheet_text("Ann hand: -4 points"), "bad_line", 4, "without its sign"),
        (sheet_text("Ann hand: 4X"), "unknown_card", 4, "“4X” is not a card"),
        (sheet_text("Ann total: 1.200"), "bad_line", 4, "not a whole number"),
        (sheet_text("Ann adjust: 2,5"), "bad_line", 4, "not a whole number"),
        (sheet_text(rules="contract", opening=30), "bad_option", 3, "has no meaning"),
        (sheet_text("Ann total: 1 | Ann total: 2"), "bad_line", 5, "Keep just one"),
        (sheet_text("Ann hand: 4D | Ann hand: 9 points"), "bad_line", 5, "not both"),
        (sheet_text("Ann total: 1 | away: Ann"), "bad_line", 5, "is away"),
        (sheet_text("out: Ann | out: Bob"), "bad_line", 5, "two different"),
        (sheet_text("Ann hand: 4D", rules="tally"), "bad_line", 4, "totals only"),
        (sheet_text("Ann total: " + "9" * 5000), "too_large", 4, "1,000,000"),
        (sheet_text("Ann hand: " + "4D " * 300), "too_large", 4, "240"),
        (sheet_text(card_values="QS=40 " * 20_000), "too_large", 1, "60,000"),
        (sheet_text(*[""] * 501), "too_large", None, "500 rounds"),
        ("#" * 1_000_001, "too_large", None, "bytes"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_an_unreadable_sheet_is_refused_with_its_cause(text, code, line, words):
    with pytest.raises(UnreadableError) as refusal:
        read_sheet(text)
    (problem,) = refusal.value.problems
    assert (problem.code, problem.line) == (code, line)
    assert words in problem.message


def test_every_faulty_line_is_reported_at_once():
    with pytest.raises(UnreadableError) as refusal:
        read_sheet(sheet_text("Ann hand: 4X", "Zed total: 1"))
    assert [(problem.round, problem.line) for problem in refusal.value.problems] == [(1, 4), (2, 6)]


@st.composite
def damaged(draw, clean):
    at = draw(st.integers(0, len(clean)))
    return clean[:at] + draw(st.binary(max_size=6)) + clean[at + draw(st.integers(0, 12)) :]


@given(st.binary() | damaged(CLEAN.encode()))
def test_any_bytes_give_a_result_or_a_message(data):
    try:
        said = game_of(read_sheet(data)).status
    except UnreadableError as refusal:
        said = refusal.problems[0].message
    assert said


@pytest.mark.parametrize(
    ("header", "starts"),
    [
        ("players: Ann, Mary Jo | Mary Jo starts: 40", {"Mary Jo": 40}),
        ("players: Ann, Bob | Ann starts: -40 | BOB Starts: −1,200", {"Ann": -40, "Bob": -1200}),
        ("Bob starts: 40 | players: Ann, Bob", {"Bob": 40}),
        ("players: Ann, Bob | Bob starts: 40 | Bob starts: 40", {"Bob": 40}),
        ("players: Ann, Option | option starts: 40", {"Option": 40}),
        ("players: Ann, Option Two | Option Two starts: 40", {"Option Two": 40}),
    ],
)
@pytest.mark.parametrize("option", ["", "option starts: dealer"])
def test_starting_scores_are_part_of_the_totals_and_of_no_round(header, starts, option):
    sheet = read_sheet("\n".join([option, *header.split(" | ")]))
    assert (sheet.starts, sheet.rules.starts) == (starts, "dealer" if option else "left_of_dealer")
    answer = result_json(game_of(sheet), Names())
    assert (answer["totals"], answer["rounds"]) == (dict.fromkeys(sheet.players, 0) | starts, [])
    assert read_sheet(write_sheet(sheet)) == sheet


def test_a_starting_score_wins_nothing_before_a_round_is_played():
    header = "players: Ann, Bob\nAnn starts: 500\n"
    assert game_of(read_sheet(header)).race.winners == ()
    played = game_of(read_sheet(f"{header}round\nAnn total: 0\nBob total: 9"))
    assert played.race.winners == (("Ann",),)


def test_a_starting_score_written_as_an_adjustment_stays_one():
    text = sheet_text("Ann total: 5 | Ann adjust: 40 Starting score | Bob total: 1")
    game = game_of(read_sheet(text))
    assert (game.starts, game.rounds[0].posted.scores) == ({}, {"Ann": 45, "Bob": 1})
