"""Which card of a group lies on which."""

import math
from itertools import pairwise

from scorekeeper.photo.outlines import Outline

# In index lengths: how far an outline's edge may be from the card's.
_BLUR = 0.2
# An index can go unread without being covered, in glare or outside the picture.
_UNREAD_WEIGHT = 0.4
# Cards are spread by short steps. This is the cost of a step of one card's width.
_STEP_WEIGHT = 0.5
_TIE = 0.05

Order = list[int]


def bottom_first(outlines: list[Outline], index_length: float) -> Order:
    """The order in which the indices that were read lie bare, and the others are covered."""
    stack = _Stack(outlines, index_length)
    along = stack.from_end_to_end()
    orders = [*map(stack.improved, (along, along[::-1], stack.peeled()))]
    least = min(map(stack.cost, orders))
    return next(order for order in orders if stack.cost(order) < least + _TIE)


class _Stack:
    def __init__(self, outlines: list[Outline], index_length: float) -> None:
        def cover(spots: list[complex]) -> list[list[float]]:
            depths = ([each.depth(spot) / index_length for each in outlines] for spot in spots)
            return [[0.5 + math.tanh(depth / _BLUR) / 2 for depth in row] for row in depths]

        self.showing = [cover(each.showing) for each in outlines]
        self.hidden = [cover(each.hidden) for each in outlines]
        self.steps = [
            [abs(one.centre - other.centre) / (2 * one.half.real) for other in outlines]
            for one in outlines
        ]
        # Where nothing else decides, as with cards side by side, the leftmost comes first.
        self.cards = sorted(range(len(outlines)), key=lambda card: outlines[card].centre.real)

    def from_end_to_end(self) -> Order:
        order = [max(self.cards, key=lambda card: max(self.steps[card]))]
        while left := [card for card in self.cards if card not in order]:
            order.append(min(left, key=self.steps[order[-1]].__getitem__))
        return order

    def peeled(self) -> Order:
        """Again and again, the card that shows no index over any that is left."""
        order: Order = []

        def as_next(card: int) -> float:
            others = [other for other in left if other != card]
            step = self.steps[order[-1]][card] if order else 0
            return _covered(self.showing[card], others) + 0.03 * step

        while left := [card for card in self.cards if card not in order]:
            order.append(min(left, key=as_next))
        return order

    def improved(self, order: Order) -> Order:
        """By swapping neighbours."""
        order = list(order)
        for place in [*range(len(order) - 1)] * 2:
            swapped = [*order[:place], order[place + 1], order[place], *order[place + 2 :]]
            if self.cost(swapped, place, 2) < self.cost(order, place, 2) - _TIE:
                order = swapped
        return order

    def cost(self, order: Order, start: int = 0, count: int | None = None) -> float:
        """How unlikely the order is, or that part of it."""
        stop = start + (count or len(order))
        cost = sum(
            _covered(self.showing[card], order[place + 1 :])
            - _UNREAD_WEIGHT * _covered(self.hidden[card], order[place + 1 :])
            for place, card in enumerate(order[start:stop], start)
        )
        way = pairwise(order[max(start - 1, 0) : stop + 1])
        return cost + _STEP_WEIGHT * sum(self.steps[one][other] for one, other in way)


def _covered(spots: list[list[float]], above: Order) -> float:
    return sum(max((spot[card] for card in above), default=0) for spot in spots)
