from contextlib import suppress
from datetime import date
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.formats.spreadsheet import reader
from scorekeeper.formats.spreadsheet.game_files import game_files
from scorekeeper.rummy.game.outcome import outcome_of
from scorekeeper.rummy.game.validity import checked
from scorekeeper.rummy.problems import RefusedError, UnreadableError
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import read_rules
from tests.spreadsheets import doubts_of, games_of, read, xlsx

CLEAN = "Ann,Zoë\n35,-20\n10,1200\n5,40\n"
ROUNDS = [{"Ann": 35, "Zoë": -20}, {"Ann": 10, "Zoë": 1200}, {"Ann": 5, "Zoë": 40}]


def games(data, rules="standard"):
    reading = read(data, rules=read_rules(rules))
    if reading.problems:
        raise UnreadableError(*reading.problems)
    files = game_files(reading.games, read_rules(rules), {})
    return [checked(file.game(file.sheet.players), file.sheet.players) for file in files]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("\n", "\r\n\r\n,\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Friday, at Gran’s\nYear,2026\n\n" + CLEAN,
        "Players: the usual two\n" + CLEAN,
        CLEAN.replace("Zoë\n", "Zoë\n-,-\n"),
        CLEAN + "50,1220\n",
        CLEAN + "Kept by Gran\n",
        'Round,Ann,Zoë\n1,35,(20)\n2,10,"1,200"\n3,5,40\n4,,\nTotal:,50,1220\n',
        "Date;Ann;Zoë;Notes\n13.2.2026;35,00;–20,00;close\n13.2.2026;10,00;1 200,00;\n13.2.2026;5;40;\n",
        ",Ann,Zoë\n1,35,20-\n2,10 pts,=1000+200\n3,5 (out),40\n",
        "Kör,Ann,Zoë\n1.,35,-20\n2.,10,1200\n3.,5,40\n",
        "Ann,Ann total,Zoë,Zoë total\n35,35,-20,-20\n10,45,1200,1180\n5,50,40,1220\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_ordinary_variations_read_like_the_clean_file(text, encoding):
    reading = read(text.encode(encoding))
    assert ([tally.rounds for tally in reading.games], doubts_of(reading)) == ([ROUNDS], [])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("35,20\n10,5", "Cell A1: No row names the players"),
        ("Round,Ann,Bob,Cal\n1,5,2,9\n2,#N/A,4,7", "Cell B3: “#N/A” is an error"),
        ("Date,Ann,Bob\n2019-03-02,515,9\n2019-03-09,#REF!,#REF!", "Cell B3: “#REF!” is an error"),
        ("Round,Ann,Bob,Cal\n1,5,2,9\n2,?,4,7", "Cell B3: “\\?” is not a whole number"),
        ("Round,Ann,Bob,Cal\n1,Drop,Won,30\n2,Won,Drop,Full\n3,15,40,Won", "Cell B2: “Drop”"),
        ("Player,Score\nAnn,515\nBob,lost\nCal,20", "Cell B3: “lost”"),
        ("Ann,ann\n1,2", "Cell B1: Two players"),
        ("Ann,Bob\n1,2\n3,4o\n5,6", "Cell B3: “4o” is not a whole number"),
        ("Ann,Bob\n1,2\n3o,4o", "Cell A3: “3o” is not a whole number"),
        ("Round,Ann,Bob\n1,5,2\n2,ten,six\n3,5,6", "Cell B3: “ten” is not a whole number"),
        ("Ann,Bob\n1,2\n3,2019-03-02\n5,6", "Cell B3: “2019-03-02” is not a whole number"),
        ("Ann,Bob\n1,2.5", "Cell B2: “2.5” is not a whole number"),
        ("Ann;Bob\n1;1.200", "Cell B2: “1.200” is not a whole number"),
        ('Ann,Bob,Note\n1,2,"oh\n3,4,', "a quotation mark is never closed"),
        ("Game,Player,Score\n1,Ann,5\n1,,6\n1,Bob,7", "Cell C3: This score has no name"),
        ("Player 1,Score 1,Player 2,Score 2\nAnn,515,ann,340", "Cell C2: Two players"),
        ("Ann,Bob\n" + "7,2\n3,5\n" * 251, "Cell A2: A game has at most 500 rounds"),
        ("A,B,C,D,E,F,G,H,I\n" + "15," * 9, "Cell A2: A game has 2 to 8 players, not 9"),
        ("Ann,Bob\n1,2" + "," * 1000 + "3", "Cell ALN2: A spreadsheet has at most 1,000 columns"),
        (xlsx({"2019": [["Ann", "Bob"], [1, 2]], "2020": [[], [None, "Ann", "Bob"], [None, 3, 4], [None, 5, "6o"]]}), "Sheet “2020”, cell C4: “6o”"),
    ],
    ids=lambda value: str(value)[:30],
)  # fmt: skip
def test_a_refusal_names_the_place_and_the_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        games(data)


@pytest.mark.parametrize(("limit", "things"), [("MAX_GAMES", "games"), ("MAX_SCORES", "scores")])
def test_a_file_may_reach_a_limit_but_not_pass_it(monkeypatch, limit, things):
    monkeypatch.setattr(reader, limit, 4)
    text, fitting = "Date,Ann,Bob\n", 4 if things == "games" else 2
    text += "".join(f"2019-03-{day:02},515,{day}\n" for day in range(1, fitting + 1))
    assert len(games(text)) == fitting
    with pytest.raises(UnreadableError, match=f"at most 4 {things}"):
        games(text + "2019-04-01,510,20")


@pytest.mark.parametrize(
    "text",
    [
        "Date,Ann,Bob\n02/03/2019,515,340\n09/03/2019,410,505",
        "Date,Ann,Bob\n19-03-02,515,340\n19-03-09,410,505",
        "Date,Ann,Bob\n2019-03-02,515,340\n,410,505",
        "Date,Ann,Bob,Beers\n2019-03-02,515,340,2\n2019-03-09,410,505,4\n2019-03-16,520,100,1",
        "Date,Ann,Bob,Cal\n2019-03-02,515,340,0",
        "Date,Ann,Bob\n2019-03-02,515,340\n2019-03-09,510,",
        "Ann,Bob\n45,20\n110,95\n95,180\n230,245",
        "Round,Ann,Bob\n1,35,20\n2,10,45\nTotal,50,65",
        "Ann,Bob\n35,20\n10,45\n\n5,50\n70,15",
        "Ann,Bob\n10,1,200",
        "Ann,Bob,,Cal,Dee\n35,20,,10,5\n15,45,,60,25",
    ],
)
def test_each_answer_to_a_doubt_gives_other_games(text):
    (doubt,) = read(text).choices.doubts.values()
    readings = {tuple(games_of(read(text, {doubt.key: answer}))) for answer in doubt.options}
    assert len(readings) == len(doubt.options) > 1


def test_games_that_nothing_marks_can_be_cut_at_each_win():
    text = "Ann,Bob\n300,200\n215,140\n10,300\n400,205"
    (key,) = read(text).choices.doubts
    assert games_of(read(text, {key: "races"})) == ["Ann 515, Bob 340", "Ann 410, Bob 505"]


def test_a_totals_row_outranks_an_answer_about_running_totals():
    rising = "Round,Ann,Bob\n1,10,20\n2,35,30\n3,80,45\n"
    assert games_of(read(rising, {"meaning": "running"})) == ["Ann 80, Bob 45"]
    assert games_of(read(f"{rising}Total,125,95", {"meaning": "running"})) == ["Ann 125, Bob 95"]


@pytest.mark.parametrize(
    ("row", "role", "expected"),
    [
        (3, "ignore", ["Ann 40, Bob 70"]),
        (3, "opening", ["Ann 35, Bob 20", "Ann 15, Bob 95"]),
        (4, "total", ["Ann 45, Bob 65"]),
    ],
)
def test_a_row_can_be_given_another_role(row, role, expected):
    text = "Ann,Bob\n35,20\n10,45\n5,50"
    assert games_of(read(text, {f"row-0-A{row}": role})) == expected


def test_numbers_can_be_made_names_and_the_scores_follow():
    text = "Foo,Bar\n7,35\n9,20\n7,10\n9,45"
    first, _ = read(text).layouts[0].roles
    assert games_of(read(text, {first.key: "name"})) == ["7 45, 9 65"]


def test_every_worksheet_counts_but_none_twice():
    sheets = {
        "2019": [["Date", "Ann", "Bob"], ["2 Mar", 515, 340], [date(2019, 3, 9), 410, 505]],
        "9 March 2019": [["Round", "Ann", "Bob"], [1, 10, 300], [2, 400, 205]],
        "2020-01-05": [["Ann", "Cal"], [300, 20], [250, 10]],
        "Empty": [],
        "Read me": [["We play to 500"]],
        "Standings": [["Player", "Wins", "Points"], ["Ann", 2, 1475], ["Bob", 1, 845], ["Cal", 0, 30]],
    }  # fmt: skip
    reading = read(xlsx(sheets))
    assert games_of(reading) == [
        "2019-03-02 Ann 515, Bob 340",
        "2019-03-09 Ann 410, Bob 505",
        "2020-01-05 Ann 550, Cal 30",
    ]
    assert not doubts_of(reading)


def test_a_worksheet_that_cannot_be_placed_is_not_dropped_in_silence():
    sheets = {"Ours": [["Ann", "Bob"], [35, 20], [10, 45]], "Old": [[35, 20], [15, 45]]}
    assert "Sheet “Old”, cell A1" in doubts_of(read(xlsx(sheets)))[0]


@pytest.mark.parametrize(
    ("rules", "winners"),
    [("standard", [[("Ann",)], [("Ann",), ("Bob",)]]), ("contract", [[("Bob",)], [("Ann",), ("Bob",)]])],
)  # fmt: skip
def test_final_scores_make_a_game_that_has_winners_and_no_rounds(rules, winners):
    found = games("Date,Ann,Bob\n2019-03-02,515,0\n2019-03-09,505,505", rules)
    assert [outcome_of(game).winners for game in found] == winners
    assert all(game.has_only_final_scores and game.is_over for game in found)


@pytest.mark.parametrize(("first", "are_over"), [(515, [True, False]), (104, [True, True])])
def test_only_a_last_game_that_falls_short_of_the_others_is_unfinished(first, are_over):
    found = games(f"Game,Round,Ann,Bob\n1,1,50,20\n1,2,{first - 50},5\n2,1,40,30\n2,2,5,70")
    assert [game.is_over for game in found] == are_over


def test_partners_who_share_a_column_are_seated_opposite():
    (game,) = games("Round,Ann & Cal,Bob & Dee\n1,35,20", "partners")
    assert game.race.totals == {("Ann", "Cal"): 35, ("Bob", "Dee"): 20}


def test_whoever_has_no_number_sat_out_unless_only_the_winner_has_one():
    (game,) = games("Round,Ann,Bob,Cal\n1,35,20,\n2,,,40")
    assert [each.round.away for each in game.rounds] == [{"Cal"}, set()]


CELLS = [
    "", "", "-", "away", "Ann", "Bob", "ann", "Round", "Game", "Game 2", "Total", "Start", "Date", "Player", "Score", "Winner", "Loser",
    "Ann total", "Ann hand", "Player 1", "Score 1", "R1", "R2", "Rules", "persian", "Month", "Year", "2019", "3/4/19", "29 Feb", "0",
    "1", "1", "2", "3", "20", "35", "-5", "515", "5-3", "²", "9" * 5000, "99999999", "\0", '"',
]  # fmt: skip
ROWS = st.lists(st.lists(st.sampled_from(CELLS), max_size=6), max_size=8)


@given(st.binary() | ROWS.map(lambda rows: "\n".join(map(",".join, rows)).encode()), st.data())
def test_any_file_with_any_answers_gives_valid_games_or_a_message(data, draws):
    with suppress(RefusedError):
        keys = sorted(read(data).choices.made) or [""]
        answers = st.sampled_from(["heading", "name", "player", "scores", "total", "start", "date", "games", "one", "races"])  # fmt: skip
        reading = read(data, draws.draw(st.dictionaries(st.sampled_from(keys), answers)))
        assert bool(reading.games or reading.wins) != bool(reading.problems)
        for file in game_files(reading.games, Rules(), {}):
            assert file.game(file.sheet.players).race.totals == file.totals()


@pytest.mark.parametrize(
    ("text", "answer", "games"),
    [
        ("Game,Ann,Bob,Won\nRummy,520,310,Ann\nScrabble,305,288,Ann", "keep", ["Ann 520, Bob 310", "Ann 305, Bob 288"]),
        ("Date,Ann,Bob\n2018-01-14,520,310\n2018-01-14,520,310", "omit", ["2018-01-14 Ann 520, Bob 310"]),
        ("Date,Ann,Bob\n2918-01-14,520,310", "none", ["Ann 520, Bob 310"]),
        ("Date,Ann,Bob\n14 Dec 2018,520,3\n4 Jan,5,510", "same", ["2018-12-14 Ann 520, Bob 3", "2018-01-04 Ann 5, Bob 510"]),
        ("Ann 1,Bob 1,Ann 2,Bob 2\n520,310,405,515", "ROUND", ["Ann 925, Bob 825"]),
        ("Round,Ann,Bob\n1,30,20\nPenalty,10,0\n2,5,15", "plus", ["Ann 45, Bob 35"]),
    ],
)  # fmt: skip
def test_the_answer_that_was_not_the_guess_counts(text, answer, games):
    (key,) = read(text).choices.doubts
    assert games_of(read(text, {key: answer})) == games


def test_a_column_of_names_with_scores_is_refused_with_its_cause():
    (problem,) = read("Game,First,Second\n1,Ann 520,Bob 310\n2,Bob 515,Ann 405").problems  # fmt: skip
    assert problem.message.startswith("Cell B2: “Ann 520” is more than a score.")


def test_hidden_worksheets_and_other_games_are_left_out_until_they_are_wanted():
    def rows(score):
        return [["Date", "Ann", "Bob"], [date(2019, 3, 2), score, 100]]

    data = xlsx({"Ours": rows(510), "Old": rows(520), "Yahtzee": rows(230)}, hidden=["Old"])
    assert games_of(read(data)) == ["2019-03-02 Ann 510, Bob 100"]
    assert [doubt[:22] for doubt in doubts_of(read(data))] == ["Sheet “Old” is hidden.", "Sheet “Yahtzee” may be"]  # fmt: skip
    assert games_of(read(data, {"sheet-0": "omit", "sheet-1": "keep"})) == ["2019-03-02 Ann 520, Bob 100"]  # fmt: skip


def test_a_role_holds_only_on_its_own_worksheet():
    rows = [["Ann", "Bob", "Cal"], [35, 20, 15], [10, 45, 70]]
    data = xlsx({"One": rows, "Two": rows})
    *_, cal = read(data).layouts[0].roles
    assert games_of(read(data, {cal.key: "ignore"})) == ["Ann 45, Bob 65", "Ann 45, Bob 65, Cal 85"]


def test_an_unknown_heading_is_asked_about_where_the_people_are_known():
    text = "Round,Ann,Bob,Kitty\n1,35,20,15\n2,10,45,70"
    assert not doubts_of(read(text, people=["ann", "Bob", "Kitty"]))
    assert doubts_of(read(text, people=["ann", "Bob"])) == ["Cell D1: is column D, “Kitty”, a player’s scores?"]  # fmt: skip


def test_every_number_is_counted_once_and_what_is_left_out_is_named():
    check = read("Date,Ann,Bob,Margin,Minutes\n2019-03-02,515,340,175,45\n2019-03-09,410,505,95,60\nAverage,462,422").check  # fmt: skip
    assert (check.scores, check.explained) == (4, 4)
    assert check.left_out == {"Column E, “Minutes”": 2, "Row 4, “Average 462 422”": 2}


@pytest.mark.parametrize("between", [[], [""]], ids=["nothing", "an empty row"])
@pytest.mark.parametrize("answers", [{}, {"meaning": "running"}])
def test_a_pad_of_running_totals_with_bad_rounds_keeps_its_games(between, answers):
    rng, lines, played = Random(1), ["Ann,Bob"], []
    for _ in range(34):
        ann = bob = 0
        while max(ann, bob) < 500:
            ann, bob = ann + rng.randrange(-90, 160, 5), bob + rng.randrange(-90, 160, 5)
            lines.append(f"{ann},{bob}")
        lines += between
        played.append(f"Ann {ann}, Bob {bob}")
    assert games_of(read("\n".join(lines), answers)) == played
