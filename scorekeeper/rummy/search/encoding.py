"""The rules of melding, written as constraints.

There is a variable for each possible starting meld, for each card that could be laid off at each
position, and for each card that stays out. Every card is used exactly once.

A lay-off on a run does not say which run it joins. It is enough that no more cards lie at a
position than there are runs that reach the one before, and that leaves far fewer cases to rule out.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.rummy.cards import KING, RANKS, SUITS, Place
from scorekeeper.rummy.melds import FULL_SET, JOKER_RANK, Run, Set, rank_at, run_exists
from scorekeeper.rummy.rules import Need
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.formula import Formula
from scorekeeper.rummy.search.seats import Pool, Seat, Seating
from scorekeeper.rummy.search.starters import Starter, declared_starters, found_starters

_USUAL_WILDS, _TWO_PACKS = 4, 108


class Host(NamedTuple):
    """A possible starting meld. A set comes with its possible lay-offs."""

    variable: int
    starter: Starter
    layoffs: list[tuple[int, Seat]]


class RunLayoff(NamedTuple):
    variable: int
    direction: int  # 1 on the top of a run, -1 at its foot
    seat: Seat


class Encoding:
    def __init__(self, seating: Seating, budget: Budget) -> None:
        cards = [piece.card for piece in seating.spread.pieces]
        wilds = sum(map(seating.rules.is_wild, cards))
        self.formula = Formula(budget, is_huge=wilds > _USUAL_WILDS or len(cards) > _TWO_PACKS)
        self.hosts: list[Host] = []
        self.run_layoffs: dict[str, list[RunLayoff]] = {suit: [] for suit in SUITS}
        self.meanings: dict[tuple[int, ...], list[Host]] = {}  # of each declared meld
        self.outs: list[tuple[int, Pool, Place]] = []
        self.aces: dict[int, list[tuple[int, Place]]] = defaultdict(list)
        self._seating = seating
        self._spread = seating.spread
        self._rules = seating.rules
        self._budget = budget
        self._uses: dict[Pool, list[int]] = defaultdict(list)
        self._claims: dict[Pool, list[int]] = defaultdict(list)
        self._as_itself: dict[int, list[int]] = defaultdict(list)
        for owner in dict.fromkeys(piece.owner for piece in self._spread.pieces):
            self._add_player(owner)
        for suit in SUITS:
            self._extend_runs(suit)
        for pool in seating.pools:
            self._account_for(pool)
        for claim, claimants in self._claims.items():
            self.formula.at_most(len(claim), claimants)
        for claimants in self._as_itself.values():
            self.formula.at_most(1, claimants)

    def rule_out(self, line: str | int, model: set[int], unless: Sequence[int] = ()) -> None:
        """Forbids the way in which a solution has the runs of one suit or the sets of one rank."""
        hosts = [host for host in self.hosts if host.starter.shape[0] == line]
        variables = [
            *(host.variable for host in hosts),
            *(variable for host in hosts for variable, _ in host.layoffs),
            *(layoff.variable for layoff in self.run_layoffs.get(str(line), ())),
        ]
        self.formula.any_of(*unless, *(-each if each in model else each for each in variables))

    def _add_player(self, owner: str) -> None:
        hosts: list[Host] = []
        for meld in self._spread.declared:
            if self._spread.pieces[meld[0]].owner == owner:
                meanings = list(
                    map(self._host, declared_starters(self._seating, meld, self._budget))
                )
                self.formula.exactly(1, [host.variable for host in meanings])
                self.meanings[meld] = meanings
                hosts += meanings
        contract = self._rules.contract if owner in self._spread.must_start else ()
        usual = (Need("set", self._rules.min_set), Need("run", self._rules.min_run))
        for need in dict.fromkeys(contract or usual):
            for starter in found_starters(self._seating, owner, need, self._budget):
                hosts += [self._host(starter) for _ in range(starter.copies)]
        if contract:
            self._meet_contract(hosts)
        elif owner in self._spread.must_start:
            self.formula.any_of(*(host.variable for host in hosts))

    def _meet_contract(self, hosts: list[Host]) -> None:
        """Exactly as many sets and runs as asked for, and enough of them of each size."""
        for kind in ("set", "run"):
            own = [h for h in hosts if isinstance(h.starter.shape, Run) == (kind == "run")]
            sizes = Counter(need.size for need in self._rules.contract if need.kind == kind)
            self.formula.at_most(sizes.total(), [host.variable for host in own])
            for size in sizes:
                long_enough = [host.variable for host in own if host.starter.shape.size >= size]
                self.formula.at_least(sum(sizes[n] for n in sizes if n >= size), long_enough)

    def _host(self, starter: Starter) -> Host:
        host = Host(self.formula.variable(), starter, [])
        self.hosts.append(host)
        taken: set[Pool] = set()
        for seat in starter.seats:
            # A count cannot hold one variable twice, so a second card of a pool gets a twin.
            variable = self.formula.twin(host.variable) if seat.pool in taken else host.variable
            taken.add(seat.pool)
            self._use(variable, seat)
            self._claims[seat.claim].append(variable)
        if starter.itself:
            self._as_itself[starter.itself[1]].append(host.variable)
        if isinstance(starter.shape, Set):
            self._extend_set(host, starter.shape)
        return host

    def _use(self, variable: int, seat: Seat) -> None:
        self._uses[seat.pool].append(variable)
        if self._seating.is_ace(seat.pool[0]):
            self.aces[seat.pool[0]].append((variable, seat.place))

    def _copies(self, seat: Seat, most: int) -> list[int]:
        """Variables for a first card in this seat, a second, and so on."""
        variables = [self.formula.variable() for _ in range(min(most, len(seat.pool)))]
        for variable in variables:
            self._use(variable, seat)
        for first, second in pairwise(variables):
            self.formula.any_of(-second, first)
        return variables

    def _extend_set(self, host: Host, shape: Set) -> None:
        limited = not self._rules.set_duplicates or shape.rank == JOKER_RANK
        room = FULL_SET - shape.size if limited else len(self._spread.pieces)
        by_suit: dict[str, list[int]] = defaultdict(list)
        for seat in self._seating.fillers("", shape.rank):
            for variable in self._copies(seat, 0 if seat.bars in tuple(shape.suits) else room):
                self.formula.any_of(-variable, host.variable)
                host.layoffs.append((variable, seat))
                by_suit[seat.bars].append(variable)
        self.formula.at_most(room, [variable for variable, _ in host.layoffs])
        for suit in filter(None, by_suit):
            self.formula.at_most(1, by_suit[suit])

    def _extend_runs(self, suit: str) -> None:
        runs = {
            host.variable: shape
            for host in self.hosts
            if isinstance(shape := host.starter.shape, Run) and shape.suit == suit
        }
        for direction in (1, -1) if runs else ():
            self._extend_ends(suit, runs, direction)
        # A run holds each rank once. This settles nearly every case; assembly catches the rest.
        for rank in RANKS if runs else ():
            laid = [each.variable for each in self.run_layoffs[suit] if each.seat.rank == rank]
            free = [host for host, run in runs.items() if (rank - run.low) % KING >= run.size]
            self.formula.no_more_than(laid, free)

    def _extend_ends(self, suit: str, runs: dict[int, Run], direction: int) -> None:
        wraps = self._rules.ace_runs == "wrap"

        def position(number: int) -> int:
            return rank_at(number) if wraps else number

        ends: dict[int, list[tuple[int, Place]]] = defaultdict(list)
        for host, run in runs.items():
            end = run.low + run.size - 1 if direction > 0 else run.low
            ends[position(end)].append((host, run.foot if direction < 0 else ""))
        first = min(ends) + 1 if direction > 0 else max(ends) - 1
        ahead = (position(first + direction * step) for step in range(KING))
        laid: dict[int, list[int]] = defaultdict(list)
        for at in (at for at in ahead if run_exists(at, 1, self._rules)):
            reachable = wraps or ends[at - direction]
            for seat in self._seating.fillers(suit, rank_at(at)) if reachable else ():
                # A low ace is the first card of its run, and a high ace never is.
                for variable in self._copies(
                    seat, 0 if (direction, seat.place) == (1, "low") else len(runs)
                ):
                    self.run_layoffs[suit].append(RunLayoff(variable, direction, seat))
                    ends[at].append((variable, seat.place if direction < 0 else ""))
                    laid[at].append(variable)
        for at, here in ends.items():
            beyond = laid[position(at + direction)]
            self.formula.no_more_than(beyond, [end for end, place in here if place != "low"])
            self.formula.no_more_than([end for end, place in here if place == "high"], beyond)

    def _account_for(self, pool: Pool) -> None:
        for place in self._seating.loose_places(pool[0]):
            outs = self._copies(Seat(pool, 0, place), len(pool))
            self.outs += [(variable, pool, place) for variable in outs]
        self.formula.exactly(len(pool), self._uses[pool])
