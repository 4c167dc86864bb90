from pathlib import Path

import pytest

from tests.spreadsheets import doubts_of, game_text, games_of, read


def cases():
    for case in Path(__file__).with_name("layouts.txt").read_text("utf-8").split("\n== ")[1:]:
        text, *games = case.strip().split("\n=> ")
        name, _, text = text.partition("\n")
        yield pytest.param(text, games, name.endswith("?"), id=name)


@pytest.mark.parametrize(("text", "games", "is_doubtful"), list(cases()))
def test_a_layout_is_read_and_doubted_only_where_it_is_open(text, games, is_doubtful):
    reading = read(text)
    wins = [f"wins: {game_text(None, reading.wins)}"] if reading.wins else []
    assert games_of(reading) + wins == games, doubts_of(reading)
    assert bool(doubts_of(reading)) == is_doubtful, doubts_of(reading)
