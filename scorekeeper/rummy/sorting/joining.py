"""A meld that was laid with small gaps between its cards is one group."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import islice

from scorekeeper.rummy.melds import arrangements
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.sorting import Group, SeenCard
from scorekeeper.rummy.sorting.order import melds_in

# In card lengths, between the middles of two cards: in a row, in a column, and out of line.
_ACROSS, _DOWN, _ASKEW = 1.2, 1.3, 0.35
_MOST_TURN = 0.5
_MOST_TRIES = 200


def joined(groups: Sequence[Group], rules: Rules) -> list[Group]:
    """The longest melds first. The groups otherwise keep their order."""
    parts = [at for at, group in enumerate(groups) if not melds_in(group.cards, rules)]
    beside = {
        at: [other for other in parts if other != at and are_beside(groups[at], groups[other])]
        for at in parts
    }

    def whole(chain: list[int]) -> Group:
        return Group(tuple(card for at in chain for card in groups[at].seen))

    def chains(chain: list[int]) -> Iterator[list[int]]:
        naturals = [card for card in whole(chain).cards if not rules.is_wild(card)]
        if len({card.suit for card in naturals}) < 2 or len({card.rank for card in naturals}) < 2:
            yield chain
            for other in beside[chain[-1]]:
                if other not in chain and _is_straight([groups[at] for at in (*chain, other)]):
                    yield from chains([*chain, other])

    tried = (chain for at in parts for chain in islice(chains([at]), _MOST_TRIES))
    melds = [chain for chain in tried if len(chain) > 1 and arrangements(whole(chain).cards, rules)]
    result = dict(enumerate(groups))
    used: set[int] = set()
    for chain in sorted(melds, key=lambda chain: -len(whole(chain).seen)):
        if used.isdisjoint(chain):
            used.update(chain)
            result = {at: group for at, group in result.items() if at not in chain}
            result[min(chain)] = whole(chain)
    return [result[at] for at in sorted(result)]


def are_beside(one: Group, other: Group) -> bool:
    return any(_follows(a, b) for a in one.seen for b in other.seen)


def _follows(one: SeenCard, other: SeenCard) -> bool:
    way = (other.middle - one.middle) / cmath.rect(1, one.turn)
    across, down = abs(way.real), abs(way.imag)
    is_in_line = (across < _ACROSS and down < _ASKEW) or (down < _DOWN and across < _ASKEW)
    return is_in_line and abs(math.remainder(one.turn - other.turn, math.pi)) < _MOST_TURN


def _is_straight(chain: list[Group]) -> bool:
    first, last = chain[1].middle - chain[0].middle, chain[-1].middle - chain[-2].middle
    return abs(cmath.phase(last * first.conjugate())) < 2 * _MOST_TURN
