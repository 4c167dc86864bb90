"""Every way in which a player could have started a meld."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

from scorekeeper.rummy.cards import ACE, KING, RANKS
from scorekeeper.rummy.melds import JOKER_RANK, Run, Shape, arrangements, run_of, set_of
from scorekeeper.rummy.rules import Need
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.seats import Pool, Seat, Seating, Spot
from scorekeeper.rummy.search.spread import places_in

Seats = tuple[Seat, ...]


class Starter(NamedTuple):
    owner: str
    shape: Shape
    seats: Seats
    # In a meld of wilds alone: the step at which one of them stands for itself, and that piece.
    itself: tuple[int, int] | None = None


def declared_starters(seating: Seating, meld: tuple[int, ...], budget: Budget) -> Iterator[Starter]:
    """The meanings of a meld that a player has declared."""
    pieces = seating.spread.pieces
    budget.spend(20 * len(meld))
    for shape, order in arrangements([pieces[index].card for index in meld], seating.rules):
        ranks = shape.ranks if isinstance(shape, Run) else [shape.rank] * shape.size
        seats = (
            Seat((meld[at],), rank, place, claim=(meld[at],))
            for at, rank, place in zip(order, ranks, places_in(shape), strict=True)
        )
        yield Starter(pieces[meld[0]].owner, shape, tuple(seats))


def found_starters(seating: Seating, owner: str, need: Need, budget: Budget) -> Iterator[Starter]:
    """The melds of one kind and size among a player's ungrouped cards.

    Each comes as many times over as the player has the cards for it.
    """
    themselves = _wilds_as_themselves(seating, owner)
    anchors = {*seating.own[owner], *themselves}
    if card := seating.spread.about:
        anchors = {spot for spot in anchors if spot[0] == card.suit or spot == ("", card.rank)}
    find = _sets if need.kind == "set" else _runs
    for shape, seats in find(seating, owner, anchors, need.size):
        budget.spend(5)
        if not shape:
            continue
        copies, has_natural = len(seating.spread.pieces), False
        used: dict[Pool, int] = {}
        for seat in seats:
            used[seat.claim] = times = used.get(seat.claim, 0) + 1
            has_natural |= seat.natural
            if len(seat.claim) < copies * times:
                copies = len(seat.claim) // times
        if not copies:
            continue
        if has_natural:
            yield from [Starter(owner, shape, seats)] * copies
            continue
        suit = shape.suit if isinstance(shape, Run) else ""
        steps = {seat.rank: n for n, seat in enumerate(seats) if seat.pool == seating.wilds}
        for rank, step in steps.items():
            for index in themselves.get((suit, rank), ()):
                yield from [Starter(owner, shape, seats, (step, index))] * copies


def _wilds_as_themselves(seating: Seating, owner: str) -> dict[Spot, list[int]]:
    spots: dict[Spot, list[int]] = {}
    for index in seating.own_wilds.get(owner, ()) if seating.rules.wild_natural else ():
        card = seating.spread.pieces[index].card
        for suit in ("", card.suit) if card.suit else ():
            spots.setdefault((suit, card.rank), []).append(index)
    return spots


def _sets(
    seating: Seating, owner: str, anchors: set[Spot], size: int
) -> Iterator[tuple[Shape | None, Seats]]:
    wilds = seating.own_wilds.get(owner, ())
    for rank in sorted(rank for suit, rank in anchors if not suit):
        own = seating.own[owner].get(("", rank), [])
        may_repeat = any(len(seat.claim) > 1 and not seat.bars for seat in own)
        choose = combinations_with_replacement if may_repeat else combinations
        wild = (Seat(seating.wilds, rank, "set", claim=wilds),) if wilds else ()
        for gaps in range(min(len(wilds), size) + 1) if rank != JOKER_RANK else [0]:
            for chosen in choose(own, size - gaps):
                seats = chosen + wild * gaps
                suits = "".join([seat.bars for seat in chosen])
                yield set_of(rank, size, suits, seating.rules), seats


def _runs(
    seating: Seating, owner: str, anchors: set[Spot], size: int
) -> Iterator[tuple[Shape | None, Seats]]:
    wilds, rules = seating.own_wilds.get(owner, ()), seating.rules
    wild = [[Seat(seating.wilds, rank, "run", claim=wilds)] for rank in RANKS] if wilds else []
    for suit in sorted({suit for suit, _ in anchors if suit}):
        # Twice round, so that a slice can run on past the king.
        own = [seating.own[owner].get((suit, rank), []) for rank in RANKS] * 2
        either = [seats + more for seats, more in zip(own, wild * 2, strict=True)] if wilds else own
        anchored = [(suit, rank) in anchors for rank in RANKS] * 2
        for low in RANKS:
            span = slice(low - ACE, low - ACE + size)
            if own[span].count([]) > len(wilds) or True not in anchored[span]:
                continue
            # Only the place of an ace can make one such run differ from another.
            has_ace = low == ACE or low + size > KING + 1
            shape = run_of(suit, low, ["run"] * size, rules)
            for seats in product(*either[span]) if shape else ():
                if has_ace:
                    shape = run_of(suit, low, [seat.place for seat in seats], rules)
                yield shape, seats
