"""A picture and its halvings, so that an index of any size can be seen near one size."""

import math

import numpy as np

from scorekeeper.photo.networks import CROP_HEIGHT, CROP_LENGTH, CROP_WIDTH, USUAL_LENGTH, Pixels
from scorekeeper.photo.pose import Pose

# The middle of each pixel of a crop, from the crop's own.
_DOWN, _ACROSS = np.indices((CROP_HEIGHT, CROP_WIDTH), np.float32).reshape(2, -1, 1) + 0.5
_DOWN, _ACROSS = _DOWN - CROP_HEIGHT / 2, _ACROSS - CROP_WIDTH / 2


class Pyramid:
    def __init__(self, picture: Pixels) -> None:
        self.levels = [np.ascontiguousarray(picture)]
        while min(self.levels[-1].shape[:2]) >= 4 * USUAL_LENGTH:
            self.levels.append(_halved(self.levels[-1]))

    def level_for(self, shrinking: float) -> int:
        """The one that is nearest to being that many times smaller."""
        return min(max(round(math.log2(shrinking)), 0), len(self.levels) - 1)

    def crop(self, pose: Pose) -> Pixels:
        """The index, upright and CROP_LENGTH long. Beyond the picture it is black."""
        level = self.level_for(pose.length / CROP_LENGTH)
        x, y, length = (value / 2**level for value in pose[:3])
        cos, sin = (side(pose.turn) * length / CROP_LENGTH for side in (math.cos, math.sin))
        across, down = x + cos * _ACROSS - sin * _DOWN, y + sin * _ACROSS + cos * _DOWN
        return _sampled(self.levels[level], across, down).reshape(CROP_HEIGHT, CROP_WIDTH, 3)


def _halved(picture: Pixels) -> Pixels:
    height, width = (side // 2 * 2 for side in picture.shape[:2])
    rows = np.add(picture[:height:2, :width], picture[1:height:2, :width], dtype=np.uint16)
    halved = np.empty((height // 2, width // 2, 3), np.uint8)
    for colour in range(3):  # NumPy is slow where its innermost loop is only three long.
        halved[..., colour] = (rows[:, ::2, colour] + rows[:, 1::2, colour] + 2) >> 2
    return halved


def _sampled(picture: Pixels, x: np.ndarray, y: np.ndarray) -> Pixels:
    """The colour at each point, blended from the four pixels round it."""
    height, width, _ = picture.shape
    is_inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    right, left = np.modf(np.clip(x - 0.5, 0, width - 1.001))
    down, top = np.modf(np.clip(y - 0.5, 0, height - 1.001))
    first = (top.astype(np.intp) * width + left.astype(np.intp))[:, 0]
    around = first + np.array([[0], [1], [width], [width + 1]])
    a, b, c, d = picture.reshape(-1, 3).take(around, axis=0, mode="clip").astype(np.float32)
    upper, lower = a + (b - a) * right, c + (d - c) * right
    return np.asarray((upper + (lower - upper) * down) * is_inside, np.uint8)
