"""Where to write each card's name on its photo."""

import math
from typing import NamedTuple

from scorekeeper.photo.cards import Sighting

# Marks are placed on a picture whose longer side is this long.
SIDE = 1000
TAG_WIDTH, TAG_HEIGHT = 92, 50
_TRIES = 8

Point = tuple[int, int]


class Mark(NamedTuple):
    sighting: Sighting
    centre: Point
    radius: int
    tag: Point

    @property
    def rim(self) -> Point:
        """Where the line from the tag meets the ring round the index."""
        (x, y), (tag_x, tag_y) = self.centre, self.tag
        angle = math.atan2(tag_y - y, tag_x - x)
        return round(x + self.radius * math.cos(angle)), round(y + self.radius * math.sin(angle))


class Marks(NamedTuple):
    size: Point
    marks: list[Mark]


def place_marks(sightings: list[Sighting], size: Point) -> Marks:
    """Each tag goes above its index, and further out if another tag is in the way."""
    scale = SIDE / max(size)
    width, height = round(size[0] * scale), round(size[1] * scale)
    marks: list[Mark] = []
    for sighting in sightings:
        x, y, length = (value * scale for value in sighting.pose[:3])
        up_x, up_y = math.sin(sighting.pose.turn), -math.cos(sighting.pose.turn)
        # Below the index comes last, for one at the picture's edge.
        steps = [*range(1, _TRIES), *range(-1, -_TRIES, -1)]
        reaches = [math.copysign(length / 2, step) + step * TAG_HEIGHT for step in steps]
        spots = [
            (
                _within(x + up_x * reach, TAG_WIDTH, width),
                _within(y + up_y * reach, TAG_HEIGHT, height),
            )
            for reach in reaches
        ]
        free = (spot for spot in spots if not any(_collide(spot, mark.tag) for mark in marks))
        marks.append(
            Mark(sighting, (round(x), round(y)), round(length * 0.6), next(free, spots[0]))
        )
    return Marks((width, height), marks)


def _within(middle: float, breadth: int, room: int) -> int:
    return round(min(max(middle, breadth / 2), room - breadth / 2))


def _collide(one: Point, other: Point) -> bool:
    return abs(one[0] - other[0]) < TAG_WIDTH and abs(one[1] - other[1]) < TAG_HEIGHT
