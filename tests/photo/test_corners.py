import math

import pytest

from scorekeeper.photo.corners import group_corners
from scorekeeper.photo.indices import Index
from scorekeeper.photo.pose import Pose
from scorekeeper.rummy.notation import read_cards


def index(card, x, y, turned=False, on_right=False):
    """A card is three lengths wide between its indices, and four tall."""
    return Index(read_cards(card)[0], Pose(x * 50, y * 50, 50, math.pi * turned), 1, on_right)


CASES = {
    "opposite corners": ([index("7H", 0, 0), index("7H", 3, 4, True)], [2]),
    "four corners": ([index("7H", 0, 0), index("7H", 3, 0, False, True), index("7H", 3, 4, True), index("7H", 0, 4, True, True)], [4]),
    "copies in a fan": ([index("7H", 0, 0), index("7H", 0.6, 0), index("7H", 3.6, 4, True)], [1, 2]),
    "copies a card's width apart": ([index("7H", 0, 0), index("7H", 3, 0)], [1, 1]),
    "copies in a column": ([index("7H", 0, 0), index("7H", 0.1, 1.5, False, True)], [1, 1]),
    "whole copies, one above the other": ([index("7H", 0, 0), index("7H", 3, 9, True), index("7H", 3, 4, True), index("7H", 0, 5)], [2, 2]),
    "copies head to head": ([index("7H", 0, 0), index("7H", 0, -2, True)], [1, 1]),
    "copies far apart": ([index("7H", 0, 0), index("7H", 9, 12, True)], [1, 1]),
    "a side misread": ([index("7H", 0, 0), index("7H", 3, 0), index("8H", 5, 0), index("8H", 8, 0, False, True)], [2, 2]),
    "different cards": ([index("7H", 0, 0), index("7D", 3, 4, True)], [1, 1]),
}  # fmt: skip


@pytest.mark.parametrize("name", CASES)
def test_corners_are_grouped_into_cards(name):
    indices, sizes = CASES[name]
    assert [len(corners) for corners in group_corners(indices)] == sizes
