"""The cards of a hand that are one card short of a meld."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from scorekeeper.rummy.cards import RANKS, SUITS, Card, Cards, faces
from scorekeeper.rummy.melds import arrangements, rank_at, run_exists
from scorekeeper.rummy.referee.position import NearMeld, Position
from scorekeeper.rummy.rules import Need

_MOST = 4


def near_melds(position: Position, cards: Cards) -> tuple[NearMeld, ...]:
    """Those with most cards to draw come first. A card that is held or on the table is not one."""
    rules = position.rules
    if rules.contract and position.has_melded:
        return ()
    seen = Counter(faces((*position.hand, *(card for meld in position.melds for card in meld))))
    to_come = Counter(rules.deck(position.players)) - seen
    naturals = Counter(card for card in cards if card.rank and not rules.is_wild(card))
    usual = (Need("set", rules.min_set), Need("run", rules.min_run))
    wanted: dict[Cards, list[Card]] = defaultdict(list)
    for need in dict.fromkeys(rules.contract or usual):
        melds = list(_melds(position, need, naturals))
        whole = [Counter(meld) for meld in melds if Counter(meld) <= naturals]
        for meld in melds:
            held = Counter(meld) & naturals
            missing = list((Counter(meld) - held).elements())
            is_new = not any(held <= each for each in whole)
            if len(missing) == 1 and to_come[missing[0]] and is_new:
                wanted[tuple(held.elements())].append(missing[0])
    found = (NearMeld(held, tuple(dict.fromkeys(needs))) for held, needs in wanted.items())
    return tuple(sorted(found, key=lambda near: -len(near.needs))[:_MOST])


def _melds(position: Position, need: Need, held: Counter[Card]) -> Iterator[Cards]:
    """Natural melds of this kind and size, with all that could be one card away among them."""
    rules = position.rules
    for rank in RANKS:
        if need.kind == "set":
            own = [card for card in held.elements() if card.rank == rank]
            starts = dict.fromkeys(combinations(own, need.size - 1))
            melds = [(*start, Card(rank, suit)) for start in starts for suit in SUITS]
        else:
            ranks = [rank_at(rank + step) for step in range(need.size)]
            suits = SUITS if run_exists(rank, need.size, rules) else ""
            melds = [tuple(Card(each, suit) for each in ranks) for suit in suits]
        yield from (m for m in melds if not any(map(rules.is_wild, m)) and arrangements(m, rules))
