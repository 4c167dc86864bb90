import math

import numpy as np
import pytest
from PIL import Image

from scorekeeper.photo.indices import Index
from scorekeeper.photo.misreads import lay_out
from scorekeeper.photo.pose import Pose
from scorekeeper.photo.touching import touch
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.sorting import Group
from tests.photo.reading import seen_in
from tests.tabletop import FELT, HEIGHT, WIDTH, face_of, picture_of

PLAYER = "5-7S, KD KH KS, 9D 2C", "4H, JK QC JC"


def read(picture):
    return sorted([each.card for each in group] for group in seen_in(picture).groups)


def groups(*rows):
    return sorted(list(read_cards(group)) for row in rows for group in row.split(","))


def table_of(cards, places, four_corners=False):
    """Each place is a card's upper left corner. The first card is put down first."""
    picture = Image.new("RGB", (1400, 1050), FELT)
    for card, place in zip(read_cards(cards), places, strict=True):
        face = face_of(card, four_corners)
        picture.paste(face, place, face)
    return picture


@pytest.mark.parametrize("four_corners", [False, True])
@pytest.mark.parametrize("degrees", [0, 37, 90, 180])
def test_groups_and_their_order_any_way_up(degrees, four_corners):
    picture = picture_of(*PLAYER, four_corners=four_corners)
    assert read(picture.rotate(degrees, Image.Resampling.BICUBIC, expand=True)) == groups(*PLAYER)


def test_through_a_tilted_camera():
    picture = picture_of(*PLAYER)
    tilt = (1.5, 0.35, -330, 0, 1.6, -80, 0, 0.00045)
    tilted = picture.transform(
        picture.size, Image.Transform.PERSPECTIVE, tilt, Image.Resampling.BICUBIC
    )
    assert read(tilted) == groups(*PLAYER)


@pytest.mark.parametrize(
    ("right", "down", "four_corners"), [(0, 105, False), (180, 0, False), (-62, 0, True)]
)
def test_spread_downward_widely_or_to_the_left(right, down, four_corners):
    places = [(400 + right * step, 100 + down * step) for step in range(4)]
    assert read(table_of("9C 2H KS 5D", places, four_corners)) == groups("9C 2H KS 5D")


@pytest.mark.parametrize(("gap", "expected"), [(0, "3H 4H 5H"), (12, "3H, 4H, 5H")])
def test_cards_side_by_side_are_a_group_only_if_they_touch(gap, expected):
    places = [(200 + (WIDTH + gap) * step, 300) for step in range(3)]
    assert read(table_of("3H 4H 5H", places)) == groups(expected)


def test_two_fans_that_lie_close_stay_apart():
    places = [(300 + 62 * step, 100 + row) for row in (0, HEIGHT + 25) for step in range(3)]
    assert read(table_of("3-5H 8C 8D 8S", places)) == groups("3-5H, 8C 8D 8S")


@pytest.mark.parametrize("four_corners", [False, True])
def test_each_copy_of_a_card_stays_in_its_own_group(four_corners):
    rows = "4S 4D 4H, 7C 7C 7D", "9H, 2-4S"
    assert read(picture_of(*rows, four_corners=four_corners)) == groups(*rows)


def test_a_gap_of_bare_table_is_not_taken_for_paper():
    picture = table_of("3H 4H", [(200, 300), (200 + WIDTH + 60, 300)])
    ends = ((28, 48, 0), (WIDTH - 28, HEIGHT - 48, math.pi))
    cards = [
        [Index(card, Pose(left + x, 300 + y, 70, turn), 1, 0) for x, y, turn in ends]
        for card, left in zip(read_cards("3H 4H"), (200, 200 + WIDTH + 60), strict=True)
    ]
    plane, _, (one, other) = lay_out(cards, picture.size)
    too_wide = one.half + 0.25 * one.half.real
    assert not touch(
        one._replace(half=too_wide), other._replace(half=too_wide), plane, np.asarray(picture)
    )


def test_nearness_is_in_card_lengths_and_the_edge_is_noticed():
    picture = table_of("3H 9S QD KC", [(100, 100), (500, 100 + HEIGHT), (1310, 100), (900, -70)])
    far, near, *cut = (Group(group) for group in seen_in(picture).groups)
    assert near.nearness - far.nearness == pytest.approx(1, abs=0.15)
    assert [each.is_cut_off for each in (far, near, *cut)] == [False, False, True, True]


@pytest.mark.parametrize(("cropped", "is_cut_off"), [(60, False), (135, True), (150, True), (200, True)])  # fmt: skip
def test_a_fan_whose_first_index_is_beyond_the_edge_is_cut_off(cropped, is_cut_off):
    picture = picture_of("5-9S")
    (fan,) = map(Group, seen_in(picture.crop((cropped, 0, *picture.size))).groups)
    assert (len(fan.cards) < 5, fan.is_cut_off) == (is_cut_off, is_cut_off)


def test_a_lone_index_is_a_group_and_a_bare_table_has_none():
    assert read(table_of("QD", [(1250, 850)])) == groups("QD")
    assert read(picture_of()) == []
