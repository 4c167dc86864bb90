"""The rules of melding, written as constraints.

There is a variable for each possible starting meld, for each card that could be laid off at each
position, and for each card that stays out. Every card is used exactly once.

A lay-off on a run does not say which run it joins. It is enough that no more cards lie at a
position than there are runs that reach the one before, and that leaves far fewer cases to rule out.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.rummy.cards import ACE, KING, RANKS, SUITS, Place
from scorekeeper.rummy.melds import FULL_RUN, FULL_SET, Run, Set, has_limit
from scorekeeper.rummy.rules import Need
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.contract import meet_contract
from scorekeeper.rummy.search.formula import Formula
from scorekeeper.rummy.search.limited import chain, limit_wilds
from scorekeeper.rummy.search.reach import most_abreast, position, seats_in_reach
from scorekeeper.rummy.search.seats import Pool, Seat, Seating
from scorekeeper.rummy.search.starters import Starter, declared_starters, found_starters
from scorekeeper.rummy.search.worths import Worths

_USUAL_WILDS, _LISTED_WILDS, _TWO_PACKS = 4, 8, 108


class Host(NamedTuple):
    """A possible starting meld. A set comes with its possible lay-offs."""

    variable: int
    starter: Starter
    wilds: int
    layoffs: list[tuple[int, Seat]]


class RunLayoff(NamedTuple):
    variable: int
    direction: int  # 1 on the top of a run, -1 at its foot
    seat: Seat
    host: int = 0  # the run that it joins, if the table limits wilds


class Encoding:
    def __init__(self, seating: Seating, budget: Budget) -> None:
        # Listing what wilds add up to takes many short searches, at which Gluecard is far better.
        most_wilds = _LISTED_WILDS if seating.scored_as_cards else _USUAL_WILDS
        is_huge = seating.wild_count > most_wilds or len(seating.spread.pieces) > _TWO_PACKS
        self.formula = Formula(budget, is_huge=is_huge)
        self.worths = Worths(seating, self.formula, budget)
        self.hosts: list[Host] = []
        self.run_layoffs: dict[str, list[RunLayoff]] = {suit: [] for suit in SUITS}
        self.meanings: dict[tuple[int, ...], list[Host]] = {}  # of each declared meld
        self.outs: list[tuple[int, Seat]] = []
        self.aces: dict[int, list[tuple[int, Place]]] = {index: [] for index in seating.aces}
        self._seating = seating
        self._spread = seating.spread
        self._rules = seating.rules
        self._budget = budget
        self._uses: dict[Pool, list[int]] = defaultdict(list)
        self._claims: dict[Pool, list[int]] = defaultdict(list)
        # The starters that take a second card, a third and so on from one player's part of a pool.
        self._repeats: dict[tuple[Pool, Pool, int], list[int]] = defaultdict(list)
        self._as_itself: dict[int, list[int]] = defaultdict(list)
        self._runs: dict[str, list[tuple[Host, Run]]] = defaultdict(list)
        self._most_abreast = most_abreast(self._spread)
        for owner in dict.fromkeys(piece.owner for piece in self._spread.pieces):
            self._add_player(owner)
        self._count_repeats()
        for suit, runs in self._runs.items():
            (self._extend_each if self._rules.limits_wilds else self._extend_runs)(suit, runs)
        for pool in seating.pools:
            self._account_for(pool)
        for claim, claimants in self._claims.items():
            self.formula.at_most(len(claim), claimants)
        for claimants in self._as_itself.values():
            self.formula.at_most(1, claimants)
        self.worths.count()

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
        found = found_starters(self._seating, owner, contract or usual, self._budget)
        hosts += map(self._host, found)
        if contract:
            started = [(h.variable, h.starter.core or h.starter.shape) for h in hosts]
            meet_contract(self.formula, self._rules, started)
        elif owner in self._spread.must_start:
            self.formula.any_of(*(host.variable for host in hosts))

    def _host(self, starter: Starter) -> Host:
        variable = self.formula.variable()
        pools: list[Pool] = []
        for seat in starter.seats:
            if seat.pool in pools:
                self._repeats[seat.pool, seat.claim, pools.count(seat.pool) + 1].append(variable)
                if seat.pin:
                    self.worths.uses[seat.pool].append((self.formula.twin(variable), seat))
            else:
                self._use(variable, seat)
                if seat.claim != seat.pool:
                    self._claims[seat.claim].append(variable)
            pools.append(seat.pool)
        self.hosts.append(host := Host(variable, starter, pools.count(self._seating.wilds), []))
        if starter.itself:
            self._as_itself[starter.itself[1]].append(variable)
        if isinstance(starter.shape, Set):
            self._extend_set(host, starter.shape, pools)
        else:
            self._runs[starter.shape.suit].append((host, starter.shape))
        return host

    def _count_repeats(self) -> None:
        """A count cannot hold a starter's variable twice, so others stand in for it there."""
        for (pool, claim, times), hosts in self._repeats.items():
            stand_ins = self.formula.tally(hosts, len(claim) // times)
            self._uses[pool] += stand_ins
            if claim != pool:
                self._claims[claim] += stand_ins

    def _use(self, variable: int, seat: Seat) -> int:
        self._uses[seat.pool].append(variable)
        if seat.pool[0] in self.aces:
            self.aces[seat.pool[0]].append((variable, seat.place))
        elif seat.pool in self.worths.uses:
            self.worths.uses[seat.pool].append((variable, seat))
        return variable

    def _copies(self, seat: Seat, most: int) -> list[int]:
        """Variables for a first card in this seat, a second, and so on."""
        variables: list[int] = []
        for _ in seat.pool[:most]:
            variable = self._use(self.formula.variable(), seat)
            if variables:
                self.formula.any_of(-variable, variables[-1])
            variables.append(variable)
        return variables

    def _extend_set(self, host: Host, shape: Set, taken: list[Pool]) -> None:
        limited = has_limit(shape.rank, self._rules)
        room = FULL_SET - shape.size if limited else len(self._spread.pieces)
        by_suit: dict[str, list[int]] = defaultdict(list)
        for seat in self._seating.layoffs["", shape.rank]:
            if seat.bars and seat.bars in shape.suits:
                continue
            spare = len(seat.pool) - taken.count(seat.pool)
            for variable in self._copies(seat, min(room, spare)):
                self.formula.any_of(-variable, host.variable)
                host.layoffs.append((variable, seat))
                by_suit[seat.bars].append(variable)
        if len(host.layoffs) > room:
            self.formula.at_most(room, [variable for variable, _ in host.layoffs])
        for suit in filter(None, by_suit) if room > 1 else ():
            self.formula.at_most(1, by_suit[suit])
        if self._rules.limits_wilds:
            limit_wilds(self.formula, self._rules, shape, host.layoffs)

    def _extend_each(self, suit: str, runs: list[tuple[Host, Run]]) -> None:
        def variable_for(seat: Seat) -> int:
            return self._use(self.formula.variable(), seat)

        for (host, *_), run in runs:
            laid: list[tuple[int, Seat]] = []
            for direction in (1, -1):
                end = chain(self.formula, self._seating, host, run, direction, variable_for)
                self.run_layoffs[suit] += [RunLayoff(v, direction, seat, host) for v, seat in end]
                laid += end
            self.formula.at_most(FULL_RUN - run.size, [variable for variable, _ in laid])
            limit_wilds(self.formula, self._rules, run, laid)

    def _extend_runs(self, suit: str, runs: list[tuple[Host, Run]]) -> None:
        for direction in (1, -1):
            self._extend_ends(suit, runs, direction)
        # A run holds each rank once, and only an ace can come twice unless runs wrap. This
        # settles nearly every case; assembly catches the rest.
        for rank in RANKS if self._rules.ace_runs == "wrap" else [ACE]:
            laid = [each.variable for each in self.run_layoffs[suit] if each.seat.rank == rank]
            free = [host.variable for host, run in runs if (rank - run.low) % KING >= run.size]
            self.formula.no_more_than(laid, free)

    def _extend_ends(self, suit: str, runs: list[tuple[Host, Run]], direction: int) -> None:
        ends: dict[int, list[tuple[int, Place]]] = defaultdict(list)
        starts = []
        for host, run in runs:
            end = position(run.low + run.size - 1 if direction > 0 else run.low, self._rules)
            ends[end].append((host.variable, run.foot if direction < 0 else ""))
            starts.append((end, host.wilds))
        abreast = min(len(runs), self._most_abreast)
        laid: dict[int, list[int]] = defaultdict(list)
        for at, seat in seats_in_reach(self._seating, suit, starts, direction):
            for variable in self._copies(seat, abreast):
                self.run_layoffs[suit].append(RunLayoff(variable, direction, seat))
                ends[at].append((variable, seat.place if direction < 0 else ""))
                laid[at].append(variable)
        for at, here in ends.items():
            # Nothing lies below a low ace, and something must lie below a high one.
            if beyond := laid[position(at + direction, self._rules)]:
                self.formula.no_more_than(beyond, [end for end, place in here if place != "low"])
            if at == ACE:
                self.formula.no_more_than([end for end, place in here if place == "high"], beyond)

    def _account_for(self, pool: Pool) -> None:
        for seat in self._seating.loose_seats(pool):
            self.outs += [(variable, seat) for variable in self._copies(seat, len(pool))]
        self.formula.exactly(len(pool), self._uses[pool])
