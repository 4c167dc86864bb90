"""Where an index lies in a picture. An index is the rank and the small suit in a card's corner."""

import math
from typing import NamedTuple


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

    def overlaps(self, other: "Pose") -> bool:
        """Narrow, since the indices of a tight fan are a third of their length apart."""
        return math.dist(self[:2], other[:2]) < max(self.length, other.length) and any(
            abs(right) < 0.25 and abs(down) < 0.55
            for right, down, _, _ in (self.way_to(other), other.way_to(self))
        )
