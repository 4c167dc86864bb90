"""Draws a photo of one player's cards, or of a whole table. Nothing is trained on these."""

import math
from collections.abc import Callable

import cv2
import numpy as np
from PIL import Image

from scorekeeper.photo.signs import ENGLISH, FOREIGN
from training.artwork import Artwork
from training.camera import photograph
from training.chance import Chance
from training.decks import Deck
from training.layouts import Laid, corners
from training.scenes import OVERSIZE, Matrix, lay, moved, outline_of, rotation, shift
from training.surfaces import surface

# Squares of the size that the reader first works at, and of about what a phone sends.
ONE_PLAYER, WHOLE_TABLE = 1224, 2200
_PLANNING_LENGTH = 100


def draw(lay_out: Callable[[Deck], Laid], art: Artwork, chance: Chance, size: int) -> bytes:
    """A JPEG of a new make of deck on a new surface. One deck in five is foreign."""
    make, letters = str(chance.random()), chance.choice(FOREIGN) if chance.happens(0.2) else ENGLISH
    plan = Deck(art, Chance(make), _PLANNING_LENGTH, letters)
    laid = lay_out(plan)
    places = [place for _, place in laid]
    view, scale = _framing(
        np.vstack([corners(place, plan) for place in places]), plan, chance, size
    )
    # The same make again, now that it is known how large it will appear.
    deck = Deck(art, Chance(make), _PLANNING_LENGTH * scale * OVERSIZE, letters)
    to_plan = np.diag([plan.width / deck.width, plan.height / deck.height, 1])
    canvas = np.array(surface(art, chance, ONE_PLAYER // 2).resize((size, size)))
    layers = np.zeros((size, size), np.uint8)
    outline, edge_shadow = outline_of(deck, chance), chance.uniform(0.05, 0.55)
    back = deck.back()
    for card, place in laid:
        printed = deck.face(card)[0] if card else back
        face = cv2.convertScaleAbs(np.asarray(printed), alpha=chance.uniform(0.93, 1.03))
        lay(canvas, layers, 1, face, outline, view @ place @ to_plan, edge_shadow)
    return photograph(Image.fromarray(canvas), _PLANNING_LENGTH * scale, chance)


def _framing(points: np.ndarray, deck: Deck, chance: Chance, size: int) -> tuple[Matrix, float]:
    """From the table to a picture that holds all the points, and its scale in the middle."""
    tilt = chance.uniform(0, math.radians(35))
    breadth = max(np.ptp(points, axis=0).max(), 2.5 * deck.height)
    lens = np.diag([1, math.cos(tilt), 1])
    lens[2, 1] = -math.sin(tilt) / (breadth * chance.uniform(1.1, 1.8))
    roll = chance.gauss(0, 0.2)
    view = rotation(roll) @ lens @ rotation(chance.gauss(0, 0.15)) @ shift(*-points.mean(axis=0))
    seen = moved(points.tolist(), view)
    scale = size * chance.uniform(0.78, 0.96) / max(np.ptp(seen, axis=0).max(), 2 * deck.height)
    middle = (seen.min(axis=0) + seen.max(axis=0)) / 2
    zoom = np.diag([scale, scale, 1])
    return shift(size / 2, size / 2) @ zoom @ shift(*-middle) @ view, float(scale)
