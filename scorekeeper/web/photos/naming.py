"""The question "Which card is this?", for a card in a photo that was not read for sure."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeeper.photo.seen import PicturedCard, SeenPhoto
from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.sorting import UNREAD, Group, SeenCard


class Naming(NamedTuple):
    seen: SeenCard
    photo: int
    pictured: PicturedCard
    offered: list[Card]  # the likeliest first

    @property
    def reach(self) -> int:
        """Half the side of a square that shows the card's corner, or all of a card without one."""
        return round(self.pictured.index.length * (2 if self.seen.others else 3))

    @property
    def degrees(self) -> int:
        return round(math.degrees(self.pictured.index.turn))


def is_unsure(seen: SeenCard) -> bool:
    return seen.is_doubtful or seen.card == UNREAD


def namings(
    cards: Iterable[SeenCard], groups: Sequence[Group], photos: Sequence[SeenPhoto], round_: Round
) -> list[Naming]:
    """The joker and the special cards come first for an unread card, where the deck has them."""
    pictured = {it.number: (at, it) for at, each in enumerate(photos) for it in each.cards}
    free = Counter(round_.rules.deck(len(round_.players)))
    free.subtract(it.card for group in groups for it in group.seen if not is_unsure(it))
    pictures = [card for card in free if card.name]

    def offered(seen: SeenCard) -> list[Card]:
        first = pictures if seen.card == UNREAD or seen.card.name else []
        likely = dict.fromkeys((seen.card, *first, *seen.others))
        return [card for card in likely if free[card] > 0]

    return [Naming(each, *pictured[each.number], offered(each)) for each in cards]
