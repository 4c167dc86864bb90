import math

import pytest

from scorekeeper.photo.credible import credible_cards
from scorekeeper.photo.indices import Index
from scorekeeper.photo.misreads import lay_out
from scorekeeper.photo.pose import Pose
from scorekeeper.rummy.cards import written
from scorekeeper.rummy.notation import read_cards

ACROSS, DOWN = 140, 185


def upper(name, x, y, belief=1.0):
    return Index(read_cards(name)[0], Pose(x, y, 50, 0), belief, False)


def lower(name, x, y, belief=1.0):
    """Of the card whose upper index is there."""
    return Index(read_cards(name)[0], Pose(x + ACROSS, y + DOWN, 50, math.pi), belief, False)


def cards(*indices):
    whole = [end(name, x, 700) for name, x in (("KC", 100), ("QC", 400)) for end in (upper, lower)]
    found = lay_out(credible_cards([*whole, *indices]), (1200, 1000)).cards
    return written(corners[0].card for corners in found[2:])


@pytest.mark.parametrize(("x", "expected"), [(100, "3D"), (190, "3D 8D")])
def test_a_doubtful_index_in_the_corner_of_another_card_is_that_card(x, expected):
    assert cards(upper("3D", 100, 100), lower("8D", x, 100, 0.9)) == expected


@pytest.mark.parametrize(("x", "expected"), [(100, "4S"), (400, "4S 4S")])
def test_indices_too_far_apart_for_one_card_are_two_copies(x, expected):
    assert cards(upper("4S", 100, 100), lower("4S", x, 100)) == expected


def test_a_faint_index_counts_only_if_its_other_corner_cannot_be_seen():
    faint = upper("5H", 100, 100, 0.7)
    assert cards(faint) == "none"
    assert cards(faint, upper("6H", 140, 100), lower("6H", 140, 100)) == "6H 5H"
    assert cards(upper("5H", 1100, 100, 0.7)) == "5H"


def resized(index, length):
    return index._replace(pose=index.pose._replace(length=length))


def test_a_lone_index_of_an_odd_size_counts_only_if_its_other_corner_cannot_be_seen():
    whole = [end(name, x, 400) for name, x in (("2C", 100), ("3C", 800)) for end in (upper, lower)]
    assert cards(*whole, upper("5H", 450, 400)) == "2C 3C 5H"
    assert cards(*whole, resized(upper("5H", 450, 400), 70)) == "2C 3C"
    assert cards(*whole, resized(upper("5H", 1100, 400), 70)) == "2C 3C 5H"
    assert cards(*whole, resized(upper("3C", 1100, 400), 70)) == "2C 3C"


@pytest.mark.parametrize(("rightness", "shift"), [(0.55, 130), (1, 130 + ACROSS)])
def test_the_side_of_a_lone_index_yields_to_its_neighbours_unless_it_is_plain(rightness, shift):
    """A deck with four indices, and a card whose one index shows beside its neighbour's."""
    top = [upper("6H", 440, 100), upper("6H", 440 + ACROSS, 100)._replace(rightness=1)]
    top += [lower("6H", 440, 100), lower("6H", 440 - ACROSS, 100)._replace(rightness=1)]
    lone = upper("5H", 310, 100)._replace(rightness=rightness)
    plane, _, (over, under) = lay_out(credible_cards([*top, lone]), (1200, 1000))
    apart = abs(over.centre - under.centre) / plane.width * ACROSS
    assert apart == pytest.approx(shift, abs=10)
