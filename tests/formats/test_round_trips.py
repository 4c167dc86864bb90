"""A game's exports come back equal, but for what their labels say is left out."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.formats.game_file import GameFile, write_game
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.formats.spreadsheet.game_files import game_files
from scorekeeper.formats.uploads import read_upload
from scorekeeper.rummy.game import Game, lifecycle, rounds
from scorekeeper.rummy.game.validity import checked
from scorekeeper.rummy.names import checked_names
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.round import Adjustment, Entry
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.words import tidy
from scorekeeper.wording.names import Names
from tests.sheets import game, rules_of
from tests.spreadsheets import doubts_of, read

PIECES = [
    "Ann", "山田", "、", " ", "&", "'", '"', "=", "-", "#", ",", ":", ";", "|", "000", "7", "¯", ".5", "points",
    "Winner", "Rules", "Round", "Total", "Start", "away", "option", "players", " starts", " table", " total",
]  # fmt: skip
TEXTS = (st.lists(st.sampled_from(PIECES), max_size=3).map("".join) | st.text(max_size=5)).map(tidy)
POINTS = st.integers(-300, 600)
RULES = [
    *map(rules_of, ["standard", "pagat", "partners", "persian", "contract", "gin", "gin-500"]),
    rules_of("tally", best="lowest", target=100),
    rules_of(target=300),
]


def are_names(texts):
    try:
        return len(checked_names(texts)) == len(texts)
    except UnreadableError:
        return False


@st.composite
def games(draw):
    """With names for ids, as a file has them."""
    rules = draw(st.sampled_from(RULES))
    count = 2 if rules.scoring == "gin" else 4 if rules.partners else 3
    name = TEXTS.filter(lambda text: are_names([text, "Zed"]))
    seats = tuple(draw(st.lists(name, min_size=count, max_size=count).filter(are_names)))
    player = st.sampled_from(seats)
    starts = draw(st.dictionaries(player, POINTS.filter(bool), max_size=2))
    played = Game(rules, seats, starts=starts, note=draw(TEXTS))
    for _ in range(draw(st.integers(0, 3))):
        id_, away = played.upcoming.id, draw(st.frozensets(player, max_size=int(count == 3)))
        entries = {each: Entry(total=draw(POINTS)) for each in seats if each not in away}
        played = rounds.enter(played, id_, entries, away=away)
        for each in draw(st.lists(player, max_size=2)):
            played = rounds.adjust(played, id_, each, Adjustment(draw(POINTS), draw(TEXTS)))
    if played.posted and draw(st.booleans()):
        played = lifecycle.stop(played, drop_open=True)
    when = draw(st.sampled_from([{}, {"year": 2019}, {"date": datetime(1999, 1, 2, tzinfo=UTC)}]))
    return replace(played, **when)


def read_back(played, kind):
    file = read_upload(data := write_game(played, Names(), kind))
    if not isinstance(file, GameFile):
        reading = read(data)
        assert doubts_of(reading) == []
        (file,) = game_files(reading.games, Rules(), {})
    return checked(file.game(file.sheet.players), played.seats)


def said(played):
    return played.rules, played.seats, played.starts, [it.round for it in played.rounds]


@settings(max_examples=60)
@given(games())
def test_any_game_comes_back_from_each_kind_of_file(played):
    back = read_back(played, "json")
    assert (said(back), back.race) == (said(played), played.race)
    assert (back.date, back.year, back.note) == (played.date, played.year, played.note)

    unstopped = replace(played, stopped=False)
    back = read_back(played, "txt")
    assert (said(back), back.race) == (said(played), unstopped.race)

    back = read_back(played, "csv")
    assert (back.seats, back.starts, back.running) == (played.seats, played.starts, played.running)
    assert back.race.winners == unstopped.race.winners
    assert [it.posted.scores for it in back.rounds] == [it.posted.scores for it in played.rounds]


@pytest.mark.parametrize("reason", ["000", "000 off", ", sorry", ":)", ".5", "points"])
def test_a_reason_never_becomes_part_of_its_points(reason):
    played = rounds.adjust(
        game("Ann total: 5 | Bob total: 0"), "-1", "Ann", Adjustment(-10, reason)
    )
    assert read_back(played, "txt").rounds[0].round.adjustments == {"Ann": ((-10, reason),)}


def test_an_ideographic_comma_parts_names_only_where_nothing_else_does():
    assert read_sheet("players: 太郎、花子").players == ("太郎", "花子")
    sheet = read_sheet("players: 山田、花, Bob, Cal\nround\naway: 山田、花")
    assert (sheet.players, sheet.rounds[0].away) == (("山田、花", "Bob", "Cal"), {"山田、花"})


def test_partners_come_back_from_a_csv_as_partners_with_their_win():
    won = "Ann total: 300 | Bob total: 20 | Cal total: 205 | Dee total: 5"
    assert read_back(game(won, players=4, rules="partners"), "csv").race.winners == (
        ("Ann", "Cal"),
    )
    titled = b"At the lake\r\n" + write_game(game(won, players=4, rules="partners"), Names(), "csv")[3:]  # fmt: skip
    assert read_upload(titled).sheet.rules.partners
