"""One player's groups at the end of a round: on the table, in hand, or not theirs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.rummy.cards import Card, Cards, faces
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.sorting import LEFT_OUT, Group, Sorted, minding_edges
from scorekeeper.rummy.sorting.choosing import Sorting, choose
from scorekeeper.rummy.sorting.hands import NOBODY_OUT, Own, hand_choices
from scorekeeper.rummy.sorting.kinds import kinds_of

# Of all the players, only one goes out.
_BEING_OUT = 0.7
# The pile, or a neighbour's cards, may be in the picture.
_STRAY = 4.5


def sort_entry(groups: Sequence[Group], round_: Round, player: str) -> list[Sorted]:
    """A zone for each group, in their order."""
    entries = {name: entry for name, entry in round_.entries.items() if name != player}
    others = replace(round_, entries=entries, away=round_.away - {player})
    free = Counter(round_.rules.deck(len(round_.players)))
    free.subtract(card for entry in entries.values() for card in faces(entry.cards))
    own = [at for at, group in enumerate(groups) if not _is_taken(group.cards, free)]
    found = dict(zip(own, _sort_own([groups[at] for at in own], others, player), strict=True))
    places = [found.get(at, Sorted(LEFT_OUT, "entered")) for at in range(len(groups))]
    return minding_edges(groups, places)


def _is_taken(cards: Cards, free: Counter[Card]) -> bool:
    """One shared card is more likely a slip, or a lay-off that lies on this player's meld."""
    return 2 * sum(free[card] <= 0 for card in cards) > len(cards)


def _sort_own(groups: Sequence[Group], round_: Round, player: str) -> list[Sorted]:
    rules = round_.in_force
    if rules.scoring in ("gin", "totals"):
        dealt = rules.dealt(len(round_.players), round_.number) or 0
        has_too_many = sum(len(group.seen) for group in groups) > dealt + 1
        return [Sorted("hand", "apart" if has_too_many else "", player)] * len(groups)
    has_unseen = any(
        other not in round_.entries or round_.entries[other].hides_table or rules.contract
        for other in round_.playing
        if other != player
    )
    kinds = kinds_of(groups, round_, player, has_unseen)
    own = [Own(group, kind, group.nearness) for group, kind in zip(groups, kinds, strict=True)]
    rest = [round_.entries.get(other) for other in round_.playing if other != player]
    do_all_hold = round_.out is None and all(entry and entry.holds_cards for entry in rest)
    holding, out = (NOBODY_OUT, 0) if do_all_hold else (0, _BEING_OUT)
    sortings = [
        Sorting(
            cost + (holding if "hand" in zones else out),
            tuple(placed(zone, player) for zone in zones),
        )
        for cost, zones in hand_choices(own, {}, _STRAY)
    ]
    return choose(sortings, groups, kinds, round_, [player])


def placed(zone: str, player: str) -> Sorted:
    """A group that is left out of a player's cards is always asked about."""
    return Sorted(LEFT_OUT, "stray") if zone == LEFT_OUT else Sorted(zone, "", player)
