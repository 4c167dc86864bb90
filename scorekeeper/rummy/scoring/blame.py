"""Names the cards that fit nowhere, and the slip of the finger that would explain them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.rummy.cards import SUITS, Card, labelled
from scorekeeper.rummy.melds import can_be_melded, rank_at
from scorekeeper.rummy.problems import Problem
from scorekeeper.rummy.rounds import Round
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.solver import Solver
from scorekeeper.rummy.search.spread import Layout, Spread

_NEAR_MISS_STEPS = 8_000
_MOST_SUSPECTS = 4


def homeless_cards(
    round_: Round, spread: Spread, layout: Layout, budget: Budget
) -> Iterator[Problem]:
    slip = None if spread.has_unseen else _near_miss(round_, spread, layout, budget)
    # Melds that we cannot see may hold any card that a meld can hold.
    homeless = [
        index
        for index in layout.unplaced
        if not (spread.has_unseen and can_be_melded(spread.pieces[index].card, spread.rules))
    ]
    for player in round_.entered:
        indexes = [index for index in homeless if spread.pieces[index].owner == player]
        if not indexes:
            continue
        cards = tuple(spread.pieces[index].card for index in indexes)
        one = len(cards) == 1
        if slip and slip[0] in indexes:
            wrong = "it" if one else spread.pieces[slip[0]].card.label
            way_out = f"Was {wrong} {slip[1].label}?"
        elif any(card.is_special for card in cards):
            way_out = "Special cards are never melded, so they belong in the hand."
        elif pins := [str(card) for card in cards if card.pin]:
            way_out = f"Check {' '.join(pins)}, which says where the card lies."
        else:
            way_out = f"Check {'it' if one else 'them'}, or look for a card that was not entered."
        message = f"{player}’s {labelled(cards)} {'fits' if one else 'fit'} no meld. {way_out}"
        yield Problem("no_place", message, player, cards)


def _near_miss(
    round_: Round, spread: Spread, layout: Layout, budget: Budget
) -> tuple[int, Card] | None:
    """A homeless card, and a similar one in whose place the whole table would be legal."""
    if not 0 < len(layout.unplaced) <= _MOST_SUSPECTS:
        return None
    unclaimed = Counter(round_.rules.deck(len(round_.players)))
    unclaimed.subtract(card.face for entry in round_.entered.values() for card in entry.cards)
    with budget.at_most(_NEAR_MISS_STEPS):
        for index in layout.unplaced:
            for card in _look_alikes(spread.pieces[index].card):
                others = [spread.pieces[other].card for other in layout.unplaced if other != index]
                # A slip that left other cards homeless too was a slip on one of their neighbours.
                if unclaimed[card] <= 0 or (others and not _is_near(card, others)):
                    continue
                pieces = list(spread.pieces)
                pieces[index] = pieces[index]._replace(card=card)
                if Solver(replace(spread, pieces=tuple(pieces)), budget).solve():
                    return index, card
    return None


def _is_near(card: Card, others: list[Card]) -> bool:
    ranks = {rank_at(card.rank + step) for step in (-2, -1, 1, 2)}
    return any(
        other.is_joker
        or other.rank == card.rank
        or (other.suit == card.suit and other.rank in ranks)
        for other in others
    )


def _look_alikes(card: Card) -> list[Card]:
    """The other suit of its colour first, then its neighbours on the keypad."""
    if card.name or card.pin:
        return []
    seat = SUITS.index(card.suit)
    twin, *others = (Card(card.rank, SUITS[(seat + step) % len(SUITS)]) for step in (2, 1, 3))
    return [twin, *(Card(rank_at(card.rank + step), card.suit) for step in (1, -1)), *others]
