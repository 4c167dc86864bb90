"""Where cards lie in the picture, for the rules to sort them by: how near, and whether whole."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np
from PIL import Image

from scorekeeper.photo.cards import Sighting, sighting_of
from scorekeeper.photo.layout import Layout
from scorekeeper.photo.outlines import Outline
from scorekeeper.photo.paper import colours_at, is_paper
from scorekeeper.photo.plane import Plane
from scorekeeper.rummy.sorting import Group

# A card is whole if this much of it, about its middle, is in the picture. Outlines are not exact.
_CORE = 0.85
# In card widths: how far a card beneath may stick out, with its index beyond the picture.
_STEP = 0.35
# Round a square of side 2, about 0.
_RING = np.concatenate([turn * (1 + 1j * np.linspace(-1, 1, 12)) for turn in (1, 1j, -1, -1j)])
_ENOUGH_PAPER = 5


def sightings_in(layout: Layout, picture: Image.Image) -> list[Sighting]:
    """By the middles of the cards, since any corner may be the one that was read."""
    plane, cards, outlines = layout
    middles = np.array([each.centre for each in outlines], complex)
    downs = np.array([each.right * 1j * each.half.imag for each in outlines], complex)
    length = float(np.median(abs(plane.pixels(middles + downs) - plane.pixels(middles - downs))))
    return [
        sighting_of(corners, middle.imag / length, _is_cut_off(outline, plane, picture))
        for corners, outline, middle in zip(
            cards, outlines, plane.pixels(middles).tolist(), strict=True
        )
    ]


def _is_cut_off(outline: Outline, plane: Plane, picture: Image.Image) -> bool:
    """Whether the card runs off the picture, or paper does so right beside it."""

    def ring(half: complex) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
        """Its pixels that are inside, and for the others the nearest on the picture's edge."""
        ways = _RING.real * half.real + 1j * _RING.imag * half.imag
        spots = plane.pixels(outline.centre + ways * outline.right)
        wanted = np.stack([spots.real, spots.imag], axis=1).astype(int)
        nearest = wanted.clip(0, np.array(picture.size) - 1)
        is_inside = (wanted == nearest).all(axis=1)
        return nearest[is_inside].tolist(), nearest[~is_inside].tolist()

    on_card, outside = ring(_CORE * outline.half)
    _, on_edge = ring(outline.half + (1 + 1j) * _STEP * 2 * outline.half.real)
    if outside or not on_edge:
        return bool(outside)
    matches = is_paper(colours_at(on_edge, picture), colours_at(on_card, picture))
    return bool(matches.sum() >= _ENOUGH_PAPER)


def as_group(sightings: Sequence[Sighting]) -> Group:
    return Group(
        tuple(each.card for each in sightings),
        fmean(each.nearness for each in sightings),
        any(each.is_cut_off for each in sightings),
    )
