"""Indexes a spread by where each card could sit.

Equal cards form a *pool*. A lay-off takes any card of its pool, since it does not matter whose
copy lies where; only a starting meld must *claim* its owner's copy.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.rummy.cards import ACE, RANKS, SUITS, Card, Pin, Place
from scorekeeper.rummy.melds import (
    JOKER_RANK,
    ace_places,
    fits_set,
    is_natural,
    places_in_run,
    stands_for,
    suit_taken,
)
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.search.spread import Piece, Spread
from scorekeeper.rummy.wild_pins import pins_at, scores_as_card

Pool = tuple[int, ...]  # the indexes of interchangeable pieces
Spot = tuple[str, int]  # a run's suit, or "" for a set, and a rank
_Fit = tuple[Spot, Place, bool, str, Pin | None]  # with `natural`, `bars` and `pin`, as in a Seat


class Seat(NamedTuple):
    """One position in a meld, and the cards that can fill it."""

    pool: Pool
    rank: int
    place: Place
    natural: bool = False
    bars: str = ""  # the suit that it takes from the rest of a set
    claim: Pool = ()
    pin: Pin | None = None


class Seating:
    def __init__(self, spread: Spread) -> None:
        self.spread = spread
        self.rules = spread.rules
        self._fits = _fits_under(spread.rules)
        self.pools: list[Pool] = []
        self.wilds: Pool = ()  # those that may stand for anything
        self.layoffs: dict[Spot, list[Seat]] = defaultdict(list)
        self.own: dict[str, dict[Spot, list[Seat]]] = defaultdict(lambda: defaultdict(list))
        self.own_wilds: dict[str, Pool] = {}
        self.anchors: dict[str, set[Spot]] = defaultdict(set)  # where each player has a natural
        self.wild_count = sum(self.rules.is_wild(piece.card) for piece in spread.pieces)
        self.aces = [
            index
            for index, (_, card, _) in enumerate(spread.pieces)
            if card.rank == ACE and not self.rules.is_wild(card)
        ]
        declared = {index for meld in spread.declared for index in meld}
        groups: dict[Hashable, list[int]] = defaultdict(list)
        for index in range(len(spread.pieces)):
            if index not in declared:
                groups[self._pool_key(index)].append(index)
        for key, indexes in groups.items():
            self.pools.append(pool := tuple(indexes))
            if key is None:
                self.wilds, self.own_wilds = pool, self._claims(pool)
            else:
                self._seat(pool)
        # The pools of wilds that score as what they stand for. A declared one is alone in its pool.
        self.scored_as_cards: list[Pool] = []
        if self.rules.wilds_score_as_cards:
            pools = (*self.pools, *((index,) for index in sorted(declared)))
            self.scored_as_cards = [
                p for p in pools if scores_as_card(spread.pieces[p[0]].card, self.rules)
            ]
        for rank in RANKS if self.wilds else ():
            self.layoffs["", rank].append(Seat(self.wilds, rank, "set"))
            in_a_run = Seat(self.wilds, rank, "run")
            for suit in SUITS:
                self.layoffs[suit, rank].append(in_a_run)

    def loose_seats(self, pool: Pool) -> list[Seat]:
        """How a pool's cards may be valued when they are in no meld that we can see."""
        usual = [Seat(pool, 0, "set")]
        if not (self.spread.has_unseen and (pool[0] in self.aces or pool in self.scored_as_cards)):
            return usual
        places = ace_places(self.rules)
        by_pin = {
            pin or place: Seat(pool, 0, place, pin=pin)
            for _, place, _, _, pin in self._fits(self.spread.pieces[pool[0]].card)
            if place == "run" or place in places
        }
        return list(by_pin.values()) or usual

    def pins_for(self, pool: Pool) -> list[Pin]:
        """All that one of these wilds could stand for, whatever else is on the table."""
        fits = self._fits(self.spread.pieces[pool[0]].card)
        places = ("run", *ace_places(self.rules))
        pins = {pin for _, place, _, _, pin in fits if pin and place in places}
        return sorted(pins, key=lambda pin: (pin.rank, pin))

    def _pool_key(self, index: int) -> Hashable:
        piece = self.spread.pieces[index]
        if index in self.aces:
            return index  # its own fate matters
        if piece.card.pin or piece.use == "start":
            return piece
        return self._wild_key(piece) if self.rules.is_wild(piece.card) else piece.card

    def _wild_key(self, piece: Piece) -> Hashable:
        """None for the usual wild, which can take the place of any other."""
        rules, card = self.rules, piece.card
        may_be_itself = rules.wild_may_be_itself and not card.is_joker
        if rules.wilds_score_as_cards:
            return piece if may_be_itself else (piece.owner, piece.use, rules.value(card, "set"))
        opens_otherwise = rules.opening and card.is_joker and rules.joker_value != "same"
        return card if may_be_itself or opens_otherwise else None

    def _claims(self, pool: Pool) -> dict[str, Pool]:
        claims: dict[str, Pool] = {}
        for index in pool:
            owner, _, use = self.spread.pieces[index]
            if use != "layoff":
                claims[owner] = (*claims.get(owner, ()), index)
        return claims

    def _seat(self, pool: Pool) -> None:
        _, card, use = self.spread.pieces[pool[0]]
        claims = self._claims(pool)
        for spot, place, natural, bars, pin in self._fits(card):
            seat = Seat(pool, spot[1], place, natural, bars, pool, pin)
            for owner, claim in claims.items():
                self.own[owner][spot].append(seat if claim == pool else seat._replace(claim=claim))
                if natural:
                    self.anchors[owner].add(spot)
            if use != "start":
                self.layoffs[spot].append(seat)


@lru_cache(maxsize=64)
def _fits_under(rules: Rules) -> Callable[[Card], list[_Fit]]:
    """In two steps, because hashing the rules for each card would cost what it saves."""
    return lru_cache(maxsize=256)(lambda card: list(_fits(card, rules)))


def _fits(card: Card, rules: Rules) -> Iterator[_Fit]:
    """Everywhere that a card could lie, whatever else is on the table."""
    identity = stands_for(card, rules)
    if not identity:
        return
    for rank in RANKS if identity[0] is None else [identity[0]]:
        if fits_set(card, rank, rules):
            natural, bars = is_natural(card, "", rank, rules), suit_taken(card, rules)
            for pin in pins_at(card, "", rank, "set", rules):
                yield ("", rank), "set", natural, bars, pin
        for suit in (identity[1] or SUITS) if rank != JOKER_RANK else "":
            for place in places_in_run(card, suit, rank, rules):
                (pin,) = pins_at(card, suit, rank, place, rules)
                yield (suit, rank), place, is_natural(card, suit, rank, rules), "", pin
