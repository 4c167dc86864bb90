"""Tells a card's paper from whatever else is in the picture, by its colour."""

import numpy as np
from numpy.typing import NDArray

from scorekeeper.photo.networks import Pixels
from scorekeeper.photo.perspective import Points

Colours = NDArray[np.float64]

# Ink is darker than paper, so the paper is among a card's lighter pixels.
_LIGHTER = 0.8
_MOST_SHADE = 0.1


def are_inside(spots: Points, picture: Pixels) -> NDArray[np.bool_]:
    height, width, _ = picture.shape
    x, y = spots.real, spots.imag
    return np.asarray((x >= 0) & (x < width) & (y >= 0) & (y < height))


def colours_at(spots: Points, picture: Pixels) -> Colours:
    """For a spot outside the picture, the nearest on its edge."""
    height, width, _ = picture.shape
    rows, columns = spots.imag.clip(0, height - 1), spots.real.clip(0, width - 1)
    return np.asarray(picture[rows.astype(int), columns.astype(int)], float)


def is_paper(colours: Colours, on_the_card: Colours) -> NDArray[np.bool_]:
    """For one colour, or for each of several."""
    paper = np.quantile(on_the_card, _LIGHTER, axis=0)
    return np.asarray(abs(colours - paper).max(axis=-1) <= _MOST_SHADE * paper.max())
