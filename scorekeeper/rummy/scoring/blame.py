"""Names the cards that fit nowhere, and the slip of the finger that would explain them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.rummy.cards import KING, SUITS, Card
from scorekeeper.rummy.melds import Run, Shape, can_be_melded, rank_at
from scorekeeper.rummy.problems import Problem
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.round import Round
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
        if slip and slip[0] in indexes:
            why = Remark("slip", (spread.pieces[slip[0]].card,), (slip[1],))
        elif any(card.is_special for card in cards):
            why = Remark("never_melded")
        elif pins := tuple(card for card in cards if card.pin):
            why = Remark("check_pins", pins)
        elif spread.rules.limits_wilds and any(map(spread.rules.is_wild, cards)):
            why = Remark(f"wilds_{spread.rules.wild_limit}")
        else:
            why = Remark("check_cards")
        yield Problem("no_place", player, cards, why)


def _near_miss(
    round_: Round, spread: Spread, layout: Layout, budget: Budget
) -> tuple[int, Card] | None:
    """A homeless card, and a similar one in whose place the whole table would be legal."""
    if not 0 < len(layout.unplaced) <= _MOST_SUSPECTS:
        return None
    unclaimed = Counter(round_.rules.deck(len(round_.players)))
    unclaimed.subtract(card.face for entry in round_.entered.values() for card in entry.cards)
    with budget.at_most(_NEAR_MISS_STEPS):
        # Of a card that was claimed twice, either claim may be the slip.
        for index in (at for at in layout.unplaced if unclaimed[spread.pieces[at].card.face] >= 0):
            for card in _look_alikes(spread.pieces[index].card):
                others = [spread.pieces[other].card for other in layout.unplaced if other != index]
                # A slip that left other cards homeless too was a slip on one of their neighbours.
                is_linked = not others or any(o.is_joker or _is_near(card, o) for o in others)
                if unclaimed[card] <= 0 or not is_linked:
                    continue
                mended = _mended(spread, layout, index, card)
                if _has_company(mended) and Solver(mended, budget).solve():
                    return index, card
    return None


def _mended(spread: Spread, layout: Layout, index: int, card: Card) -> Spread:
    """The spread with another card at this index, less the melds that can stay as they lie."""
    pieces = list(spread.pieces)
    pieces[index] = piece = pieces[index]._replace(card=card)
    if spread.must_start:  # Who has started what depends on the whole table.
        return replace(spread, pieces=tuple(pieces))
    kept = list(layout.unplaced)
    for meld in layout.melds:
        own = (pieces[at].card for at in meld.pieces if pieces[at].owner == piece.owner)
        if _adjoins(card, meld.shape) or any(_is_near(card, other) for other in own):
            kept += meld.pieces
    kept.sort()
    declared = tuple(tuple(map(kept.index, meld)) for meld in spread.declared if meld[0] in kept)
    return replace(spread, pieces=tuple(pieces[at] for at in kept), declared=declared)


def _has_company(spread: Spread) -> bool:
    """A quick test that most wrong guesses fail: each card needs two near it, or wilds."""
    cards = [piece.card for piece in spread.pieces]
    least = spread.rules.min_set - sum(map(spread.rules.is_wild, cards))
    return least <= 1 or all(
        spread.rules.is_wild(card) or sum(_is_near(card, other) for other in cards) >= least
        for card in cards
    )


def _adjoins(card: Card, shape: Shape) -> bool:
    if isinstance(shape, Run):
        return card.suit == shape.suit and (card.rank - shape.low + 1) % KING <= shape.size + 1
    return card.rank == shape.rank


def _is_near(card: Card, other: Card) -> bool:
    """Whether one starting meld could hold both."""
    apart = (card.rank - other.rank) % KING
    return card.rank == other.rank or (card.suit == other.suit and not 2 < apart < KING - 2)


def _look_alikes(card: Card) -> list[Card]:
    """The other suit of its colour first, then its neighbours on the keypad."""
    if card.name or card.pin:
        return []
    seat = SUITS.index(card.suit)
    twin, *others = (Card(card.rank, SUITS[(seat + step) % len(SUITS)]) for step in (2, 1, 3))
    return [twin, *(Card(rank_at(card.rank + step), card.suit) for step in (1, -1)), *others]
