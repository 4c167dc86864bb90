"""Turns a solution of the constraints into melds of actual cards."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.rummy.cards import Pin, Place
from scorekeeper.rummy.melds import Run, Set, Shape, next_rank, run_with
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.encoding import Encoding, RunLayoff
from scorekeeper.rummy.search.seats import Pool, Seat, Seating
from scorekeeper.rummy.search.spread import Layout, Meld
from scorekeeper.rummy.search.starters import Starter


class _Draft(NamedTuple):
    starter: Starter
    shape: Shape
    below: tuple[Seat, ...] = ()
    above: tuple[Seat, ...] = ()


def assemble(
    seating: Seating, encoding: Encoding, model: set[int], budget: Budget
) -> Layout | None:
    """None if a run would be too long; that solution is then ruled out for good."""
    budget.spend(5 * len(seating.spread.pieces))
    hosts = [host for host in encoding.hosts if host.variable in model]
    drafts = []
    for _, starter, _, layoffs in hosts:
        if isinstance(shape := starter.shape, Set):
            seats = tuple(seat for variable, seat in layoffs if variable in model)
            suits = "".join(sorted(shape.suits + "".join(seat.bars for seat in seats)))
            drafts.append(
                _Draft(starter, Set(shape.rank, shape.size + len(seats), suits), (), seats)
            )
    for suit, run_layoffs in encoding.run_layoffs.items():
        own = [host for host in hosts if host.starter.shape[0] == suit]
        # Where wilds are limited, each run has lay-offs of its own.
        for group in [[host] for host in own] if seating.rules.limits_wilds else [own]:
            runs = [_Draft(host.starter, host.starter.shape) for host in group]
            joins = group[0].variable if seating.rules.limits_wilds else 0
            laid = [each for each in run_layoffs if each.variable in model and each.host == joins]
            if (shared := _shared_out(runs, laid, seating.rules, budget)) is None:
                encoding.rule_out(suit, model)
                return None
            drafts += shared
    return _with_pieces(seating, drafts, [seat for out, seat in encoding.outs if out in model])


def _shared_out(
    runs: list[_Draft], layoffs: list[RunLayoff], rules: Rules, budget: Budget
) -> list[_Draft] | None:
    """The runs, with all the lay-offs among them."""
    if not runs:
        return None if layoffs else []
    for taller, rest in _grown(runs[0], layoffs, 1, rules):
        for longer, left in _grown(taller, rest, -1, rules):
            budget.spend(10)
            if (others := _shared_out(runs[1:], left, rules, budget)) is not None:
                return [longer, *others]
    return None


def _grown(
    draft: _Draft, layoffs: list[RunLayoff], direction: int, rules: Rules
) -> Iterator[tuple[_Draft, list[RunLayoff]]]:
    """The ways to lengthen one end of a run, longest first, with the lay-offs that remain."""
    run = draft.shape
    assert isinstance(run, Run)
    rank = next_rank(run, direction)
    choices = {e.seat.place: e for e in layoffs if e.seat.rank == rank and e.direction == direction}
    for place, layoff in choices.items():
        if shape := run_with(run, direction, place, rules):
            if direction > 0:
                longer = _Draft(draft.starter, shape, draft.below, (*draft.above, layoff.seat))
            else:
                longer = _Draft(draft.starter, shape, (layoff.seat, *draft.below), draft.above)
            rest = [each for each in layoffs if each is not layoff]
            yield from _grown(longer, rest, direction, rules)
    if direction > 0 or run.foot != "high":
        yield draft, layoffs


def _with_pieces(seating: Seating, drafts: list[_Draft], outs: list[Seat]) -> Layout:
    """Deals the actual pieces to the seats."""
    pieces = seating.spread.pieces
    pins: dict[int, Pin] = {}
    free = set(range(len(pieces))) - {d.starter.itself[1] for d in drafts if d.starter.itself}

    def take(seat: Seat, pool: Pool, owner: str) -> int:
        index = pool[0]
        if len(pool) > 1:
            index = min(sorted(free.intersection(pool)), key=lambda i: pieces[i].owner != owner)
        free.remove(index)
        if seat.pin:
            pins[index] = seat.pin
        return index

    # Starting melds have first pick, since they need their owner's cards.
    starts = [
        [
            itself[1] if itself and itself[0] == step else take(seat, seat.claim, owner)
            for step, seat in enumerate(seats)
        ]
        for owner, _, seats, itself, _ in (draft.starter for draft in drafts)
    ]
    melds = []
    for (starter, shape, below, above), start in zip(drafts, starts, strict=True):
        lower, upper = ([take(s, s.pool, starter.owner) for s in end] for end in (below, above))
        if seating.rules.limits_wilds:
            shape = shape._replace(wilds=sum(not s.natural for s in below + starter.seats + above))
        melds.append(Meld(starter.owner, shape, (*lower, *start, *upper), frozenset(start)))
    unplaced: dict[int, Place] = {take(seat, seat.pool, ""): seat.place for seat in outs}
    return Layout(tuple(melds), dict(sorted(unplaced.items())), pins)
