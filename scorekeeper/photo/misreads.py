"""The cards as they lie on the table. Knowing a card's shape mends some of the reader's slips."""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np

from scorekeeper.photo.corners import Corners
from scorekeeper.photo.indices import Index
from scorekeeper.photo.outlines import Outline, find_outlines, outline_of
from scorekeeper.photo.perspective import Plane, ends_of, fit_plane

# The strain in an outline that is surely one card's, and in one that cannot be.
_SNUG, _IMPOSSIBLE = 0.2, 0.45
# How far an index must be believed to be a card of its own in each of these cases.
_AS_A_COPY, _IN_ANOTHERS_CORNER, _WITH_BARE_CORNERS = 0.85, 0.995, 0.8
# As a logarithm. True indices differ by less than this, once the tilt is allowed for.
_ODD_SIZE = 0.2


class Layout(NamedTuple):
    plane: Plane
    cards: list[Corners]
    outlines: list[Outline]


def lay_out(cards: list[Corners], size: tuple[int, int]) -> Layout:
    """There must be a card. The surest come first, and stay first."""
    plane = fit_plane(cards)
    cards = _without_misread_corners(_with_copies_apart(cards, plane), plane)
    outlines = find_outlines(cards, plane)

    def is_mirage(number: int) -> bool:
        """A lone index, faint or of an odd size, whose card would show more if it were there."""
        index, *others = cards[number]
        is_odd = _is_of_odd_size(index, plane)
        if others or (index.belief >= _WITH_BARE_CORNERS and not is_odd):
            return False
        if is_odd and any(each[0].card == index.card and len(each) > 1 for each in cards):
            return True
        bare = outlines[number].bare_corners(outlines[:number] + outlines[number + 1 :])
        spots = plane.pixels(np.array(bare, complex))
        return any(0 < spot.real < size[0] and 0 < spot.imag < size[1] for spot in spots)

    kept = [number for number in range(len(cards)) if not is_mirage(number)]
    return Layout(plane, [cards[n] for n in kept], [outlines[n] for n in kept])


def _is_of_odd_size(index: Index, plane: Plane) -> bool:
    """The word JOKER has a size of its own."""
    _, (way,) = plane.spots(ends_of([index.pose]))
    return not index.card.is_joker and abs(math.log(abs(way) / plane.length)) > _ODD_SIZE


def _with_copies_apart(cards: list[Corners], plane: Plane) -> list[Corners]:
    """With two packs, corners of two copies may have been taken for one card."""
    unsettled = {each[0].card for each in cards if outline_of(each, plane).strain > _IMPOSSIBLE}
    names = [corners[0].card for corners in cards]
    unsettled |= {name for name in names if names.count(name) > 1}
    apart = [corners for corners in cards if corners[0].card not in unsettled]
    for card in sorted(unsettled):
        copies = [[index] for corners in cards for index in corners if index.card == card]
        while len(copies) > 1:
            one, other = min(
                combinations(copies, 2), key=lambda two: outline_of(two[0] + two[1], plane).strain
            )
            if outline_of(one + other, plane).strain > _IMPOSSIBLE:
                break
            copies.remove(other)
            one += other
            one.sort(key=lambda index: -index.belief)
        surest, *others = sorted(copies, key=lambda corners: -corners[0].belief)
        found = [surest, *(corners for corners in others if corners[0].belief >= _AS_A_COPY)]
        # Yet more copies are less likely than a plane that fits badly.
        is_likely = len(found) <= max(names.count(card), 2)
        apart += found if is_likely else [each for each in cards if each[0].card == card]
    return sorted(apart, key=lambda corners: -corners[0].belief)


def _without_misread_corners(cards: list[Corners], plane: Plane) -> list[Corners]:
    """A half-covered index is easily read as another card's, but lies in its own card's corner."""
    kept: list[Corners] = []
    for corners in cards:
        owner = next((each for each in kept if _completes(corners, each, plane)), None)
        if owner is None:
            kept.append(list(corners))
        else:
            owner += corners
    return kept


def _completes(corners: Corners, surer: Corners, plane: Plane) -> bool:
    is_namesake = corners[0].card == surer[0].card
    # With three corners of a card showing, no other card's can lie exactly on its fourth.
    if not is_namesake and corners[0].belief >= _IN_ANOTHERS_CORNER and len(surer) < 3:
        return False
    own, other, joint = (outline_of(each, plane) for each in (corners, surer, surer + corners))
    coincide = abs(own.centre - other.centre) < 0.3 * plane.width
    return joint.strain < _SNUG and (is_namesake or coincide)
