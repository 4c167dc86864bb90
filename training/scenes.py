"""Lays cards out as players do, and records every index with how much of it shows."""

import io
import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw

from scorekeeper.photo.pose import Pose
from scorekeeper.photo.signs import ENGLISH, FOREIGN
from scorekeeper.rummy.cards import JOKER, PACK, SPECIAL_COPIES, Card
from training.artwork import Artwork
from training.camera import photograph
from training.chance import Chance
from training.decks import Box, Corner, Deck
from training.surfaces import surface

SIZE = 640
# Cards are drawn larger than they will appear, for smooth edges.
OVERSIZE = 1.3
# An index that shows less than HIDDEN must not be read. Up to PLAIN, either answer will do.
HIDDEN, PLAIN = 0.3, 0.62
# To insist on a smaller one would teach the reader to see indices in any smudge.
LEGIBLE_LENGTH = 20

Matrix = np.ndarray


class Index(NamedTuple):
    sign: str
    suit: str
    pose: Pose
    on_right: bool
    showing: float


class Scene(NamedTuple):
    jpeg: bytes
    indices: list[Index]
    # Places that are easily taken for an index.
    decoys: list[Pose]
    # Where face-up cards show, at a quarter of the size, and how wide a card is.
    faces: np.ndarray
    card_width: float

    def picture(self) -> Image.Image:
        return Image.open(io.BytesIO(self.jpeg)).convert("RGB")


def draw_scene(art: Artwork, chance: Chance) -> Scene:
    # From close up, a pip's stem or a king's sleeve is as large as an index usually is.
    length = chance.ratio(60, 125) if chance.happens(0.15) else chance.ratio(27, 60)
    letters = chance.choice(FOREIGN) if chance.happens(0.4) else ENGLISH
    deck = Deck(art, chance, length * OVERSIZE, letters)
    # Across a whole table, a pad's writing or a cloth's pattern can be as large as a card.
    side = round(SIZE / chance.ratio(1, 4)) if chance.happens(0.35) else SIZE
    canvas = np.array(surface(art, chance, side).resize((SIZE, SIZE)))
    layers = np.zeros((SIZE, SIZE), np.uint8)
    view, outline = _view(chance), outline_of(deck, chance)
    edge_shadow = chance.uniform(0.05, 0.55)
    printed, back = [], deck.back()
    for layer, (place, is_face_down) in enumerate(_places(deck, chance), 1):
        onto = view @ place
        if not 0.55 < onto[2] @ (deck.width / 2, deck.height / 2, 1) < 1.8:
            continue  # Far outside the picture, or behind the camera.
        card = _any_card(chance, letters != ENGLISH)
        face, corners = (back, []) if is_face_down else deck.face(card)
        tone = cv2.convertScaleAbs(np.asarray(face), alpha=chance.uniform(0.93, 1.03))
        lay(canvas, layers, layer, tone, outline, onto, edge_shadow)
        turned = onto @ shift(*face.size) @ rotation(math.pi)
        printed += [(card, corner, end, layer) for corner in corners for end in (onto, turned)]
    _add_fingers(canvas, layers, deck, chance)
    indices = [_index(*each, layers) for each in printed]
    indices = [
        each for each in indices if min(each.pose[:2]) > -30 and max(each.pose[:2]) < SIZE + 30
    ]
    decoys = _inky_places(canvas, length, chance)
    faces = np.isin(layers[2::4, 2::4], [layer for *_, layer in printed])
    jpeg = photograph(Image.fromarray(canvas), length, chance)
    return Scene(jpeg, indices, decoys, faces, deck.width / OVERSIZE)


def _any_card(chance: Chance, is_foreign: bool) -> Card:
    """The cards that differ most from make to make come oftener than in a pack."""
    if chance.happens(0.13):
        return JOKER if chance.happens(0.75) else Card(name=chance.choice([*SPECIAL_COPIES]))
    card = chance.choice(PACK)
    is_lettered = chance.happens(0.5 if is_foreign else 0.1)
    return card._replace(rank=chance.choice([1, 11, 12, 13])) if is_lettered else card


def shift(x: float, y: float) -> Matrix:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])


def rotation(angle: float) -> Matrix:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def moved(points: list[tuple[float, float]], onto: Matrix) -> np.ndarray:
    return cv2.perspectiveTransform(np.array([points], np.float64), onto)[0]


def _view(chance: Chance) -> Matrix:
    """From the table to the picture, through a tilted camera."""
    squash = chance.choice(
        [chance.uniform(0.9, 1), chance.uniform(0.7, 1), chance.uniform(0.5, 0.9)]
    )
    tilt = np.diag([squash**-0.4 / OVERSIZE, squash**0.6 / OVERSIZE, 1])
    tilt[2, 1] = (1 - squash) * chance.uniform(0.2, 0.9) / SIZE
    return shift(SIZE / 2, SIZE / 2) @ rotation(chance.uniform(0, math.tau)) @ tilt


def _places(deck: Deck, chance: Chance) -> Iterator[tuple[Matrix, bool]]:
    """Fans, rows, columns and loose cards as they were put down, and whether face down."""
    reach = SIZE * OVERSIZE * 0.4
    groups = min(math.ceil(chance.uniform(1, 2) * SIZE / deck.height), 7)
    for _ in range(0 if chance.happens(0.03) else groups):
        count, is_face_down = chance.randint(3, 8), chance.happens(0.1)
        tight = deck.inset * chance.uniform(0.85, 1.7)
        across, down, swing = chance.choice([
            (tight, 0, 0),
            (tight, 0, tight / deck.height * chance.uniform(0.3, 1.2)),
            (tight, 0, tight / deck.height * chance.uniform(0.3, 1.2)),
            (deck.width * chance.uniform(0.3, 1.15), 0, chance.gauss(0, 0.1)),
            (chance.gauss(0, tight / 2), deck.length * chance.uniform(1.1, 1.8), 0),
            (deck.width * chance.uniform(0.5, 1.1), deck.length, chance.uniform(-2, 2)),
        ])  # fmt: skip
        is_stock = is_face_down and chance.happens(0.6)
        step = shift(1, 1) if is_stock else shift(across, down) @ rotation(swing)
        place = shift(chance.uniform(-reach, reach), chance.uniform(-reach, reach))
        place = place @ rotation(chance.uniform(0, math.tau)) @ shift(0, -deck.height / 3)
        if across > deck.width / 2:
            count = chance.randint(1, 3)
        place = place @ np.linalg.matrix_power(step, -(count // 2))
        for _ in range(count):
            slip = shift(chance.gauss(0, deck.inset / 7), chance.gauss(0, deck.length / 8))
            yield place @ slip @ rotation(chance.gauss(0, 0.04)), is_face_down
            place = place @ step


def outline_of(deck: Deck, chance: Chance) -> np.ndarray:
    outline = Image.new("L", (deck.width, deck.height))
    radius = deck.width * chance.uniform(0.03, 0.08)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, deck.width - 1, deck.height - 1), radius, 255)
    return np.asarray(outline, np.float32) / 255


def lay(
    canvas: np.ndarray, layers: np.ndarray, layer: int, face: np.ndarray, outline: np.ndarray,
    onto: Matrix, edge_shadow: float,
) -> None:  # fmt: skip
    height, width = outline.shape
    corners = moved([(0, 0), (width, 0), (0, height), (width, height)], onto)
    left, top = np.clip(corners.min(axis=0) - 5, 0, len(canvas)).astype(int)
    right, bottom = np.clip(corners.max(axis=0) + 5, 0, len(canvas)).astype(int)
    if right <= left or bottom <= top:
        return
    # OpenCV counts from the middle of a pixel, and Pillow from its corner.
    onto = shift(-left - 0.5, -top - 0.5) @ onto @ shift(0.5, 0.5)
    size, area = (right - left, bottom - top), np.s_[top:bottom, left:right]
    cover = cv2.warpPerspective(outline, onto, size)
    face = cv2.warpPerspective(face, onto, size, borderMode=cv2.BORDER_REPLICATE)
    shade = cv2.merge([1 - edge_shadow * cv2.blur(cover, (4, 4))] * 3)
    under = cv2.multiply(canvas[area], shade, dtype=cv2.CV_8U)
    canvas[area] = cv2.blendLinear(face, under, cover, 1 - cover)
    layers[area][cover > 0.5] = layer


def _add_fingers(canvas: np.ndarray, layers: np.ndarray, deck: Deck, chance: Chance) -> None:
    for _ in range(chance.choice([0, 0, 0, 1, 3])):
        middle = chance.uniform(0, SIZE), chance.uniform(0, SIZE)
        finger = middle, (deck.width * 0.25, deck.height * 0.6), chance.uniform(0, 180)
        tone = chance.uniform(0.4, 1.1)
        cv2.ellipse(canvas, finger, [tone * c for c in (220, 165, 135)], -1, cv2.LINE_AA)
        cv2.ellipse(layers, finger, 0, -1)


def _index(card: Card, corner: Corner, onto: Matrix, layer: int, layers: np.ndarray) -> Index:
    def showing(box: Box) -> float:
        steps = (-0.42, -0.25, -0.08, 0.08, 0.25, 0.42)
        points = [(box.x + x * box.width, box.y + y * box.height) for x in steps for y in steps]
        spots = np.floor(moved(points, onto)).astype(int)
        x, y = spots[((spots >= 0) & (spots < SIZE)).all(axis=1)].T
        return np.count_nonzero(layers[y, x] == layer) / len(points)

    sign, rank, suit, on_right = corner
    ends = [(rank.x, rank.y - rank.height / 2), (rank.x, suit.y + suit.height / 2)]
    top, bottom = moved(ends, onto)
    (x, y), (across, down) = ((top + bottom) / 2).tolist(), (bottom - top).tolist()
    pose = Pose(x, y, math.hypot(across, down), math.atan2(-across, down))
    half = (ends[1][1] - ends[0][1]) / 2
    breadth = math.dist(*moved([(rank.x - half, rank.y), (rank.x + half, rank.y)], onto))
    most = 1 if min(pose.length, breadth) >= LEGIBLE_LENGTH else HIDDEN
    return Index(sign, card.suit, pose, on_right, float(min(showing(rank), showing(suit), most)))


def _inky_places(canvas: np.ndarray, length: float, chance: Chance) -> list[Pose]:
    grey = cv2.cvtColor(canvas, cv2.COLOR_RGB2GRAY)[::4, ::4].astype(np.float32)
    ink = np.maximum(cv2.blur(grey, (9, 9)) - grey, 1.5).astype(np.float64).ravel()
    places = chance.arrays.choice(ink.size, 24, p=ink / ink.sum()).tolist()
    return [
        Pose(
            place % len(grey) * 4,
            place // len(grey) * 4,
            chance.ratio(20, length * 2.2),
            chance.uniform(0, math.tau),
        )
        for place in places
    ]
