"""Finds the indices in a picture with one network, and reads them with another."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorekeeper.photo.networks import Floats, Run, peaks, scan
from scorekeeper.photo.pose import Pose
from scorekeeper.photo.pyramid import Pyramid
from scorekeeper.photo.signs import NO_INDEX, SIGNS, UNKNOWN_SIGN, ranks_of
from scorekeeper.rummy.cards import JOKER, RANKS, SUITS, Card, Cards
from scorekeeper.rummy.sorting import UNREAD

# These bound the work and the memory for a picture full of things that look like indices.
_MOST_PLACES, _BATCH = 300, 48
_LEAST_PLACE, _FIRM_PLACE = 0.1, 0.4
# Only a first reading that is between these two is worth the time of a second.
_HOPELESS, CERTAIN = 0.15, 0.99
# A true index reads the same when it is cut a little differently, and a chance likeness does not.
_GLANCES = ((0, 0, 0, 0), (0.02, 0.02, 0.1, 0.07), (-0.02, -0.02, -0.1, -0.07))
_WORTH_A_THOUGHT = 0.02
_NOTHING, _UNKNOWN = SIGNS.index(NO_INDEX), SIGNS.index(UNKNOWN_SIGN)
_CARDS = (JOKER, *(Card(rank, suit) for rank in RANKS for suit in SUITS), UNREAD)


class Place(NamedTuple):
    """What the networks make of one place in the picture."""

    pose: Pose
    chance: float  # of an index there, by the finder
    signs: Floats
    suits: Floats
    rightness: float

    @property
    def firmness(self) -> float:
        return min(math.sqrt(self.chance / _FIRM_PLACE), 1)

    @property
    def belief(self) -> float:
        """In its likeliest reading as an index."""
        ranks = max(self.signs[1:_NOTHING].max(), self.signs[_UNKNOWN + 1 :].max())
        best = max(ranks * self.suits.max(), self.signs[0], self.signs[_UNKNOWN])
        return float(best) * self.firmness


class Index(NamedTuple):
    card: Card
    pose: Pose
    belief: float
    # How likely it is to be in a right corner of its card, and not a left one.
    rightness: float
    # How likely it is to be an index at all, and what else it could be, the likeliest first.
    presence: float = 1
    others: Cards = ()

    @property
    def on_right(self) -> bool:
        return self.rightness > 0.5


async def find_places(
    run: Run, pyramid: Pyramid, levels: int | None = None, known: Sequence[Pose] = ()
) -> list[Place]:
    """In so many of the pyramid's levels, leaving out the indices that are `known`."""
    proposed: list[tuple[float, Pose]] = []
    for level, picture in enumerate(pyramid.levels[:levels]):
        proposed += peaks(await scan(run, "finder", picture), _LEAST_PLACE, 2**level)
    proposed = sorted(proposed, reverse=True)[:_MOST_PLACES]
    # Two levels often find one index, so a second proposal waits for the first to be read.
    first: list[tuple[float, Pose]] = []
    second: list[tuple[float, Pose]] = []
    for chance, pose in proposed:
        (second if any(pose.overlaps(other) for _, other in first) else first).append(
            (chance, pose)
        )
    places: list[Place] = []
    for turn in (first, second):
        certain = [*known, *(place.pose for place in places if place.belief >= CERTAIN)]
        wanted = [each for each in turn if not any(map(each[1].overlaps, certain))]
        glanced = await _read(run, pyramid, wanted, _GLANCES[:1])
        unsure = [each for each in glanced if _HOPELESS < each.belief < CERTAIN]
        places += [each for each in glanced if not _HOPELESS < each.belief < CERTAIN]
        places += await _read(run, pyramid, [(each.chance, each.pose) for each in unsure], _GLANCES)
    return places


async def _read(
    run: Run,
    pyramid: Pyramid,
    proposed: list[tuple[float, Pose]],
    glances: Sequence[tuple[float, float, float, float]],
) -> list[Place]:
    """The mean reading of each place, at a truer pose than was proposed."""
    places = []
    step = _BATCH // len(glances)
    for batch in (proposed[at : at + step] for at in range(0, len(proposed), step)):
        crops = [pyramid.crop(pose.moved(*glance)) for _, pose in batch for glance in glances]
        answers = await run("reader", np.stack(crops))
        parts = (answer.reshape(len(batch), len(glances), -1) for answer in answers)
        for (chance, pose), signs, suits, sides, moves in zip(batch, *parts, strict=True):
            truer = pose.moved(*moves[0].tolist())
            places.append(Place(truer, chance, signs.mean(0), suits.mean(0), float(sides.mean())))
    return places


def indices_at(places: list[Place]) -> list[Index]:
    """One for each spot, the surest first."""
    distinct: list[Place] = []
    for place in sorted(places, key=lambda each: -each.belief):
        if not any(place.pose.overlaps(kept.pose) for kept in distinct):
            distinct.append(place)
    if not distinct:
        return []
    ranks = ranks_of(np.stack([place.signs for place in distinct]))
    return sorted(map(_index, distinct, ranks), key=lambda index: -index.belief)


def _index(place: Place, ranks: Floats) -> Index:
    chances = np.array([ranks[0], *np.outer(ranks[1:_NOTHING], place.suits).flat, ranks[_UNKNOWN]])
    best, *rest = np.argsort(-chances, kind="stable")[:4].tolist()
    others = tuple(_CARDS[at] for at in rest if chances[at] > _WORTH_A_THOUGHT)
    # The finder may be sure of a corner mark that the reader has never seen the like of.
    presence = max((1 - float(ranks[_NOTHING])) * place.firmness, place.chance**1.5)
    belief = float(chances[best]) * place.firmness
    return Index(_CARDS[best], place.pose, belief, place.rightness, presence, others)
