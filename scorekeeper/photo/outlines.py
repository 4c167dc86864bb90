"""Where the whole of each card lies on the table, hidden parts included."""

import math
from typing import NamedTuple

import numpy as np

from scorekeeper.photo.corners import Corners
from scorekeeper.photo.perspective import Numbers, Plane, Points, ends_of

# What counts against a guess at the side of its card that an index is on.
_MISS, _SIDE_READ, _BARE_CORNER, _STEP, _INTERLOCKING = 5, 0.5, 0.7, 1.5, 3
# However sure the reader is of a side, the other keeps this chance.
_LEAST_CHANCE = 0.02


class Outline(NamedTuple):
    centre: complex
    # Of length 1, along the card's top edge.
    right: complex
    # From the centre to the lower right corner of the card, if it were upright.
    half: complex
    # The places of the indices that were read, and of those that were not.
    showing: list[complex]
    hidden: list[complex]
    # How far the indices are from where they should be, at worst, in card widths.
    strain: float

    def depth(self, point: complex) -> float:
        """How far inside the card the point is. Outside, it is negative."""
        way = (point - self.centre) / self.right
        return min(self.half.real - abs(way.real), self.half.imag - abs(way.imag))

    def depths(self, points: Points) -> Numbers:
        ways = (points - self.centre) / self.right
        return np.minimum(self.half.real - abs(ways.real), self.half.imag - abs(ways.imag))

    def points(self, shares: Points) -> Points:
        """Points of the card, whose corners are at 1 + 1j and the like."""
        return (
            self.centre
            + (shares.real * self.half.real + 1j * shares.imag * self.half.imag) * self.right
        )

    def shows_over(self, other: "Outline") -> bool:
        return any(other.depth(spot) > 0.1 * self.half.real for spot in self.showing)

    def bare_corners(self, others: list["Outline"]) -> list[complex]:
        """Where an index was not read although no card covers it."""
        return [spot for spot in self.hidden if all(other.depth(spot) < 0 for other in others)]

    def gap(self, other: "Outline") -> float:
        """Negative if they overlap, by as much as one must move to clear the other."""
        turn, (width, height) = other.right / self.right, (self.half.real, self.half.imag)
        cos, sin = abs(turn.real), abs(turn.imag)
        wide, tall = width * (1 + cos) + height * sin, height * (1 + cos) + width * sin
        ways = [(other.centre - self.centre) / each.right for each in (self, other)]
        return max(max(abs(way.real) - wide, abs(way.imag) - tall) for way in ways)


class _Guess(NamedTuple):
    outline: Outline
    misfit: float


def find_outlines(cards: list[Corners], plane: Plane) -> list[Outline]:
    guesses = [_guesses(corners, plane) for corners in cards]
    outlines = [each[0].outline for each in guesses]
    if not plane.four_corners:
        return outlines
    # The reader can mistake a left index for a right one, so the plainest cards go down first.
    plainest = sorted(range(len(cards)), key=lambda n: guesses[n][0].misfit - guesses[n][1].misfit)
    settled: set[int] = set()
    for number in plainest * 2:
        others = [outlines[each] for each in settled - {number}]
        costs = [guess.misfit + _oddness(guess.outline, others) for guess in guesses[number]]
        outlines[number] = guesses[number][costs.index(min(costs))].outline
        settled.add(number)
    return outlines


def outline_of(corners: Corners, plane: Plane) -> Outline:
    """Without regard to other cards."""
    return _guesses(corners, plane)[0].outline


def outlines_for(corners: Corners, plane: Plane) -> list[Outline]:
    """The same, for each side of its card that an index may be on. The likeliest is first."""
    return [guess.outline for guess in _guesses(corners, plane)]


def is_interlocked(outline: Outline, others: list[Outline]) -> bool:
    """Whether it would have to lie both on another card and under it."""
    return any(outline.shows_over(each) and each.shows_over(outline) for each in others)


def _oddness(outline: Outline, others: list[Outline]) -> float:
    """Unread corners lie under something, and most often under a card in nearly the same place."""
    steps = [abs(outline.centre - other.centre) / (2 * outline.half.real) for other in others]
    bare = len(outline.bare_corners(others))
    return (
        _BARE_CORNER * bare
        + _STEP * min([*steps, 1])
        + _INTERLOCKING * is_interlocked(outline, others)
    )


def _guesses(corners: Corners, plane: Plane) -> list[_Guess]:
    sides = (False, True)[: 1 + plane.four_corners]
    return sorted((_guess(corners, side, plane) for side in sides), key=lambda each: each.misfit)


def _guess(corners: Corners, on_right: bool, plane: Plane) -> _Guess:
    """Supposing that the surest index is on that side of its card."""
    spots, ways = (each.tolist() for each in plane.spots(ends_of([c.pose for c in corners])))
    rights = [way / abs(way) / 1j for way in ways]
    left = complex(-plane.width, -plane.height) / 2
    tops = [left, -left.conjugate()][: 1 + plane.four_corners]
    places, misfit = [], 0.0
    for index, spot, right in zip(corners, spots, rights, strict=True):
        end = 1 if (right / rights[0]).real > 0 else -1
        seen = (spot - spots[0]) / rights[0] + tops[on_right]
        misses = [abs(end * top - seen) / plane.width for top in tops]
        side = misses.index(min(misses))
        places.append(end * tops[side])
        chance = index.rightness if side else 1 - index.rightness
        misfit += _MISS * misses[side] - _SIDE_READ * math.log(chance + _LEAST_CHANCE)
    spot_mean, place_mean = sum(spots) / len(spots), sum(places) / len(places)
    # The line between two indices gives a truer direction than either index does.
    right = rights[0] * plane.length**2 + sum(
        (spot - spot_mean) * (place - place_mean).conjugate()
        for spot, place in zip(spots, places, strict=True)
    )
    right /= abs(right)
    centre = spot_mean - place_mean * right
    unseen = [end * top for top in tops for end in (1, -1) if end * top not in places]
    hidden = [centre + place * right for place in unseen]
    slips = [abs(centre + place * right - spot) for spot, place in zip(spots, places, strict=True)]
    twists = [abs((each / right).imag) for each in rights]
    is_crowded = len(set(places)) < len(places)
    strain = math.inf if is_crowded else max(2 * max(slips) / plane.width, *twists)
    return _Guess(Outline(centre, right, plane.half, spots, hidden, strain), misfit)
