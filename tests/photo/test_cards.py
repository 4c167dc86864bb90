import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageFont

from scorekeeper.photo.networks import WEIGHTS
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.sorting import UNREAD
from tests.photo.reading import seen_in
from tests.tabletop import FELT, PAPER, picture_of


def read(picture):
    return sorted(each.card for each in seen_in(picture).cards)


def cards(*rows):
    return sorted(read_cards(" ".join(rows)))


@pytest.mark.parametrize("rows", [("A-KS", "A-KH"), ("A-KC", "A-KD"), ("JK 5H 6H", "JS")])
def test_every_card_is_read(rows):
    assert read(picture_of(*rows)) == cards(*rows)


@pytest.mark.parametrize("degrees", [37, 90, 180, 270])
def test_any_way_up_a_six_is_not_a_nine(degrees):
    picture = picture_of("6S 9H 6D", "9C").rotate(degrees, Image.Resampling.BICUBIC, expand=True)
    assert read(picture) == cards("6S 9H 6D 9C")


def test_from_afar_from_close_up_and_in_dim_light():
    picture = picture_of("4-6H")
    close = picture.crop((60, 80, 500, 410)).resize((1400, 1050))
    for each in (picture.resize((560, 420)), close, ImageEnhance.Brightness(picture).enhance(0.25)):
        assert read(each) == cards("4-6H")


@pytest.mark.parametrize("four_corners", [False, True])
@pytest.mark.parametrize("step", [62, 270])
@pytest.mark.parametrize("rows", [("7H 8H 9H",), ("7H 7H 7S",), ("8C 7H", "8C 7H"), ("JK JK 2D",)])
def test_corners_of_one_card_count_once_and_second_copies_twice(rows, step, four_corners):
    assert read(picture_of(*rows, step=step, four_corners=four_corners)) == cards(*rows)


@pytest.mark.parametrize("letters", ["1 V D R", "A B D K", "E Kn D K", "A B V H"])
def test_the_letters_of_other_countries(letters):
    rows = "AS JH QC KD 10S", "AH JC QD KS 3H"
    assert read(picture_of(*rows, letters=letters)) == cards(*rows)


@pytest.mark.parametrize("four_corners", [False, True])
@pytest.mark.parametrize("joker", ["*", "J"])
def test_a_joker_with_an_emblem(joker, four_corners):
    rows = "5H JK 7H, JK", "JS 9D"
    assert read(picture_of(*rows, joker=joker, four_corners=four_corners)) == cards(*rows)


@pytest.mark.parametrize(("rows", "make"), [("5-7H, JK", {"joker": ""}), ("5-7H JK", {"joker": ""}), ("5H 6H QH 7H", {"letters": "A J W K"})])  # fmt: skip
def test_a_card_that_has_no_name_is_seen_all_the_same(rows, make):
    assert read(picture_of(rows, **make)) == [UNREAD, *cards("5-7H")]


def test_a_blank_corner_on_top_of_a_small_fan_is_seen():
    assert read(picture_of("5-7S, KS KD KC", "2C 9D JK", joker="")).count(UNREAD) == 1


def test_a_card_without_a_name_is_seen_by_itself():
    assert read(picture_of("JK", joker="")) == [UNREAD]


def from_afar(share, size):
    """With cards that take up that share of the picture's width."""
    near, picture = picture_of("A-6S, 7-9H", "8-KD, 2C"), Image.new("RGB", size, FELT)
    scale = share * size[0] / 250
    picture.paste(near.resize([round(side * scale) for side in near.size]), (size[0] // 3, 300))
    return seen_in(picture)


def test_small_cards_are_read_from_more_of_the_pixels():
    seen = from_afar(0.03, (3200, 2400))
    assert sorted(each.card for each in seen.cards) == cards("A-6S 7-9H 8-KD 2C")
    assert not seen.is_too_far


@pytest.mark.parametrize(("share", "size"), [(0.03, (1200, 900)), (0.015, (3200, 2400))])
def test_cards_that_are_smaller_still_are_said_to_be(share, size):
    assert from_afar(share, size).is_too_far


def test_a_bare_table_and_a_score_pad_hold_no_cards():
    pad = Image.new("RGB", (1200, 900), PAPER)
    scores = "ANN  JACK  KAY\n45  10  87\n9  120  3\nA  K  Q  J\n6  5  2  JOKE"
    ImageDraw.Draw(pad).text((100, 100), scores, "black", ImageFont.load_default(50))
    assert read(pad) == read(picture_of()) == read(Image.new("RGB", (2, 2))) == []


def test_the_weights_total_under_5_mb():
    assert 0 < sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 5_000_000
