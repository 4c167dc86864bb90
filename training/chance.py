"""The one source of randomness, so that a seed repeats a run."""

import math
import random

import cv2
import numpy as np

from scorekeeper.photo.networks import Floats

Colour = tuple[int, int, int]


class Chance(random.Random):
    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(self.getrandbits(64))

    def happens(self, likelihood: float) -> bool:
        return self.random() < likelihood

    def ratio(self, low: float, high: float) -> float:
        """As likely to be halved as doubled."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def near(self, colour: Colour, spread: float) -> Colour:
        red, green, blue = (min(max(round(self.gauss(c, spread)), 0), 255) for c in colour)
        return red, green, blue

    def colour(self) -> Colour:
        grey = self.randint(10, 245)
        return self.near((grey, grey, grey), self.choice((6, 25, 50, 90)))

    def clouds(self, size: int, across: int, down: int = 0) -> Floats:
        """A square of smooth noise, with about that many blobs each way."""
        coarse = self.arrays.standard_normal((down or across, across), dtype=np.float32)
        return cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC)
