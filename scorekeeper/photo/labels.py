"""Where to write each card's name on its photo."""

import math
from typing import NamedTuple

from scorekeeper.photo.pose import Pose

# Labels are placed on a picture whose longer side is this long.
SIDE = 1000
TAG_WIDTH, TAG_HEIGHT = 92, 50
_TRIES = 8

Point = tuple[int, int]


class Label(NamedTuple):
    centre: Point
    radius: int
    tag: Point

    @property
    def rim(self) -> Point:
        """Where the line from the tag meets the ring round the index."""
        (x, y), (tag_x, tag_y) = self.centre, self.tag
        angle = math.atan2(tag_y - y, tag_x - x)
        return round(x + self.radius * math.cos(angle)), round(y + self.radius * math.sin(angle))


class Labels(NamedTuple):
    size: Point
    labels: list[Label]


def place_labels(indices: list[Pose], size: Point) -> Labels:
    """Each tag goes above or below its index, as near as other tags and indices allow."""
    scale = SIDE / max(size)
    width, height = round(size[0] * scale), round(size[1] * scale)
    centres = [(round(each.x * scale), round(each.y * scale)) for each in indices]
    labels: list[Label] = []
    for index, centre in zip(indices, centres, strict=True):
        x, y, length = (value * scale for value in index[:3])
        up_x, up_y = math.sin(index.turn), -math.cos(index.turn)
        steps = [side * step for step in range(1, _TRIES) for side in (1, -1)]
        reaches = [math.copysign(length / 2, step) + step * TAG_HEIGHT for step in steps]
        spots = [
            (
                _within(x + up_x * reach, TAG_WIDTH, width),
                _within(y + up_y * reach, TAG_HEIGHT, height),
            )
            for reach in reaches
        ]
        taken = [*centres, *(label.tag for label in labels)]
        free = (spot for spot in spots if not any(_collide(spot, other) for other in taken))
        labels.append(Label(centre, round(length * 0.6), next(free, spots[0])))
    return Labels((width, height), labels)


def _within(middle: float, breadth: int, room: int) -> int:
    return round(min(max(middle, breadth / 2), room - breadth / 2))


def _collide(one: Point, other: Point) -> bool:
    return abs(one[0] - other[0]) < TAG_WIDTH and abs(one[1] - other[1]) < TAG_HEIGHT
