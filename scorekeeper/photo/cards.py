"""The cards in a picture."""

from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

from scorekeeper.photo.corners import Corners, group_corners
from scorekeeper.photo.crops import Pose
from scorekeeper.photo.indices import Index
from scorekeeper.rummy.cards import SUITS, Card

# How far an index must be believed to count at all, and to count without a doubt.
_CREDIBLE, _SURE = 0.6, 0.95
# A joker has no suit to bear it out, and a second copy is rarer than a misread corner.
_CREDIBLE_IF_RARE = 0.85


class Sighting(NamedTuple):
    card: Card
    pose: Pose
    doubtful: bool
    # How far down the picture the card's middle is, in card lengths.
    nearness: float = 0
    is_cut_off: bool = False


def by_suit(sightings: Iterable[Sighting]) -> list[Sighting]:
    return sorted(sightings, key=lambda each: (SUITS.find(each.card.suit), each.card.rank))


def sighting_of(corners: Corners, nearness: float, is_cut_off: bool) -> Sighting:
    best = corners[0]
    return Sighting(best.card, best.pose, best.belief < _SURE, nearness, is_cut_off)


def credible_cards(indices: list[Index]) -> list[Corners]:
    """The surest first."""
    cards: list[Corners] = []
    for corners in group_corners(_credible(indices)):
        best = corners[0]
        is_rare = best.card.is_joker or any(each[0].card == best.card for each in cards)
        if not is_rare or best.belief >= _CREDIBLE_IF_RARE:
            cards.append(corners)
    return cards


def _credible(indices: list[Index]) -> list[Index]:
    """One deck's indices are of one size, give or take their distance from the camera."""
    usual = median([index.pose.length for index in indices if index.belief >= _SURE] or [0])

    def needed(index: Index) -> float:
        is_odd = usual and not 0.6 < index.pose.length / usual < 1.7
        return _SURE if is_odd else _CREDIBLE

    return [index for index in indices if index.belief >= needed(index)]
