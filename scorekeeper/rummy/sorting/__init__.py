"""Sorts the groups of cards in a picture into zones, and says where that is a guess.

Each way to sort them has a cost: how unlikely it is, as a natural logarithm. `seats` and `hands`
cost the ways by how the cards lie, and `choosing` takes the cheapest that the scorer finds legal.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from scorekeeper.rummy.cards import Card, Cards

UNREAD = Card(name="?")  # seen face up, but not named
LEFT_OUT = "none"
Doubt = Literal[
    "", "meld", "layoff", "broken", "apart", "stray", "entered", "unmet", "zone", "edge", "whose",
    "no_place", "no_hand",
]  # fmt: skip
_ROW = 0.75  # card lengths


@dataclass(frozen=True)
class SeenCard:
    """A card as it lies on the table, seen from straight above."""

    card: Card  # or UNREAD
    # Its middle, in card lengths: to the right, and towards whoever took the photo.
    x: float = 0
    y: float = 0
    turn: float = 0  # clockwise, in radians. Half a turn more looks the same
    is_doubtful: bool = False
    others: Cards = ()  # what else it could be, the likeliest first
    is_cut_off: bool = False  # by the picture's edge
    is_named: bool = False  # by a player
    number: int = 0  # by which a review knows it

    @property
    def middle(self) -> complex:
        return complex(self.x, self.y)


@dataclass(frozen=True)
class Group:
    """Cards that lie together, from the bottom one up."""

    seen: tuple[SeenCard, ...]

    @cached_property
    def cards(self) -> Cards:
        """Those that have a name."""
        return tuple(each.card for each in self.seen if each.card != UNREAD)

    @property
    def unread(self) -> int:
        return len(self.seen) - len(self.cards)

    @cached_property
    def middle(self) -> complex:
        return sum(each.middle for each in self.seen) / len(self.seen)

    @property
    def nearness(self) -> float:
        return self.middle.imag

    @property
    def is_cut_off(self) -> bool:
        return any(each.is_cut_off for each in self.seen)


class Sorted(NamedTuple):
    zone: str  # of an entry or a position, or LEFT_OUT
    doubt: Doubt = ""
    player: str = ""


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
