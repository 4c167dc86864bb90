"""Every way in which a player could have started a meld."""

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

from scorekeeper.rummy.cards import ACE, KING, RANKS
from scorekeeper.rummy.melds import (
    JOKER_RANK,
    Run,
    Shape,
    arrangements,
    naturals_in,
    places_in,
    rank_at,
    room_for_wilds,
    run_of,
    run_sizes,
    set_of,
)
from scorekeeper.rummy.rules import Need, Rules
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.seats import Pool, Seat, Seating, Spot
from scorekeeper.rummy.wild_pins import pins_in

Seats = tuple[Seat, ...]


class Starter(NamedTuple):
    owner: str
    shape: Shape
    seats: Seats
    # In a meld of wilds alone: the step at which one of them stands for itself, and that piece.
    itself: tuple[int, int] | None = None
    core: Run | None = None  # of a declared run: the part that went down, if not all of it


def declared_starters(seating: Seating, meld: tuple[int, ...], budget: Budget) -> Iterator[Starter]:
    """The meanings of a meld that a player has declared."""
    rules, first = seating.rules, seating.spread.pieces[meld[0]]
    cards = [seating.spread.pieces[index].card for index in meld]
    budget.spend(20 * len(meld))
    for way in arrangements(cards, rules):
        shape, naturals = way.shape, naturals_in(cards, way, rules)
        spots = zip(way.order, shape.ranks, places_in(shape), naturals, strict=True)
        choices = [
            [Seat((meld[at],), rank, place, natural, "", (meld[at],), pin) for pin in pins]
            for (at, rank, place, natural), pins in zip(
                spots, pins_in(cards, way, rules), strict=True
            )
        ]
        cores: Sequence[Run | None] = [None]
        may_have_grown = first.use != "start" and first.owner in seating.spread.must_start
        if rules.runs_kept_apart and may_have_grown and isinstance(shape, Run):
            cores = [None, *_shorter_starts(shape, naturals, rules)]
        for seats, core in product(product(*choices), cores):
            yield Starter(first.owner, shape, seats, core=core)


def _shorter_starts(run: Run, naturals: Sequence[bool], rules: Rules) -> Iterator[Run]:
    """A run is entered as it lies, and the lay-off that closed a gap may be one of its cards."""
    least = min(need.size for need in rules.contract if need.kind == "run")
    for size in range(least, run.size):
        for step in range(run.size - size + 1):
            wilds = naturals[step : step + size].count(False)
            core = Run(run.suit, rank_at(run.low + step), size, wilds=wilds)
            if wilds < size and room_for_wilds(core, rules) >= 0:
                yield core


def found_starters(
    seating: Seating, owner: str, needs: Sequence[Need], budget: Budget
) -> Iterator[Starter]:
    """The melds among a player's ungrouped cards that could meet any of these needs."""
    rules, wanted = seating.rules, dict.fromkeys(needs)
    wilds = 0
    if rules.limits_wilds:
        wilds = sum(p.owner == owner and rules.is_wild(p.card) for p in seating.spread.pieces)
    runs = (need.size for need in needs if need.kind == "run")
    longer = (Need("run", size) for least in runs for size in run_sizes(least, wilds, rules))
    for need in wanted | dict.fromkeys(longer):
        starters = _of_one_size(seating, owner, need, budget)
        if rules.limits_wilds:
            starters = _within_limit(starters, rules)
        if need not in wanted and not rules.runs_kept_apart:
            starters = (each for each in starters if _needs_both_ends(each, rules))
        yield from starters


def _within_limit(starters: Iterator[Starter], rules: Rules) -> Iterator[Starter]:
    for starter in starters:
        shape = starter.shape._replace(wilds=sum(not seat.natural for seat in starter.seats))
        if room_for_wilds(shape, rules) >= 0:
            yield starter._replace(shape=shape)


def _needs_both_ends(run: Starter, rules: Rules) -> bool:
    """Without the card at either end, it would be over the limit for wilds."""
    return run.seats[0].natural and run.seats[-1].natural and not room_for_wilds(run.shape, rules)


def _of_one_size(seating: Seating, owner: str, need: Need, budget: Budget) -> Iterator[Starter]:
    """The melds of one kind and size among a player's ungrouped cards.

    Each comes as many times over as the player has the cards for it.
    """
    themselves = _wilds_as_themselves(seating, owner)
    anchors = {*seating.anchors[owner], *themselves}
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
