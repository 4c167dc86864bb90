"""Which indices are corners of one card, and which belong to a second copy of it.

Distances are in index lengths. A card is 2.5 to 7 of them tall, and a tilted camera can halve or
double any one distance, so indices are taken for one card unless they cannot be.
"""

import math
from itertools import combinations, product
from statistics import median

from scorekeeper.photo.indices import Index

Corners = list[Index]
_WIDEST, _LONGEST = 8, 11
_MOST_SKEW = 0.8  # in radians


def group_corners(indices: list[Index]) -> list[Corners]:
    """The surest first, within each card and from card to card."""
    twins = [(a, b) for a, b in combinations(indices, 2) if a.card == b.card]
    width = _card_width(twins)

    def fit(a: Index, b: Index) -> bool:
        if not _level(a, b):
            return _facing(a, b)
        # The reader sometimes mistakes the side. Being one card's width apart settles it too.
        return _left_and_right(a, b) or 0.75 * width < _distance(a, b) < 1.3 * width

    card_of = {index: frozenset([index]) for index in indices}
    # Nearest first, or a corner could be joined to the far end of the other copy.
    for a, b in sorted(twins, key=lambda pair: _distance(*pair)):
        joined = card_of[a] | card_of[b]
        if all(fit(*pair) for pair in product(card_of[a], joined - card_of[a])):
            card_of.update(dict.fromkeys(joined, joined))
    cards: dict[frozenset[Index], Corners] = {}
    for index in sorted(indices, key=lambda each: -each.belief):
        cards.setdefault(card_of[index], []).append(index)
    return list(cards.values())


def _card_width(twins: list[tuple[Index, Index]]) -> float:
    """From one index to the other at the same end, or 0 where the deck has two to a card."""
    ends = [pair for pair in twins if _level(*pair) and _left_and_right(*pair)]
    return median([_distance(*pair) for pair in ends] or [0])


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
