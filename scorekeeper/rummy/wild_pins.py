"""What a wild stands for, where it scores as that card.

The search pins it with just the detail that the score needs: `8`, `QS` if that queen has a value
of its own, or `A=low` if aces differ by place.
"""

from collections.abc import Sequence

from scorekeeper.rummy.cards import ACE, SUITS, Card, Pin, Place
from scorekeeper.rummy.melds import Arrangement, Run, ace_places, is_natural, places_in
from scorekeeper.rummy.rules import Rules

Pins = Sequence[Pin | None]


def scores_as_card(card: Card, rules: Rules) -> bool:
    return rules.wilds_score_as_cards and rules.is_wild(card)


def pins_at(card: Card, suit: str, rank: int, place: Place, rules: Rules) -> Pins:
    """At this rank in a run of this suit or, with no suit, in a set. None is the card's own."""
    if not scores_as_card(card, rules):
        return (None,)
    aces = {rules.natural_value(Card(ACE), each) for each in ace_places(rules)}
    pin = Pin(place if rank == ACE and len(aces) > 1 else "", rank)
    may_be_itself = rules.wild_natural and card.rank == rank
    if not may_be_itself and not any(c.suit and c.rank == rank for c, _ in rules.card_values):
        return (pin,)
    own = card.suit if is_natural(card, suit, rank, rules) else ""
    suits = suit or (card.pin and card.pin.suit) or own or SUITS
    return [pin._replace(suit=each) for each in suits]


def pins_in(cards: Sequence[Card], way: Arrangement, rules: Rules) -> list[Pins]:
    """For each card of a meld, in the order in which they lie."""
    shape, order = way
    suit = shape.suit if isinstance(shape, Run) else ""
    seats = zip(order, shape.ranks, places_in(shape), strict=True)
    return [pins_at(cards[at], suit, rank, place, rules) for at, rank, place in seats]


def with_pin(card: Card, pin: Pin | None) -> Card:
    """The card as it is valued. What a player has pinned already is kept."""
    if not pin:
        return card
    said = card.pin or pin
    return card.pinned(Pin(pin.place or said.place, pin.rank, pin.suit or said.suit))
