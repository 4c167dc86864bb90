"""What was seen in a photo, as a plain value that needs none of the reader's libraries."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count

from scorekeeper.photo.pose import Pose
from scorekeeper.rummy.cards import SUITS
from scorekeeper.rummy.sorting import SeenCard

Point = tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class PicturedCard(SeenCard):
    """With its place in the picture, in pixels."""

    index: Pose
    outline: tuple[Point, Point, Point, Point]


@dataclass(frozen=True)
class SeenPhoto:
    size: tuple[int, int]
    # Cards that touch or overlap, each group from its bottom card up, from left to right.
    groups: tuple[tuple[PicturedCard, ...], ...] = ()
    is_too_far: bool = False

    @property
    def cards(self) -> list[PicturedCard]:
        return [card for group in self.groups for card in group]

    def numbered(self, first: int) -> "SeenPhoto":
        numbers = count(first)
        groups = (tuple(replace(it, number=next(numbers)) for it in each) for each in self.groups)
        return replace(self, groups=tuple(groups))


def by_suit(cards: Iterable[SeenCard]) -> list[SeenCard]:
    return sorted(cards, key=lambda each: (SUITS.find(each.card.suit), each.card.rank))
