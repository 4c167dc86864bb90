"""Face-up cards that no index names, so that none is left out without a word."""

import cmath
import math

import numpy as np

from scorekeeper.photo.faces import Faces, find_faces
from scorekeeper.photo.indices import CERTAIN, Index
from scorekeeper.photo.misreads import Layout
from scorekeeper.photo.networks import FACE_WIDTH, Run
from scorekeeper.photo.outlines import Outline, is_interlocked, outlines_for
from scorekeeper.photo.perspective import Plane, Points, ends_of
from scorekeeper.photo.pose import Pose
from scorekeeper.photo.pyramid import Pyramid
from scorekeeper.rummy.sorting import UNREAD

_PRESENT, _CLEARLY = 0.5, 0.8
# The share of a card's outline in which a face must show.
_ON_FACES = 0.8
# In card widths: how far an outline may be from its card, and how thick a face must be beyond that.
_SLACK, _THICK = 0.1, 0.1
# In cards: the least of a face that counts, and the least beside an index that should show.
_PATCH, _STRIP = 0.22, 0.05
_MOST_UNREAD = 30
_GRID = (np.linspace(-0.85, 0.85, 6) + 1j * np.linspace(-0.85, 0.85, 7)[:, None]).ravel()


def share_on_faces(outline: Outline, plane: Plane, faces: Faces) -> float:
    """A mark in the middle of a card, or on the table, gives an outline that no card fills."""
    chances = faces.at(plane.pixels(outline.points(_GRID)))
    return float((chances > 0.25).mean()) if len(chances) else 0


def with_unread(layout: Layout, indices: list[Index], faces: Faces) -> Layout:
    """First those with a mark in a corner, since their outlines are the truer."""
    plane, cards, outlines = layout.plane, list(layout.cards), list(layout.outlines)
    for index in sorted(indices, key=lambda each: -each.presence):
        if index.presence >= _PRESENT and (outline := _new_card(index, outlines, plane, faces)):
            cards.append([index._replace(card=UNREAD, others=(index.card, *index.others))])
            outlines.append(outline)
    for _ in range(_MOST_UNREAD):
        if not (outline := _bare_face(outlines, plane, faces)):
            break
        cards.append([Index(UNREAD, _pose_of(outline, plane), 0, 0)])
        outlines.append(outline)
    return Layout(plane, cards, outlines)


def _new_card(index: Index, outlines: list[Outline], plane: Plane, faces: Faces) -> Outline | None:
    (spot,), (way,) = plane.spots(ends_of([index.pose]))
    if abs(math.log(abs(way) / plane.length)) > 0.3:
        return None
    for each in outlines:
        if any(abs(spot - corner) < 0.3 * plane.length for corner in each.showing):
            return None
        if any(abs(spot - corner) < 0.7 * plane.length for corner in each.hidden):
            return None
    # Outlines are only guesses, and count for less than a rank that is plainly there.
    is_plain = index.card.rank and index.presence >= CERTAIN
    fitting = (
        outline
        for outline in outlines_for([index], plane)
        if share_on_faces(outline, plane, faces) >= _ON_FACES
        and (is_plain or not is_interlocked(outline, outlines))
        and all(abs(outline.centre - each.centre) > 0.1 * plane.width for each in outlines)
    )
    return next(fitting, None)


def _bare_face(outlines: list[Outline], plane: Plane, faces: Faces) -> Outline | None:
    """A card that would account for the largest patch of face outside all the outlines."""
    half, spots = plane.half, faces.spots(_PRESENT)
    width, points = 2 * half.real, plane.flatten(spots)
    is_bare = np.ones(len(points), bool)
    for each in outlines:
        is_bare &= each.depths(points) < -_SLACK * width
    spots, points = spots[is_bare], points[is_bare]
    areas = abs(plane.flatten(spots + faces.cell) - points) ** 2 / (4 * half.real * half.imag)
    # Where an index should show and does not, a card lies on it, and may stick out very little.
    covered = [
        spot
        for each in outlines
        for spot in each.bare_corners([o for o in outlines if o is not each])
    ]
    for patch in sorted(_patches(spots, faces.cell), key=len, reverse=True):
        is_cover = any(abs(points[patch] - spot).min() < 0.45 * width for spot in covered)
        clear = areas[patch][faces.at(spots[patch]) >= _CLEARLY]
        if clear.sum() >= _PATCH or (is_cover and areas[patch].sum() >= _STRIP):
            return _covering(points[patch], outlines, plane, faces)
    return None


def _covering(patch: Points, outlines: list[Outline], plane: Plane, faces: Faces) -> Outline:
    """Of many ways to lay a card over the patch, the one that lies best on faces."""
    start = patch[np.argmax(abs(patch - patch.mean()))]
    near = patch[abs(patch - start) < 2 * abs(plane.half)]
    anchor = near[np.argmin(abs(near - near.mean()))]
    rights = [cmath.rect(1, turn) for turn in np.linspace(0, math.pi, 12, endpoint=False)]
    steps = [
        complex(x * plane.half.real, y * plane.half.imag)
        for x in (-0.8, -0.4, 0, 0.4, 0.8)
        for y in (-0.8, -0.4, 0, 0.4, 0.8)
    ]

    def fit(outline: Outline) -> float:
        chances = faces.at(plane.pixels(outline.points(_GRID)))
        off_faces = (1 - chances).sum() / len(_GRID)
        return float((outline.depths(near) > 0).mean() - 2 * off_faces)

    ways = (
        Outline(anchor + step * right, right, plane.half, [], [], 0)
        for right in rights
        for step in steps
    )
    return max(ways, key=fit)


def _pose_of(outline: Outline, plane: Plane) -> Pose:
    """As of an index in the middle of the card."""
    down = outline.right * 0.5j * plane.length
    top, bottom = plane.pixels(np.array([outline.centre - down, outline.centre + down])).tolist()
    middle = (top + bottom) / 2
    return Pose(middle.real, middle.imag, abs(bottom - top), cmath.phase((bottom - top) / 1j))


def _patches(spots: Points, cell: int) -> list[list[int]]:
    """The numbers of the spots in each area whose cells join side to side."""
    left = {spot: number for number, spot in enumerate(spots.tolist())}
    patches = []
    while left:
        patch = [left.popitem()]
        for spot, _ in patch:
            around = (spot + step * cell for step in (1, -1, 1j, -1j))
            patch += [(each, left.pop(each)) for each in around if each in left]
        patches.append([number for _, number in patch])
    return patches


async def lone_faces(run: Run, pyramid: Pyramid) -> tuple[list[Points], bool]:
    """Where no index gives the scale: a box round each patch of face, and whether they are tiny."""
    best: list[Points] = []
    most, is_tiny = 0.0, False
    for level in range(1, len(pyramid.levels)):
        faces = await find_faces(run, pyramid, FACE_WIDTH * 2**level)
        spots, card = faces.spots(0.9), 1.4 * (FACE_WIDTH * 2**level / faces.cell) ** 2
        patches = [spots[each] for each in _patches(spots, faces.cell) if len(each) > 0.3 * card]
        if (area := sum(map(len, patches)) * faces.cell**2) > most:
            best, most, is_tiny = patches, area, level == 1
    return [_box(patch) for patch in best[:_MOST_UNREAD]], is_tiny


def _box(spots: Points) -> Points:
    left, right, top, bottom = (
        spots.real.min(),
        spots.real.max(),
        spots.imag.min(),
        spots.imag.max(),
    )
    return np.array([left + 1j * top, right + 1j * top, right + 1j * bottom, left + 1j * bottom])
