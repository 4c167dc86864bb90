"""The ranking, and what the pad says beside a score."""

import re

import pytest

from scorekeeper.web.live.standings import scorecard_values


def places(table):
    bars = scorecard_values(table.game, table.current.names)["bars"]
    return [(bar.place, bar.short) for bar in bars]


def words(table):
    return " ".join(re.sub(r"<[^>]+>", "", table.open().html).split())


def test_those_who_are_level_share_a_place(new_table):
    table = new_table("Ann total: 5 | Bob total: 9 | Cal total: 9", players=3)
    assert places(table) == [(1, "Bob"), (1, "Cal"), (3, "Ann")]


def test_nobody_leads_before_the_first_score(new_table):
    assert places(new_table()) == [(None, "Ann"), (None, "Bob")]


def test_the_lowest_total_leads_where_that_wins(new_table):
    table = new_table("Ann total: 50 | Bob total: 9", rules="progressive")
    assert places(table) == [(1, "Bob"), (2, "Ann")]


@pytest.mark.parametrize(
    ("rules", "adjustments", "cell"),
    [
        ("standard", "Ann adjust: -25", "+95 with −25 penalty 95"),
        ("standard", "Ann adjust: -25 | Ann adjust: 25", "+120 with +25 bonus with −25 penalty"),
        ("progressive", "Ann adjust: 25", "+145 with +25 penalty 145"),
    ],
)
def test_a_cell_marks_a_penalty_or_a_bonus(new_table, rules, adjustments, cell):
    assert cell in words(new_table(f"Ann total: 120 | Bob total: 5 | {adjustments}", rules=rules))


def test_games_won_leaves_out_whoever_has_none(new_table):
    assert "Games won" not in words(new_table("Ann total: 5 | Bob total: 3"))
    assert re.search(
        r"Games won: Ann&nbsp;1 [^·]", words(new_table("Ann total: 510 | Bob total: 3"))
    )
