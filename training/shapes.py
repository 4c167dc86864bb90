"""Varies letters and suits, since no two makes of deck draw them alike."""

import math

import cv2
import numpy as np
from PIL import Image, ImageDraw

from training.chance import Chance


def bent(shape: Image.Image, chance: Chance, amount: float) -> Image.Image:
    """With its waist moved, and its rows widened or narrowed about the middle."""
    width, height = shape.size
    padded = np.pad(np.asarray(shape), ((0, 0), (width // 3, width // 3)))
    rows = np.linspace(0, 1, height, dtype=np.float32)[:, None]
    middle = (padded.shape[1] - 1) / 2
    columns = np.arange(padded.shape[1], dtype=np.float32)[None] - middle
    spread = 1 + sum(chance.uniform(-amount, amount) * np.cos(n * np.pi * rows) for n in (1, 2))
    lifted = rows + chance.uniform(-amount, amount) * 0.7 * np.sin(np.pi * rows)
    across, down = np.broadcast_arrays(columns * spread + middle, lifted * (height - 1))
    moved = cv2.remap(padded, across.astype("f4"), down.astype("f4"), cv2.INTER_LINEAR)
    return trimmed(Image.fromarray(moved))


def thickened(shape: Image.Image, across: int, down: int) -> Image.Image:
    padded = np.pad(np.asarray(shape), max(across, down))
    pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (across, down))
    return trimmed(Image.fromarray(cv2.dilate(padded, pen)))


def trimmed(shape: Image.Image) -> Image.Image:
    return shape.crop(shape.getbbox())


def barred_ten(zero: Image.Image, chance: Chance) -> Image.Image:
    """Many decks write the 1 as a bare stroke, beside a narrow 0."""
    stroke = int((np.asarray(zero)[zero.height // 2] > 127).sum() / 2 * chance.uniform(0.8, 1.2))
    gap = chance.randint(6, 18)
    ten = Image.new("L", (stroke + gap + zero.width, zero.height))
    ten.paste(255, (0, 0, stroke, zero.height))
    ten.paste(zero, (stroke + gap, 0))
    return ten


def barred_queen(ring: Image.Image, chance: Chance) -> Image.Image:
    """An O with a stroke through its foot, level or slanting, where a font's Q has a tail."""
    width, height = ring.size
    queen = Image.new("L", (width * 2, height * 2))
    queen.paste(ring, (width // 2, 0))
    x, y = width * chance.uniform(1, 1.2), height * chance.uniform(0.6, 0.9)
    slant = chance.choice([chance.uniform(-0.1, 0.4), chance.uniform(0.4, 1.5)])
    reach = width * chance.uniform(0.4, 0.7)
    across, down = reach * math.cos(slant), reach * math.sin(slant) * 0.8
    stroke = round(height * chance.uniform(0.08, 0.17))
    ImageDraw.Draw(queen).line((x - across, y - down, x + across, y + down), 255, stroke)
    return trimmed(queen)


def star(chance: Chance) -> Image.Image:
    shape = Image.new("L", (100, 100))
    points = chance.choice([5, 5, 5, 5, 4, 6, 8])
    radii = [48, 48 * chance.uniform(0.36, 0.52)] * points
    angles = np.linspace(0, math.tau, len(radii), endpoint=False)
    ends = [
        (50 + r * math.sin(a), 50 - r * math.cos(a)) for r, a in zip(radii, angles, strict=True)
    ]
    ImageDraw.Draw(shape).polygon(ends, chance.choice([255, 255, 0]), 255, 6)
    return trimmed(shape)


def ringed(shape: Image.Image, chance: Chance) -> Image.Image:
    """In a ring, or cut out of a disc."""
    badge, ink = Image.new("L", (100, 100)), chance.choice([0, 255])
    ImageDraw.Draw(badge).circle((50, 50), 49, 255 - ink, 255, chance.randint(3, 9))
    side = chance.randint(60, 88)
    badge.paste(ink, (50 - side // 2, 48 - side // 2), shape.resize((side, side)))
    return badge


def monogram(letters: list[Image.Image], chance: Chance) -> Image.Image:
    """Letters printed over one another."""
    shape = Image.new("L", (120, 120))
    for letter in letters:
        size = chance.randint(50, 100), chance.randint(60, 110)
        left, top = (60 - side // 2 + chance.randint(-9, 9) for side in size)
        shape.paste(255, (left, top), letter.resize(size))
    return trimmed(shape)


def filled(shape: Image.Image) -> Image.Image:
    """All that its outer lines enclose."""
    pixels = np.array(shape)
    edges, _ = cv2.findContours(pixels // 128, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return Image.fromarray(cv2.drawContours(pixels, edges, -1, 255, cv2.FILLED))


def drawn_suit(suit: str, chance: Chance) -> Image.Image:
    """From circles and curves, in proportions of its own."""
    shape = Image.new("L", (200, 200))
    pen = ImageDraw.Draw(shape)

    def mirrored(half_widths: np.ndarray, top: float, bottom: float) -> None:
        rows = np.linspace(top, bottom, len(half_widths))
        right = [(100 + half, row) for half, row in zip(half_widths, rows, strict=True)]
        pen.polygon(right + [(200 - x, y) for x, y in reversed(right)], 255)

    steps = np.linspace(0, 1, 41)
    if suit == "D":
        mirrored(90 * (1 - abs(2 * steps - 1)) ** chance.uniform(0.9, 1.45), 0, 199)
    elif suit == "C":
        radius = chance.uniform(38, 48)
        waist = chance.uniform(105, 125)
        for x, y in ((100, radius), (radius + 4, waist), (196 - radius, waist)):
            pen.circle((x, y), radius, 255)
        pen.circle((100, waist - 15), chance.uniform(14, 30), 255)
        pen.line([(100, radius), (100, waist)], 255, chance.randint(10, 30))
        pen.line([(radius, waist - 5), (200 - radius, waist - 5)], 255, chance.randint(10, 30))
    else:
        radius = chance.uniform(42, 50)
        waist = chance.uniform(112, 128) if suit == "S" else 199 - radius
        pointed = steps ** chance.uniform(1, 1.6)
        mirrored(95 * np.sin(pointed * np.pi / 2) ** chance.uniform(1, 1.3), 0, waist)
        for x in (5 + radius, 195 - radius):
            pen.circle((x, waist), radius, 255)
    if suit in "SC":
        flare = chance.uniform(18, 45) * steps ** chance.uniform(1.2, 3.5)
        mirrored(chance.uniform(3, 8) + flare, 115, 199)
    return trimmed(shape.rotate(180) if suit == "H" else shape).reduce(2)
