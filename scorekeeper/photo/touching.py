"""Whether two cards touch. Their outlines say so, unless it is too near to call without a look."""

import numpy as np

from scorekeeper.photo.networks import Pixels
from scorekeeper.photo.outlines import Outline
from scorekeeper.photo.paper import are_inside, colours_at, is_paper
from scorekeeper.photo.perspective import Plane, Points

# All in card widths. Between these two gaps, the outlines could be wrong either way.
_OVERLAPPING, _APART = -0.1, 0.06
# The look is along short lines across the gap, on which a card's edge is only a thin shadow.
# Each starts well inside one card, to learn its paper's colour: a bare table can be as even.
_ON_THE_CARD, _ACROSS = np.linspace(-0.3, -0.09, 15), np.linspace(-0.08, 0.08, 33)
_LINE = np.concatenate([_ON_THE_CARD, _ACROSS])
_EDGE = 0.018
_MOST_TINT = 0.2
_BY_CHANCE = 0.1
_ALONG_A_SIDE = np.linspace(-0.95, 0.95, 20)


def touch(one: Outline, other: Outline, plane: Plane, picture: Pixels) -> bool:
    gap = one.gap(other) / (2 * one.half.real)
    if not _OVERLAPPING < gap < _APART:
        return gap < 0
    lines = plane.pixels(np.concatenate([_lines(one, other), _lines(other, one)]))
    return sum(_is_all_paper(line, picture) for line in lines) > _BY_CHANCE * len(lines)


def _lines(one: Outline, other: Outline) -> Points:
    """Across the edge of one card, where it comes nearest to the other."""
    width, height = one.half.real, one.half.imag
    edge = [
        (one.centre + side * one.right * spot, side * one.right * outward)
        for side in (1, -1)
        for step in _ALONG_A_SIDE.tolist()
        for spot, outward in (
            (complex(width, step * height), 1),
            (complex(step * width, height), 1j),
        )
    ]
    near = [
        (spot - outward * depth / 2) + outward * _LINE * 2 * width
        for spot, outward in edge
        if (depth := other.depth(spot)) > -_APART * 2 * width
    ]
    return np.array(near, complex).reshape(-1, len(_LINE))


def _is_all_paper(line: Points, picture: Pixels) -> bool:
    if not are_inside(line, picture).all():
        return False
    inside, across = np.split(colours_at(line, picture), [len(_ON_THE_CARD)])
    middling = np.median(across, axis=0)
    if not is_paper(middling, inside):
        return False
    tinted = abs(across - middling).max(axis=1) > _MOST_TINT * middling.max()
    return bool(tinted.mean() * np.ptp(_ACROSS) < _EDGE)
