"""The size at which a photo is read, whichever library decodes it."""

import math

from scorekeeper.photo import UnusablePhotoError

_MOST_ENLARGEMENT = 2.5
_MOST_OBLONG = 10


def size_for(pixels: int, width: int, height: int) -> tuple[tuple[int, int], float]:
    """The size with about so many pixels, and how many times wider the photo is than that many."""
    if max(width, height) > _MOST_OBLONG * min(width, height):
        raise UnusablePhotoError("That picture is too long and thin to be a photo of cards.")
    detail = math.sqrt(width * height / pixels)
    scale = min(1 / detail, _MOST_ENLARGEMENT)
    return (round(width * scale), round(height * scale)), detail
