"""Sorts the groups of cards in a picture into zones, and says where that is a guess."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from scorekeeper.rummy.cards import Cards

LEFT_OUT = "none"
Doubt = Literal[
    "", "meld", "layoff", "broken", "apart", "stray", "entered", "unmet", "zone", "edge"
]
_ROW = 0.75  # card lengths


class Group(NamedTuple):
    """Cards that touch, from the bottom one up."""

    cards: Cards
    nearness: float = 0  # how far down the picture it lies, in card lengths
    is_cut_off: bool = False  # by the picture's edge


class Sorted(NamedTuple):
    zone: str  # of an entry or a position, or LEFT_OUT
    doubt: Doubt = ""


def nearest_row(groups: Sequence[Group]) -> list[int]:
    """The groups that lie where players are asked to put their hand, the nearest first."""
    order = sorted(range(len(groups)), key=lambda at: (groups[at].nearness, at), reverse=True)
    return [at for at in order if groups[order[0]].nearness - groups[at].nearness < _ROW]


def row_by_row(groups: Sequence[Group]) -> list[int]:
    """From the farthest row to the nearest. Within a row, the groups keep their order."""
    if not groups:
        return []
    near = sorted(nearest_row(groups))
    rest = [at for at in range(len(groups)) if at not in near]
    return [rest[at] for at in row_by_row([groups[at] for at in rest])] + near


def minding_edges(groups: Sequence[Group], places: Sequence[Sorted]) -> list[Sorted]:
    """What the edge cuts may be a neighbour's, or have more cards than were seen."""
    return [
        place._replace(doubt="edge") if group.is_cut_off and not place.doubt else place
        for group, place in zip(groups, places, strict=True)
    ]
