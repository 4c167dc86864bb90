"""The table as seen from straight above, and the size of a card on it.

Both follow from the indices: on the table all are of one length, and those of one card lie at
the corners of one rectangle. Points are complex numbers, so a product turns and scales them.
"""

import cmath
import math
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scorekeeper.photo.corners import Corners
from scorekeeper.photo.indices import Index
from scorekeeper.photo.pose import Pose

Points = NDArray[np.complex128]
Numbers = NDArray[np.float64]

# What is assumed where the indices say little, and how loosely.
_USUAL_HEIGHT, _HEIGHT_SPREAD = 3.7, 0.4
_USUAL_SHAPE, _SHAPE_SPREAD = 0.76, 0.1
_STRETCH_SPREAD, _SLOPE_SPREAD = 0.1, 0.4
# The reader's error in a length, as a share of it, and in a direction, in radians.
_NOISE = 0.04
_DISTANCE_WEIGHT = 1.5
# The word JOKER is only roughly as large as the deck's other indices.
_JOKER_WEIGHT = 0.25
_LIMITS = np.array([0.6, 0.6, 2.5, 2.5, 1, 1.5, 0.6])
_STEPS, _NUDGE = 8, 1e-5


class Plane(NamedTuple):
    middle: complex
    reach: float
    stretch: complex
    slope: complex
    # An index's length, and the distances between a card's indices across it and down it.
    length: float
    width: float
    height: float
    four_corners: bool

    @property
    def half(self) -> complex:
        """From an upright card's middle to its lower right corner, with most decks' margins."""
        return complex(
            0.545 * self.width + 0.2 * self.length, 0.555 * self.height + self.length / 2
        )

    def flatten(self, pixels: Points) -> Points:
        seen = (pixels - self.middle) / self.reach
        depth = np.maximum(1 + (seen * self.slope.conjugate()).real, 0.1)
        return (seen + self.stretch * seen.conj()) / depth

    def pixels(self, points: Points) -> Points:
        """The reverse of `flatten`."""
        even = (points - self.stretch * points.conj()) / (1 - abs(self.stretch) ** 2)
        depth = np.maximum(1 - (even * self.slope.conjugate()).real, 0.1)
        return even / depth * self.reach + self.middle

    def spots(self, ends: Points) -> tuple[Points, Points]:
        """The middle of each index, and the way from its top to its bottom."""
        top, bottom = self.flatten(ends).T
        return (top + bottom) / 2, bottom - top


def ends_of(poses: list[Pose]) -> Points:
    halves = [(complex(x, y), 0.5j * cmath.rect(length, turn)) for x, y, length, turn in poses]
    return np.array([(middle - half, middle + half) for middle, half in halves])


def fit_plane(cards: list[Corners]) -> Plane:
    """By least squares, in which a misread index soon loses its weight."""
    indices = [index for corners in cards for index in corners]
    four_corners = _has_four_corners(cards)
    ends = ends_of([index.pose for index in indices])
    weights = np.array([_JOKER_WEIGHT if index.card.is_joker else 1 for index in indices])
    pairs = [
        (indices.index(one), indices.index(other), *steps)
        for corners in _least_mistakable(cards)
        for pair in combinations(corners, 2)
        for one, other in (pair, pair[::-1])
        if (steps := _steps(one, other, four_corners))
    ]
    starts, stops, across, down = np.array(pairs, int).reshape(-1, 4).T
    length = float(np.median(abs(ends[:, 1] - ends[:, 0])))
    middle = complex(ends.mean())
    reach = max(2 * float(abs(ends - middle).max()), 12 * length)

    def plane_of(values: Numbers) -> Plane:
        a, b, c, d, growth, tallness, shape = np.clip(values, -_LIMITS, _LIMITS).tolist()
        unit = length / reach * math.exp(growth)
        height = unit * _USUAL_HEIGHT * math.exp(tallness)
        width = height * _USUAL_SHAPE * math.exp(shape)
        return Plane(middle, reach, complex(a, b), complex(c, d), unit, width, height, four_corners)

    def errors(values: Numbers) -> Numbers:
        plane = plane_of(values)
        spots, ways = plane.spots(ends)
        seen = (spots[stops] - spots[starts]) * 1j * abs(ways[starts]) / ways[starts]
        misfit = np.log(seen / (across * plane.width + 1j * down * plane.height)) * weights[starts]
        sizes = np.log(abs(ways) / plane.length) * weights
        every: Numbers = np.concatenate([sizes, misfit.real * _DISTANCE_WEIGHT, misfit.imag])
        return every / _NOISE

    spreads = [*[_STRETCH_SPREAD] * 2, *[_SLOPE_SPREAD] * 2, 1, _HEIGHT_SPREAD, _SHAPE_SPREAD]
    prior, values = np.diag(1 / np.square(spreads)), np.zeros(len(spreads))
    if pairs:  # Start from the right size, or a jumbo deck's corners would all seem misread.
        too_long = errors(values)[len(indices) :][: len(pairs)]
        values[5] = np.median(too_long) * _NOISE / _DISTANCE_WEIGHT
    for step in range(_STEPS):
        error = errors(values)
        slopes = np.array([errors(values + each) - error for each in np.eye(len(values)) * _NUDGE])
        slopes /= _NUDGE
        trusted = slopes / (1 + (error / max(8 / 2**step, 2)) ** 2)
        values -= np.linalg.solve(trusted @ slopes.T + prior, trusted @ error + prior @ values)
    return plane_of(values)


def _least_mistakable(cards: list[Corners]) -> list[Corners]:
    """Where there are two copies of a card, their corners may have been mixed up."""
    cards = [corners for corners in cards if corners[0].card.rank] or cards
    names = [corners[0].card for corners in cards]
    return [each for each in cards if len(each) > 1 and names.count(each[0].card) == 1] or cards


def _steps(one: Index, other: Index, four_corners: bool) -> tuple[int, int] | None:
    """How many widths right and heights down the other lies, if its side agrees with that."""
    right, down, _, turn = one.pose.way_to(other.pose)
    inward = -1 if one.on_right else 1
    if abs(turn) < math.pi / 2:
        return (1 if right > 0 else -1), 0
    if not four_corners:
        return (1, 1) if right > 0 else None
    if one.on_right == other.on_right:
        return (inward, 1) if right * inward > 0.2 * down else None
    return (0, 1) if abs(right) < 0.45 * down else None


def _has_four_corners(cards: list[Corners]) -> bool:
    """A joker may have its emblem in four corners in any deck."""
    cards = [corners for corners in cards if corners[0].card.rank] or cards
    sides = [index.on_right for corners in cards for index in corners]
    return sum(sides) > len(sides) / 3 or any(
        abs(one.pose.way_to(other.pose)[3]) < math.pi / 2
        for corners in cards
        for one, other in combinations(corners, 2)
    )
