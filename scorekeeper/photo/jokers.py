"""Which jokers are real. Any ornament could be one's emblem, and one joker may bear several.

A star or a ring does not show which way is up, so its card is tried in several directions.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from scorekeeper.photo.credible import SURE
from scorekeeper.photo.faces import Faces
from scorekeeper.photo.indices import Index
from scorekeeper.photo.misreads import Layout
from scorekeeper.photo.outlines import Outline, is_interlocked
from scorekeeper.photo.perspective import Plane, ends_of
from scorekeeper.photo.unread import share_on_faces
from scorekeeper.rummy.sorting import UNREAD

# How far a mark must be believed: to be asked about in a fan, and to count by itself.
_POSSIBLE, _CREDIBLE = 0.3, 0.7
# The share of its card in which a face must show: with one mark, and with two unsure ones opposite.
_ON_FACES, _BETWEEN_MARKS = 0.75, 0.55
# In index lengths: from a mark to its card's corner, to the next index of a fan, and to another's.
_IN_A_CORNER, _NEXT_IN_A_FAN, _ANOTHERS = 0.8, 2.6, 0.35
_MOST_MARKS = 24


class _Mark(NamedTuple):
    read: Index
    spot: complex
    right: complex


class _Joker(NamedTuple):
    marks: list[_Mark]
    outline: Outline

    @property
    def support(self) -> float:
        return sum(mark.read.belief for mark in self.marks) - self.outline.strain

    @property
    def belief(self) -> float:
        return 1 - math.prod(1 - mark.read.belief for mark in self.marks)


def with_jokers(layout: Layout, indices: list[Index], faces: Faces) -> Layout:
    """Each must be where a face-up card would have a corner, and no other card has one."""
    plane = layout.plane
    ranked = [n for n, corners in enumerate(layout.cards) if corners[0].card.rank]
    cards, outlines = [layout.cards[n] for n in ranked], [layout.outlines[n] for n in ranked]
    marks = _marks(indices, outlines, plane)
    while jokers := [it for mark in marks for it in _jokers(mark, marks, outlines, plane, faces)]:
        best = max(jokers, key=lambda it: it.support + share_on_faces(it.outline, plane, faces))
        first, *rest = (mark.read for mark in best.marks)
        if best.belief < _CREDIBLE:
            first = first._replace(card=UNREAD, others=(first.card,))
        cards.append([first._replace(belief=best.belief), *rest])
        outlines.append(best.outline)
        marks = [it for it in marks if it not in best.marks and not _is_printed_on(it, best, plane)]
    return Layout(plane, cards, outlines)


def _marks(indices: list[Index], outlines: list[Outline], plane: Plane) -> list[_Mark]:
    """Those of about an index's size that are in no other card's corner."""
    taken = [spot for each in outlines for spot in each.showing]
    marks = []
    for index in indices:
        if index.card.is_joker and index.belief >= _POSSIBLE:
            spot, way = (complex(each[0]) for each in plane.spots(ends_of([index.pose])))
            is_free = all(abs(spot - other) > _ANOTHERS * plane.length for other in taken)
            if is_free and 0.55 < abs(way) / plane.length < 2:
                marks.append(_Mark(index, spot, way / abs(way) / 1j))
    return marks[:_MOST_MARKS]


def _jokers(
    mark: _Mark, marks: list[_Mark], outlines: list[Outline], plane: Plane, faces: Faces
) -> Iterator[_Joker]:
    corner = complex(-plane.width, -plane.height) / 2
    sides = [corner, -corner.conjugate()][: 1 + plane.four_corners]
    ways = [(mark.right, side, _ON_FACES) for side in sides if mark.read.belief >= _CREDIBLE]
    ways += [(right, corner, _ON_FACES) for right in _in_a_fan(mark, outlines, plane)]
    for other in marks:
        diagonal = (mark.spot - other.spot) / (2 * corner)
        if 0.88 < abs(diagonal) < 1.2 and mark.read.belief + other.read.belief > 1:
            needed = _BETWEEN_MARKS * (min(mark.read.belief, other.read.belief) < SURE)
            ways.append((diagonal / abs(diagonal), corner * abs(diagonal), needed))
    for right, place, needed in ways:
        outline = Outline(mark.spot - place * right, right, plane.half, [mark.spot], [], 0)
        joker = _bearing(outline, mark, marks, plane)
        is_new = all(abs(outline.centre - it.centre) > _ANOTHERS * plane.length for it in outlines)
        is_on_faces = share_on_faces(outline, plane, faces) >= needed
        if is_new and is_on_faces and not is_interlocked(joker.outline, outlines):
            yield joker


def _in_a_fan(mark: _Mark, outlines: list[Outline], plane: Plane) -> Iterator[complex]:
    """The direction of each card whose index lies right beside the mark, or above or below it."""
    for each in outlines:
        for spot in each.showing:
            right = each.right if ((spot - each.centre) / each.right).imag < 0 else -each.right
            step = (mark.spot - spot) / right / plane.length
            is_in_line = abs(step.imag) < 0.45 or (abs(step.real) < 0.3 and abs(step.imag) > 1)
            is_alike = (mark.right / right).real > 0.5 or mark.read.belief > 0.5
            if is_in_line and is_alike and abs(step) < _NEXT_IN_A_FAN:
                yield right


def _bearing(outline: Outline, mark: _Mark, marks: list[_Mark], plane: Plane) -> _Joker:
    """With the nearest mark in each other corner of the card."""
    own = (mark.spot - outline.centre) / outline.right
    borne, hidden = [mark], []
    strain = abs(2 * abs(own) - math.hypot(plane.width, plane.height)) / plane.length
    for place in (-own, own.conjugate(), -own.conjugate()):
        spot = outline.centre + place * outline.right
        nearest = marks[int(np.argmin([abs(each.spot - spot) for each in marks]))]
        if abs(nearest.spot - spot) < _IN_A_CORNER * plane.length and nearest not in borne:
            borne.append(nearest)
            strain += abs(nearest.spot - spot) / plane.length
        elif place == -own:
            hidden.append(spot)
    showing = [each.spot for each in borne]
    return _Joker(borne, outline._replace(showing=showing, hidden=hidden, strain=strain / 2))


def _is_printed_on(mark: _Mark, joker: _Joker, plane: Plane) -> bool:
    """As the word is beneath an emblem, or a jester's cap. Another joker's mark is clearer."""
    steps = [(mark.spot - it.spot) / joker.outline.right / plane.length for it in joker.marks]
    is_in_its_column = any(abs(step.real) < 0.3 and abs(step.imag) < 1.4 for step in steps)
    return is_in_its_column or (joker.outline.depth(mark.spot) > 0 and mark.read.belief < 0.9)
