"""From a decoded picture to the cards in it. This needs only NumPy, so that a phone can run it.

indices, closer      find and name the indices, and small ones again in an enlargement
credible, corners    which to believe, and which belong to one card
perspective          the camera's tilt and a card's size
outlines, misreads   where each whole card lies, and the slips that this shows up
jokers, unread       cards that have no rank to go by, checked against `faces`
groups               which cards are `touching`, and their `stacking`
"""

import cmath

import numpy as np

from scorekeeper.photo.closer import Picture, is_too_small, look_closer
from scorekeeper.photo.corners import Corners
from scorekeeper.photo.credible import credible_cards, is_doubtful
from scorekeeper.photo.edges import is_cut_off
from scorekeeper.photo.faces import find_faces
from scorekeeper.photo.groups import find_groups
from scorekeeper.photo.indices import find_places, indices_at
from scorekeeper.photo.jokers import with_jokers
from scorekeeper.photo.misreads import lay_out
from scorekeeper.photo.networks import Pixels, Run
from scorekeeper.photo.outlines import Outline
from scorekeeper.photo.perspective import Plane, Points
from scorekeeper.photo.pose import Pose
from scorekeeper.photo.pyramid import Pyramid
from scorekeeper.photo.seen import PicturedCard, Point, SeenPhoto
from scorekeeper.photo.unread import lone_faces, with_unread
from scorekeeper.rummy.sorting import UNREAD

_CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])


async def read_picture(picture: Picture, run: Run) -> SeenPhoto:
    pyramid = Pyramid(picture.pixels)
    size = picture.pixels.shape[1], picture.pixels.shape[0]
    indices = indices_at(await look_closer(run, picture, pyramid, await find_places(run, pyramid)))
    # A joker's mark says little of a card's size, so it counts only if there is nothing else.
    cards = credible_cards([it for it in indices if it.card.rank]) or credible_cards(indices)
    if not cards or not (layout := lay_out(cards, size)).cards:
        boxes, are_tiny = await lone_faces(run, pyramid)
        return SeenPhoto(size, tuple((_unnamed(box),) for box in boxes), are_tiny)
    plane = layout.plane
    poses = [corners[0].pose for corners in layout.cards]
    width = np.median([pose.length for pose in poses]) * 2 * plane.half.real / plane.length
    faces = await find_faces(run, pyramid, float(width))
    layout = with_unread(with_jokers(layout, indices, faces), indices, faces)
    seen = [_seen(*each, plane, picture.pixels) for each in zip(*layout[1:], strict=True)]
    groups = tuple(tuple(seen[n] for n in group) for group in find_groups(layout, picture.pixels))
    return SeenPhoto(size, groups, is_too_small(poses, picture))


def _seen(corners: Corners, outline: Outline, plane: Plane, picture: Pixels) -> PicturedCard:
    best, middle = corners[0], outline.centre / (2 * plane.half.imag)
    return PicturedCard(
        card=best.card,
        x=round(float(middle.real), 3),
        y=round(float(middle.imag), 3),
        turn=round(cmath.phase(outline.right), 3),
        is_doubtful=is_doubtful(corners),
        others=tuple(card for card in best.others if card != UNREAD),
        is_cut_off=is_cut_off(outline, plane, picture),
        index=Pose(*(round(float(value), 2) for value in best.pose)),
        outline=_points(plane.pixels(outline.points(_CORNERS))),
    )


def _unnamed(box: Points) -> PicturedCard:
    middle, height = complex(box.mean()), float(abs(box[3] - box[0])) + 1
    index = Pose(middle.real, middle.imag, height / 4, 0)
    x, y = middle.real / height, middle.imag / height
    return PicturedCard(card=UNREAD, x=x, y=y, index=index, outline=_points(box))


def _points(corners: Points) -> tuple[Point, Point, Point, Point]:
    a, b, c, d = ((round(each.real), round(each.imag)) for each in corners.tolist())
    return a, b, c, d
