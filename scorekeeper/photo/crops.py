"""What the networks see and say. Training imports this too, so that both cut pictures alike.

An index is the rank and the small suit under it, in a card's corner.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]

# The finder answers once for every CELL pixels, about indices near this length.
CELL = 4
USUAL_LENGTH = 28

CROP_WIDTH, CROP_HEIGHT = 40, 56
CROP_LENGTH = 38

# The reader's ranks: a joker, then ace to king as the cards number them, then no index at all.
JOKER_RANK, NO_INDEX = 0, 14


class Pose(NamedTuple):
    """An index's centre, its length from top to bottom, and its clockwise turn from upright."""

    x: float
    y: float
    length: float
    turn: float

    def moved(self, right: float, down: float, growth: float, turn: float) -> "Pose":
        """By steps in its own lengths and directions. `growth` is a logarithm."""
        cos, sin = math.cos(self.turn) * self.length, math.sin(self.turn) * self.length
        x, y = self.x + right * cos - down * sin, self.y + right * sin + down * cos
        return Pose(x, y, self.length * math.exp(growth), self.turn + turn)

    def way_to(self, other: "Pose") -> tuple[float, float, float, float]:
        """The arguments with which `moved` gives the other pose."""
        cos, sin = math.cos(self.turn) / self.length, math.sin(self.turn) / self.length
        x, y = other.x - self.x, other.y - self.y
        turn = math.remainder(other.turn - self.turn, math.tau)
        return x * cos + y * sin, y * cos - x * sin, math.log(other.length / self.length), turn


class Pyramid:
    """A picture and its halvings, so that an index of any size is seen near one size."""

    def __init__(self, picture: Image.Image) -> None:
        self.levels = [picture]
        while min(self.levels[-1].size) >= 4 * USUAL_LENGTH:
            self.levels.append(self.levels[-1].reduce(2))

    def crop(self, pose: Pose) -> Pixels:
        """The index, upright and CROP_LENGTH long."""
        halvings = round(math.log2(pose.length / CROP_LENGTH))
        halvings = min(max(halvings, 0), len(self.levels) - 1)
        x, y, length = (value / 2**halvings for value in pose[:3])
        cos, sin = (side(pose.turn) * length / CROP_LENGTH for side in (math.cos, math.sin))
        left = x - (cos * CROP_WIDTH - sin * CROP_HEIGHT) / 2
        top = y - (sin * CROP_WIDTH + cos * CROP_HEIGHT) / 2
        upright = self.levels[halvings].transform(
            (CROP_WIDTH, CROP_HEIGHT),
            Image.Transform.AFFINE,
            (cos, -sin, left, sin, cos, top),
            Image.Resampling.BILINEAR,
        )
        return np.asarray(upright)


def peaks(answer: Floats, least: float, scale: float = 1) -> list[tuple[float, Pose]]:
    """Where the finder's answer has an index at least that likely, and how likely."""
    likelihood = answer[0]
    around = np.pad(likelihood, 1)
    rows, columns = likelihood.shape
    shifts = [around[y : y + rows, x : x + columns] for y in range(3) for x in range(3)]
    found = []
    for row, column in np.argwhere((likelihood >= least) & (likelihood == np.max(shifts, axis=0))):
        chance, right, down, growth, cos, sin = answer[:, row, column].tolist()
        x, y = (int(column) + 0.5 + right) * CELL, (int(row) + 0.5 + down) * CELL
        length = USUAL_LENGTH * math.exp(min(max(growth, -1), 1))
        found.append((chance, Pose(x * scale, y * scale, length * scale, math.atan2(sin, cos))))
    return found
