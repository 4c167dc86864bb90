"""Which indices are corners of one card, and which belong to a second copy of it.

Distances are in index lengths. A card is 2.5 to 7 of them tall, and a tilted camera can halve or
double any one distance, so indices are taken for one card unless they cannot be.
"""

import math
from itertools import combinations
from statistics import median

from scorekeeper.photo.indices import Index

Corners = list[Index]
_WIDEST, _LONGEST = 8, 11
_MOST_SKEW = 0.8  # in radians


def group_corners(indices: list[Index]) -> list[Corners]:
    """Keeps the order of the indices, within each card and from card to card."""
    width = _card_width(indices)

    def fit(a: Index, b: Index) -> bool:
        if a.card != b.card or not _level(a, b):
            return a.card == b.card and _facing(a, b)
        # The reader sometimes mistakes the side. Being one card's width apart settles it too.
        return _left_and_right(a, b) or 0.75 * width < _distance(a, b) < 1.3 * width

    cards: list[Corners] = []
    for index in indices:
        fitting = [corners for corners in cards if all(fit(index, each) for each in corners)]
        if fitting:
            min(fitting, key=lambda corners: _distance(corners[0], index)).append(index)
        else:
            cards.append([index])
    return cards


def _card_width(indices: list[Index]) -> float:
    """From one index to the other at the same end, or 0 where the deck has two to a card."""
    pairs = ((a, b) for a, b in combinations(indices, 2) if a.card == b.card and _level(a, b))
    return median([_distance(a, b) for a, b in pairs if _left_and_right(a, b)] or [0])


def _distance(a: Index, b: Index) -> float:
    return math.dist(a.pose[:2], b.pose[:2]) / math.sqrt(a.pose.length * b.pose.length)


def _facing(a: Index, b: Index) -> bool:
    """At opposite ends: each is upside down to the other, and below it."""
    _, b_below, _, turn = a.pose.way_to(b.pose)
    _, a_below, _, _ = b.pose.way_to(a.pose)
    return (
        abs(turn) > math.pi - _MOST_SKEW and a_below + b_below > 0.5 and _distance(a, b) < _LONGEST
    )


def _level(a: Index, b: Index) -> bool:
    """The same way up, and more beside each other than one above the other."""
    across, down, _, turn = a.pose.way_to(b.pose)
    return abs(turn) < _MOST_SKEW and abs(down) < 1.3 * abs(across) and _distance(a, b) < _WIDEST


def _left_and_right(a: Index, b: Index) -> bool:
    left, right = (a, b) if a.pose.way_to(b.pose)[0] > 0 else (b, a)
    return right.on_right and not left.on_right
