"""Draws pictures of cards, in a font and with suits that the photo reader was not trained on."""

import cmath
import io
import math

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from scorekeeper.rummy.cards import RANK_LABELS
from scorekeeper.rummy.notation import read_cards

WIDTH, HEIGHT, GAP = 250, 350, 90
FELT, PAPER, RED, BLACK = (40, 95, 60), (238, 236, 230), (195, 30, 40), (25, 25, 30)
STEM = [(50, 55), (46, 85), (32, 100), (68, 100), (54, 85)]
# The corners of each suit's straight parts, and its circles, in a square of 100.
SUITS = {
    "D": ([[(50, 0), (95, 50), (50, 100), (5, 50)]], []),
    "H": ([[(3, 38), (50, 25), (97, 38), (50, 100)]], [(26, 26, 26), (74, 26, 26)]),
    "S": ([[(50, 0), (94, 48), (50, 65), (6, 48)], STEM], [(26, 60, 24), (74, 60, 24)]),
    "C": ([STEM], [(50, 22, 22), (22, 60, 22), (78, 60, 22), (50, 52, 12)]),
}


def stamp(face, suit, x, y, size):
    shape = Image.new("L", (101, 101))
    pen, (polygons, circles) = ImageDraw.Draw(shape), SUITS[suit]
    for corners in polygons:
        pen.polygon(corners, 255)
    for *middle, radius in circles:
        pen.circle(middle, radius, 255)
    width = round(size * 0.9)
    face.paste(RED if suit in "HD" else BLACK, (x - width // 2, y), shape.resize((width, size)))


def face_of(card, four_corners, letters="A J Q K", joker="JOKER"):
    """`joker` is the word down a joker's edge, or else one letter, a star or nothing."""
    labels = dict(enumerate(RANK_LABELS)) | dict(zip((1, 11, 12, 13), letters.split(), strict=True))
    face = Image.new("RGBA", (WIDTH, HEIGHT))
    pen, ink = ImageDraw.Draw(face), RED if card.suit in ("H", "D") else BLACK
    pen.rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), 14, PAPER, (150, 150, 150))
    for x in (28, WIDTH - 28)[: 1 + four_corners]:
        if card.is_joker and joker == "*":
            tips = (cmath.rect(8 if n % 2 else 20, math.tau * n / 10) / 1j for n in range(10))
            pen.polygon([(x + tip.real, 36 + tip.imag) for tip in tips], ink)
        elif card.is_joker and len(joker) == 1:
            pen.text((x, 50), joker, ink, ImageFont.load_default(48), "ms", stroke_width=0.6)
        elif card.is_joker:
            for place, letter in enumerate(joker):
                pen.text(
                    (x, 34 + 24 * place),
                    letter,
                    ink,
                    ImageFont.load_default(27),
                    "ms",
                    stroke_width=0.4,
                )
        else:
            font = ImageFont.load_default(38 if len(labels[card.rank]) > 1 else 48)
            pen.text((x, 50), labels[card.rank], ink, font, "ms", stroke_width=0.6)
            stamp(face, card.suit, x, 57, 28)
    if card.suit:
        stamp(face, card.suit, WIDTH // 2, 70, 56)
    else:
        pen.regular_polygon((WIDTH // 2, 140, 60), 3, 0, (230, 190, 45), RED, 5)
        pen.circle((WIDTH // 2, 75), 14, (40, 70, 160))
    face.paste(face.crop((0, 0, WIDTH, HEIGHT // 2)).rotate(180), (0, HEIGHT // 2))
    return face


def picture_of(*rows, step=62, four_corners=False, **make):
    """Rows of overlapping cards on green felt. A step over 250 lays them apart.

    Commas part a row into groups, each from its bottom card to its top: "5-7S, KD KH KS, 2C".
    """
    laid = []
    for row, groups in enumerate(rows):
        left = 90
        for group in groups.split(","):
            for place, card in enumerate(read_cards(group)):
                face = face_of(card, four_corners, **make).rotate(
                    4 - place, Image.Resampling.BICUBIC, True
                )
                laid.append((face, (left, 110 + row * 440)))
                left += step
            left += WIDTH + GAP - step
    width = max([1400, *(left + face.width + 20 for face, (left, _) in laid)])
    picture = Image.new("RGB", (width, max(1050, 170 + 440 * len(rows))), FELT)
    for face, corner in laid:
        picture.paste(face, corner, face)
    return picture.filter(ImageFilter.GaussianBlur(0.7))


def table_picture(*seats, pile="4D JC 8H"):
    """A whole table, clockwise from the bottom. At a seat, a slash parts the melds from the hand."""
    picture = Image.new("RGB", (3400, 3400), FELT)

    def lay(groups, top, degrees):
        fans = [read_cards(group) for group in groups.split(",") if group.strip()]
        left = -sum(62 * (len(fan) - 1) + WIDTH + GAP for fan in fans) / 2 + GAP / 2
        for fan in fans:
            for card in fan:
                face = face_of(card, False).rotate(-degrees, Image.Resampling.BICUBIC, True)
                middle = complex(left + WIDTH / 2, top) * cmath.rect(1, math.radians(degrees))
                corner = middle + complex(3400 - face.width, 3400 - face.height) / 2
                picture.paste(face, (round(corner.real), round(corner.imag)), face)
                left += 62
            left += WIDTH + GAP - 62

    lay(pile, 0, 0)
    for seat, rows in enumerate(seats):
        for row, groups in enumerate(rows.split("/")):
            lay(groups, 900 + 480 * row, 360 * seat / len(seats))
    return picture.reduce(2)


def file_of(picture, kind="JPEG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def photo_of(*rows, **layout):
    return file_of(picture_of(*rows, **layout))
