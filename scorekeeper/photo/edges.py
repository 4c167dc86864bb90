"""Whether a card runs off the picture, so that it may be a neighbour's or hide more cards."""

import numpy as np

from scorekeeper.photo.networks import Pixels
from scorekeeper.photo.outlines import Outline
from scorekeeper.photo.paper import are_inside, colours_at, is_paper
from scorekeeper.photo.perspective import Plane

# A card is whole if this much of it, about its middle, is in the picture. Outlines are not exact.
_CORE = 0.85
# In card widths: how far a card beneath may stick out, with its index beyond the picture.
_STEP = 0.35
# Round a square of side 2, about 0.
_RING = np.concatenate([turn * (1 + 1j * np.linspace(-1, 1, 12)) for turn in (1, 1j, -1, -1j)])
_ENOUGH_PAPER = 5


def is_cut_off(outline: Outline, plane: Plane, picture: Pixels) -> bool:
    """Paper that runs off the picture right beside the card counts too."""
    core = plane.pixels(outline.points(_CORE * _RING))
    if not are_inside(core, picture).all():
        return True
    wider = outline._replace(half=outline.half + (1 + 1j) * _STEP * 2 * outline.half.real)
    around = plane.pixels(wider.points(_RING))
    on_edge = colours_at(around[~are_inside(around, picture)], picture)
    return bool(is_paper(on_edge, colours_at(core, picture)).sum() >= _ENOUGH_PAPER)
