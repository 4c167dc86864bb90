"""Many rounds have one work limit between them."""

import random
from dataclasses import replace

import pytest

from scorekeeper.formats.scoresheet import Sheet, game_of
from scorekeeper.rummy.game.lifecycle import change_rules
from scorekeeper.rummy.search import budget
from tests.sheets import rules_of
from tests.simulation import as_round, play_round

RULES, ROUNDS = rules_of("pagat"), 40


@pytest.fixture(scope="module")
def sheet():
    rng = random.Random(1)
    round_ = as_round(rng, play_round(rng, RULES, 8))
    return Sheet(RULES, round_.players, tuple(replace(round_, number=n + 1) for n in range(ROUNDS)))


def unscored(game):
    return [each.verdict.problems[0].code for each in game.rounds if not each.verdict.scores]


def test_a_file_and_a_rescoring_stop_searching_at_the_limit(sheet, monkeypatch):
    whole = game_of(sheet)
    assert "needs_grouping" not in unscored(whole)
    monkeypatch.setattr(budget, "WHOLE_LIMIT", 50_000)
    rescored = change_rules(whole, rules_of("pagat + round-the-corner"), rescore=True)
    for game in (game_of(sheet), rescored):
        assert ROUNDS / 2 < unscored(game).count("needs_grouping") < ROUNDS
