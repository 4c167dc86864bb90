from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.web.live.chart import chart_of, spread


@pytest.mark.parametrize(("height", "most"), [(10, 8), (20, 4)])
@given(data=st.data())
def test_names_keep_their_order_and_never_overlap_or_leave_the_plot(height, most, data):
    wanted = data.draw(st.lists(st.floats(0, 100), min_size=2, max_size=most))
    placed = [at for _, at in sorted(zip(wanted, spread(wanted, height), strict=True))]
    assert all(lower - upper >= height for upper, lower in pairwise(placed))
    assert height / 2 <= placed[0] < placed[-1] <= 100 - height / 2


def test_the_target_zero_and_negative_totals_are_all_in_view(new_table):
    table = new_table(
        "Ann total: -120 | Bob total: 35", "Ann total: 20 | Bob total: 5", "Ann total: 5"
    )
    chart = chart_of(table.game)
    zero = next(tick.at for tick in chart.levels if tick.value == 0)
    ann, bob = (line.points[-1][1] for line in chart.lines)
    assert 0 < chart.target.at < bob < zero < ann < 100
    assert "target of 500. Bob: 35, 40. Ann: −120, −100." in table.open().html


def test_a_game_of_zeros_with_no_target_can_be_drawn(new_table):
    table = new_table(*["Ann total: 0 | Bob total: 0"] * 2, target="none")
    assert "Totals by round" in table.open().text


def test_there_is_no_chart_until_the_second_round(new_table):
    assert "Totals by round" not in new_table("Ann total: 5 | Bob total: 9").open().text


def test_a_line_begins_where_its_player_did(new_table):
    missed = "Ann total: 5 | Bob total: 9 | away: Cal"
    table = new_table(missed, missed, "Ann total: 5 | Bob total: 9 | Cal total: 7", players=3)
    assert [line.points[0][0] for line in chart_of(table.game).lines] == [0, 0, 66.7]


def test_partners_share_a_line_that_ends_with_the_closing_bonus(new_table):
    round_ = "Ann total: 10 | Bob total: 2 | Cal total: 10 | Dee total: 4"
    table = new_table(round_, round_, rules="persian", players=4)
    assert [[table.current.names[p] for p in line.side] for line in chart_of(table.game).lines] == [
        ["Ann", "Cal"],
        ["Bob", "Dee"],
    ]
    assert "Ann &amp; Cal: 20, 40, and 90 with the bonus" in table.open().html
    assert (
        "1 Ann & Cal with 50 for winning 90 2 Bob & Dee 12"
        in table.open(table.game_path("print")).text
    )
