import csv
import io
import time
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from scorekeeper.formats.game_file import write_game
from scorekeeper.formats.spreadsheet.dates import local_day, noon
from scorekeeper.formats.spreadsheet.game_files import game_files
from scorekeeper.formats.spreadsheet.writer import write_results
from scorekeeper.rummy.game.outcome import outcome_of
from scorekeeper.rummy.game.validity import checked
from scorekeeper.rummy.names import checked_names
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.presets import GAMES
from scorekeeper.rummy.words import tidy
from scorekeeper.wording.names import Names
from tests.sheets import game
from tests.spreadsheets import doubts_of, games_of, read
from tests.test_docs import block

AWKWARD = [
    "=1+1", "'=1+1", "'Arry", "+1", "-", "@x", "7", "Total", "Round", "Ann", "Ann total", "Ann score", 'A "B"', "away", "A|B", "Max", "Win",
    "Margin", "Start", "Average", "3 May", "Game 2", "A & B", "Player 1", "(not finished)", "null", "?", "No date", "standard",
    "Winner", "Rules", "Note", "Date", "Score 1", "Game", "山田、花",
]  # fmt: skip
NAMES = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=6), min_size=4, max_size=4)
FOUR = "Ann total: 510 | Bob total: 20 | Cal total: -5 | Dee total: 45"
KINDS = [
    replace(game(), starts={"Ann": 0, "Bob": 310}, stopped=True),
    game("Ann total: 510 | Bob total: 20"),
    game(FOUR, players=4, rules="partners"),
    game(FOUR, f"{FOUR} | out: Bob", players=4, rules="persian"),
    replace(game("Ann total: 470 | Bob total: 20"), starts={"Ann": 40}),
    replace(game("Ann total: 30 | Bob total: 30"), stopped=True),
    replace(game("Ann total: 30 | Bob total: 45"), stopped=True),
    replace(game("Ann total: 30 | Bob total: 45", rules="contract"), stopped=True),
    game("Ann total: 130 | Bob total: 45", rules="tally", best="lowest", target=100),
    game("Ann total: 560 | Bob total: 505 | out: Bob", winner="went_out"),
    game("Ann total: 505 | Bob total: 505 | out: Bob", winner="must_go_out"),
    game("Ann total: 600 | Bob total: 20 | out: Bob", winner="must_go_out"),
    game("Ann total: 30 | Bob total: 0 | Cal total: 45", players=3),
    game("Ann total: 30 | Bob total: 0 | Cal total: 45", players=3, rules="5000"),
    game(),
    *(game(rules=name, players=4 if name == "persian" else 2) for name in GAMES),
]


def named(texts):
    try:
        return Names(zip(["Ann", "Bob", "Cal", "Dee"], checked_names(texts), strict=True))
    except (UnreadableError, ValueError):
        return assume(False)


def read_back(data):
    reading = read(data)
    assert (reading.problems, doubts_of(reading)) == ((), [])
    files = game_files(reading.games, Rules(), {})
    return [checked(file.game(file.sheet.players), file.sheet.players) for file in files]


def facts(played, names):
    standings = [([names[p] for p in side], *rest) for side, *rest in outcome_of(played).standings]
    return played.date and local_day(played.date), standings, played.rules, played.note


def test_the_kinds_of_game_cover_every_way_of_ending():
    winners = [Names().sides(it.race.winners) if it.race.winners else "" for it in KINDS[:15]]
    assert winners == ["Bob", "Ann", "Ann & Cal", "Ann & Cal", "Ann", "Ann and Bob", "Bob", "Ann", "Bob", "Bob", "Bob", "", "", "", ""]  # fmt: skip


def test_every_kind_of_game_comes_back_from_one_spreadsheet():
    played = [replace(each, date=noon(date(1980 + at, 3, 1))) for at, each in enumerate(KINDS)]
    back = read_back(write_results([*map(outcome_of, played)], Names()))
    assert [facts(each, Names()) for each in back] == [facts(each, Names()) for each in played]


def test_a_year_with_no_day_comes_back():
    played = [replace(KINDS[1], year=year) for year in (None, 2018, 2019)]
    back = read_back(write_results([*map(outcome_of, played)], Names()))
    assert [(each.date, each.year) for each in back] == [(None, None), (None, 2018), (None, 2019)]


MOMENTS = st.none() | st.datetimes(datetime(1950, 1, 1), datetime(2100, 1, 1), timezones=st.just(UTC))  # fmt: skip
NOTES = (st.sampled_from(AWKWARD) | st.text(max_size=12)).map(tidy)


@given(NAMES, st.lists(st.tuples(st.sampled_from(KINDS), MOMENTS, NOTES), min_size=1, max_size=5))
def test_any_games_come_back_whatever_their_names_dates_and_notes(texts, drawn):
    names = named(texts)
    played = [replace(each, date=moment, note=note) for each, moment, note in drawn]
    data = write_results([*map(outcome_of, played)], names)
    assert [facts(it, Names()) for it in read_back(data)] == [facts(it, names) for it in played]
    cells = [cell for row in csv.reader(io.StringIO(data.decode())) for cell in row]
    assert not [it for it in cells if it[:1] in (*"=+@-",) and not it[1:].isdecimal()]


@pytest.mark.parametrize("name", AWKWARD)
def test_no_name_raises_a_doubt(name):
    names, played = Names(Ann=name, Bob="Zed"), KINDS[:2]
    back = read_back(write_results([*map(outcome_of, played)], names))
    assert [facts(it, Names()) for it in back] == [facts(it, names) for it in played]


@given(NAMES, st.lists(st.lists(st.none() | st.integers(-600, 600), min_size=2, max_size=2), max_size=5))  # fmt: skip
def test_one_games_rounds_come_back_whatever_its_names(texts, rows):
    names = named(texts)
    rounds = [
        f"Ann total: {ann or 0} | Bob total: 7 | " + ("away: Cal" if cal is None else f"Cal total: {cal}")
        for ann, cal in rows
    ]  # fmt: skip
    played = game(*rounds, players=3)
    (file,) = game_files(read(write_game(played, names, "csv")).games, Rules(), {})
    back = file.game(played.seats)
    assert file.sheet.players == tuple(names[player] for player in played.seats)
    assert [it.round for it in back.rounds] == [it.round for it in played.rounds]


@pytest.mark.parametrize("name", ["Max", "Win", "Margin", "Average", "Ann score", "Id"])
def test_an_export_of_the_first_release_keeps_a_player_named_like_a_statistic(name):
    text = f"Round,Ann,Bob,{name}\r\n1,35,20,0\r\n3,10,45,1\r\n4,5,away,0\r\nTotal,50,65,1\r\n"
    reading = read(text.encode("utf-8-sig"))
    assert (games_of(reading), doubts_of(reading)) == ([f"Ann 50, Bob 65, {name} 1"], [])


@pytest.fixture
def in_auckland(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("Windows cannot change a process's zone")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "NZST-12")
        time.tzset()
        yield
    time.tzset()


def test_days_are_those_of_the_servers_zone(in_auckland):
    evening = replace(KINDS[1], date=datetime(2019, 3, 1, 20, tzinfo=UTC))
    data = write_results([outcome_of(evening)], Names())
    assert b"2019-03-02" in data
    assert read_back(data)[0].date == datetime(2019, 3, 2, 0, tzinfo=UTC)


def test_the_example_in_the_docs_is_what_its_games_export_as():
    text = block("docs/data.md", "csv")
    data = write_results([*map(outcome_of, read_back(text))], Names())
    assert data.decode("utf-8-sig").splitlines() == text.splitlines()
