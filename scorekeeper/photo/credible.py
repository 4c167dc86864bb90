"""Which of the indices that were read are to be believed."""

from statistics import median

from scorekeeper.photo.corners import Corners, group_corners
from scorekeeper.photo.indices import Index
from scorekeeper.rummy.sorting import UNREAD

# How far an index must be believed to count at all, and to count without a doubt.
_CREDIBLE, SURE = 0.6, 0.95
# A joker has no suit to bear it out, and a second copy is rarer than a misread corner.
_CREDIBLE_IF_RARE = 0.85


def credible_cards(indices: list[Index]) -> list[Corners]:
    """The surest first."""
    cards: list[Corners] = []
    for corners in group_corners(_credible(indices)):
        best = corners[0]
        is_rare = best.card.is_joker or any(each[0].card == best.card for each in cards)
        if not is_rare or best.belief >= _CREDIBLE_IF_RARE:
            cards.append(corners)
    return cards


def is_doubtful(corners: Corners) -> bool:
    """A second corner that says the same bears the first out."""
    best, *rest = corners
    is_borne_out = best.card.rank and any(each.card == best.card for each in rest)
    return best.card != UNREAD and best.belief < (_CREDIBLE_IF_RARE if is_borne_out else SURE)


def _credible(indices: list[Index]) -> list[Index]:
    """One deck's indices are of one size, give or take their distance from the camera."""
    usual = median([index.pose.length for index in indices if index.belief >= SURE] or [0])

    def needed(index: Index) -> float:
        is_odd = usual and not 0.6 < index.pose.length / usual < 1.7
        return SURE if is_odd else _CREDIBLE

    return [each for each in indices if each.card != UNREAD and each.belief >= needed(each)]
