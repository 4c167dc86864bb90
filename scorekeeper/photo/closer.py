"""A second, closer look at the parts of a picture in which the cards are small."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from scorekeeper.photo.faces import Faces, find_faces
from scorekeeper.photo.indices import CERTAIN, Place, find_places
from scorekeeper.photo.networks import USUAL_LENGTH, Pixels, Run
from scorekeeper.photo.pose import Pose
from scorekeeper.photo.pyramid import Pyramid

Box = tuple[int, int, int, int]  # left, top, right, bottom

# Index lengths, in pixels. The finder begins to miss those under the first, and the reader to
# mistake those under the second. Under the third, no enlargement can be trusted to find them all.
_SMALL, _LEGIBLE, _TOO_SMALL = 23, 19, 11
_LEAST_ZOOM, _MOST_ZOOM = 1.4, 2.6
_LIKELY = 0.5
_CARD_WIDTH = 3.3  # in index lengths
_BAND, _STEP, _MARGIN = 256, 32, 24


class Picture(NamedTuple):
    """A decoded photo, upright."""

    pixels: Pixels  # at the size that is read first
    # A part of that at another width and height, made from all the pixels that the photo has.
    enlarged: Callable[[Box, tuple[int, int]], Pixels]
    # How many of those there are along each one of `pixels`.
    detail: float


async def look_closer(
    run: Run, picture: Picture, pyramid: Pyramid, seen: list[Place]
) -> list[Place]:
    """What was `seen` at first, with whatever an enlargement adds or mends."""
    likely = [place.pose for place in seen if place.belief > _LIKELY]
    smallest = _smallest(likely) if likely else 0
    if smallest >= _SMALL:
        return seen
    zoom = min(max(USUAL_LENGTH * 0.9 / max(smallest, 1), _LEAST_ZOOM), _MOST_ZOOM)
    faces = await find_faces(run, pyramid, _CARD_WIDTH * min(smallest or _TOO_SMALL, _LEGIBLE))
    known = [it.pose for it in seen if it.belief >= CERTAIN and it.pose.length >= _LEGIBLE]
    closer: list[Place] = []
    for box in _boxes(faces, likely, picture.pixels):
        closer += await _read_box(run, picture, box, zoom, known)
    mended = [place.pose for place in closer if place.belief > _LIKELY]
    return closer + [
        it for it in seen if it.pose in known or not any(map(it.pose.overlaps, mended))
    ]


def is_too_small(poses: list[Pose], picture: Picture) -> bool:
    return bool(poses) and _smallest(poses) * min(picture.detail, _MOST_ZOOM / 2) < _TOO_SMALL


def _smallest(poses: list[Pose]) -> float:
    """The length of the farthest cards' indices, whatever a few mistakes among them measure."""
    return float(np.quantile([pose.length for pose in poses], 0.15, method="higher"))


def _boxes(faces: Faces, indices: list[Pose], picture: Pixels) -> list[Box]:
    """Between them they hold every card, and little bare table."""
    height, width, _ = picture.shape
    spots = np.array([*faces.spots(), *(complex(*pose[:2]) for pose in indices)], complex)
    boxes = []
    for top in range(0, height, _BAND):
        band = spots[(top - _STEP <= spots.imag) & (spots.imag < top + _BAND + _STEP)]
        band = band[np.argsort(band.real)]
        for part in np.split(band, np.flatnonzero(np.diff(band.real) > 3 * _STEP) + 1):
            if len(part) > 1:
                left, right = part.real.min() - _STEP / 2, part.real.max() + _STEP / 2
                upper, lower = part.imag.min() - _STEP / 2, part.imag.max() + _STEP / 2
                box = (
                    max(left, 0),
                    max(upper, top),
                    min(right, width),
                    min(lower, top + _BAND, height),
                )
                boxes.append((int(box[0]), int(box[1]), int(box[2]), int(box[3])))
    return [box for box in boxes if box[0] < box[2] and box[1] < box[3]]


async def _read_box(
    run: Run, picture: Picture, box: Box, zoom: float, known: list[Pose]
) -> list[Place]:
    height, width, _ = picture.pixels.shape
    left, top = max(box[0] - _MARGIN, 0), max(box[1] - _MARGIN, 0)
    right, bottom = min(box[2] + _MARGIN, width), min(box[3] + _MARGIN, height)
    size = round((right - left) * zoom), round((bottom - top) * zoom)
    part = Pyramid(picture.enlarged((left, top, right, bottom), size))
    within = [Pose((x - left) * zoom, (y - top) * zoom, n * zoom, turn) for x, y, n, turn in known]
    places = []
    for place in await find_places(run, part, 1, within):
        x, y, length, turn = place.pose
        pose = Pose(x / zoom + left, y / zoom + top, length / zoom, turn)
        # A little over, or an index on the line between two boxes could fall to neither.
        if box[0] - 3 < pose.x < box[2] + 3 and box[1] - 3 < pose.y < box[3] + 3:
            places.append(place._replace(pose=pose))
    return places
