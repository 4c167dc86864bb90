"""Tells a card's paper from whatever else is in the picture, by its colour."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Colours = NDArray[np.float64]

# Ink is darker than paper, so the paper is among a card's lighter pixels.
_LIGHTER = 0.8
_MOST_SHADE = 0.1


def colours_at(pixels: Iterable[Sequence[int]], picture: Image.Image) -> Colours:
    return np.array([picture.getpixel((x, y)) for x, y in pixels], float)


def is_paper(colours: Colours, on_the_card: Colours) -> NDArray[np.bool_]:
    """For one colour, or for each of several."""
    paper = np.quantile(on_the_card, _LIGHTER, axis=0)
    return np.asarray(abs(colours - paper).max(axis=-1) <= _MOST_SHADE * paper.max())
