"""What cards lie on and among: wood, cloth, patterns, writing and clutter."""

import string

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scorekeeper.photo.networks import Floats
from training.artwork import Artwork
from training.chance import Chance
from training.decks import Box, stamp


def surface(art: Artwork, chance: Chance, size: int) -> Image.Image:
    wide = round(size * 1.42)  # Room to turn it.
    ground = Image.fromarray(_material(chance, wide).clip(0, 255).astype(np.uint8))
    for decorate, likelihood in ((_pattern, 0.3), (_clutter, 0.5), (_writing, 0.35), (_paper, 0.3)):
        if chance.happens(likelihood):
            decorate(ground, art, chance)
    turn = cv2.getRotationMatrix2D((wide / 2, wide / 2), chance.uniform(0, 360), 1)
    turn[:, 2] -= (wide - size) / 2
    return Image.fromarray(cv2.warpAffine(np.asarray(ground), turn, (size, size)))


def _material(chance: Chance, size: int) -> Floats:
    if chance.happens(0.2):
        return np.full((size, size, 3), chance.near((228, 226, 222), 8), np.float32)
    grain = chance.choice([1, 1, 8, 30])
    blobs = [round(chance.ratio(3, size / 1.5)) for _ in range(3)]
    mix = sum(chance.clouds(size, n, max(n // grain, 2)) * chance.ratio(0.1, 1) for n in blobs)
    if chance.happens(0.3):
        mix = np.sin(mix * chance.uniform(1, 6)) * chance.uniform(1, 8)
    base = chance.choice([chance.colour(), chance.colour(), chance.near((140, 95, 55), 22)])
    other = chance.colour() if chance.happens(0.4) else [c * chance.uniform(0.5, 0.7) for c in base]
    share = np.clip(mix * 0.4 + 0.5, 0, 1)
    return cv2.merge([a + (b - a) * share for a, b in zip(base, other, strict=True)])


def _pattern(ground: Image.Image, art: Artwork, chance: Chance) -> None:
    step, ink = round(chance.ratio(20, 140)), chance.colour()
    tile = Image.new("L", (step, step))
    if chance.happens(0.5):
        motifs = chance.choice([art.doodles, art.doodles, *art.suits.values()])
        side = round(step * chance.uniform(0.4, 1))
        tile.paste(chance.choice(motifs).resize((side, side)))
    else:
        for _ in range(chance.randint(1, 6)):
            ends = [chance.choice([0, step / 2, step]) for _ in range(4)]
            ImageDraw.Draw(tile).line(ends, 255, max(round(step * chance.ratio(0.02, 0.2)), 1))
    for x in range(0, ground.width, step):
        for y in range(0, ground.height, step):
            ground.paste(ink, (x, y), tile)


def _clutter(ground: Image.Image, art: Artwork, chance: Chance) -> None:
    pen = ImageDraw.Draw(ground)
    for _ in range(chance.randint(2, 25)):
        x, y = chance.uniform(0, ground.width), chance.uniform(0, ground.height)
        reach = chance.ratio(15, 300)
        points = [(chance.gauss(x, reach), chance.gauss(y, reach)) for _ in range(4)]
        match chance.randrange(4):
            case 0:
                pen.polygon(points, chance.colour())
            case 1:
                pen.line(points, chance.colour(), chance.randint(1, 12))
            case 2:
                pen.circle(
                    (x, y), reach / 2, chance.colour(), chance.colour(), chance.randint(0, 8)
                )
            case _:
                stamp(ground, chance.choice(art.doodles), Box(x, y, reach, reach), chance.colour())


def _paper(ground: Image.Image, art: Artwork, chance: Chance) -> None:
    """Plates, napkins and ruled pads, which are as white as a card."""
    pen = ImageDraw.Draw(ground)
    for _ in range(chance.randint(1, 3)):
        x, y, width, height = (ground.width * chance.uniform(0.1, 0.6) for _ in range(4))
        draw = chance.choice([pen.rectangle, pen.rectangle, pen.ellipse])
        draw((x, y, x + width, y + height), chance.near((232, 232, 228), 8))
        if draw == pen.rectangle and chance.happens(0.6):
            step = chance.randint(14, 40)
            font = ImageFont.truetype(chance.choice(art.text_fonts), step * 0.8)
            for row in range(round(y) + step, round(y + height), step):
                pen.line((x, row, x + width, row), (150, 170, 200))
                score = str(chance.randint(-50, 500))
                pen.text((x + width * chance.random() / 2, row), score, (40, 40, 70), font, "ls")


def _writing(ground: Image.Image, art: Artwork, chance: Chance) -> None:
    """A score pad, a newspaper or a keyboard: ranks that are not on cards."""
    height = round(chance.ratio(12, 55))
    font = ImageFont.truetype(chance.choice(art.text_fonts), height)
    signs = chance.choice(
        [string.digits + "   -+", string.ascii_uppercase + " ", string.printable[:95]]
    )
    lines = [
        "".join(chance.choices(signs, k=chance.randint(2, 16))) for _ in range(chance.randint(1, 8))
    ]
    place = chance.uniform(0.15, 0.6) * ground.width, chance.uniform(0.15, 0.6) * ground.height
    pen, text = ImageDraw.Draw(ground), "\n".join(lines)
    if chance.happens(0.7):
        pen.rectangle(
            pen.textbbox(place, text, font, stroke_width=20), chance.near((235, 235, 230), 8)
        )
    pen.text(place, text, chance.choice([(25, 25, 25), (190, 30, 35), chance.colour()]), font)
