from dataclasses import replace
from datetime import UTC, datetime

import pytest

from scorekeeper.formats.game_file import write_game
from scorekeeper.formats.spreadsheet.game_files import game_files
from scorekeeper.formats.uploads import read_upload
from scorekeeper.rummy.game.outcome import outcome_of
from scorekeeper.wording.names import Names
from tests.sheets import game
from tests.spreadsheets import read

DAY = datetime(1999, 12, 31, tzinfo=UTC)
ROUND = "Ann total: 10 | Bob total: -5 | Cal total: 0"


def read_back(played, kind):
    data = write_game(replace(played, date=DAY), Names(), kind)
    (found,) = game_files(read(data).games, played.rules, {}) if kind == "csv" else [read_upload(data)]  # fmt: skip
    return found.game(found.sheet.players)


@pytest.mark.parametrize("kind", ["txt", "csv", "json"])
@pytest.mark.parametrize("rounds", [0, 1, 3])
def test_starting_scores_come_back_as_starting_scores(kind, rounds):
    played = replace(game(*[ROUND] * rounds, players=3), starts={"Bob": -40, "Cal": 25})
    back = read_back(played, kind)
    assert (back.starts, back.race, len(back.rounds)) == (played.starts, played.race, rounds)


def test_a_game_with_only_final_scores_comes_back_with_its_date_and_winner():
    played = replace(game(), starts={"Ann": 0, "Bob": 310}, stopped=True, date=DAY)
    back = read_back(played, "json")
    assert (outcome_of(back), back.race.winners) == (outcome_of(played), (("Bob",),))


def test_a_game_that_is_played_on_comes_back_unfinished():
    won = game("Ann total: 510 | Bob total: 0")
    assert read_back(won, "json").is_over
    assert not read_back(replace(won, played_past=won.rounds[0].id), "json").is_over
