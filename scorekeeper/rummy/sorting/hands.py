"""Which of one player's groups are the hand. It should lie in one fan, nearest to them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.rummy.sorting import LEFT_OUT, Group
from scorekeeper.rummy.sorting.joining import are_beside
from scorekeeper.rummy.sorting.kinds import Kind

_ON_THE_TABLE: dict[Kind, float] = {
    "meld": 0, "fits": 0, "short": 0.5, "mixed": 5, "broken": 2.5, "unfit": 3,
}  # fmt: skip
_IN_HAND: dict[Kind, float] = {
    "loose": 0, "unfit": 0, "mixed": 0, "short": 0.3, "fits": 1, "broken": 1.5, "meld": 5.5,
}  # fmt: skip
# For each further card of a hand that could all have been laid off on one meld.
_ALSO_FITS = 0.7
# For a group that is none of the player's, and yet lies nearer than all that are.
_STRAY_IN_FRONT = 5
# For each further group of a hand, unless its cards were put down one by one in a row.
_SECOND_FAN = 3.5
# And further if each of two is a jumble, as the pile would be.
_SECOND_HEAP = 1
# For a table group in the hand's row or a nearer one, and for part of the hand a row behind.
_BESIDE_THE_HAND, _BEFORE_THE_HAND, _BEHIND_THE_HAND = 3, 4.5, 5
# For having no hand, although a group that is no meld lies alone where a hand would.
_LIKE_A_HAND = 1.5
_ROW = 0.8  # card lengths
_MOST_CHOICES = 6
# The stock seldom runs out before somebody does.
NOBODY_OUT = 2


class Own(NamedTuple):
    """One of the player's groups."""

    group: Group
    kind: Kind
    nearness: float  # to the player, in card lengths


class Choice(NamedTuple):
    cost: float
    zones: tuple[str, ...]


def hand_choices(groups: Sequence[Own], fixed: Mapping[int, str], stray: float) -> list[Choice]:
    """The likeliest ways to give each group a zone, but for those whose zone is `fixed`.

    `stray` is the cost of a group that is not the player's at all.
    """
    free = sorted(set(range(len(groups))) - set(fixed), key=lambda at: -groups[at].nearness)
    rows = [frozenset(free[:count]) for count in range(len(free) + 1)]
    unplayable = frozenset(at for at in free if groups[at].kind == "loose")
    hands = {*rows, unplayable}
    hands |= {hand ^ {at} for hand in hands for at in free}
    has_hand = "hand" in fixed.values()
    beside = {(a, b) for a in free for b in free if a < b and _lie_singly(groups[a], groups[b])}

    def choice(hand: frozenset[int]) -> Choice:
        rest = [at for at in free if at not in hand]
        table = [at for at in rest if at not in unplayable]
        zones = dict.fromkeys(rest, LEFT_OUT) | dict.fromkeys(table, "table") | dict(fixed)
        cost = sum(_ON_THE_TABLE.get(groups[at].kind, stray) for at in rest)
        cost += _lying_cost([groups[at] for at in hand], [groups[at] for at in table], has_hand)
        if (hand or table) and (strays := [at for at in rest if at in unplayable]):
            ahead = groups[strays[0]].nearness - max(groups[at].nearness for at in (*hand, *table))
            cost += _STRAY_IN_FRONT * (1 - _rows(-ahead) + _rows(ahead)) / 2
        fans = len(hand) + has_hand - sum(a in hand and b in hand for a, b in beside)
        cost += _SECOND_FAN * max(fans - 1, 0) + _SECOND_HEAP * max(len(hand & unplayable) - 1, 0)
        return Choice(cost, tuple(zones.get(at, "hand") for at in range(len(groups))))

    choices = sorted(map(choice, hands))
    # The rules may leave no way but these two, however unlikely they look.
    last_resorts = choice(rows[0]), choice(rows[-1])
    return sorted({*choices[:_MOST_CHOICES], *last_resorts})


def _lie_singly(one: Own, other: Own) -> bool:
    are_single = len(one.group.seen) == len(other.group.seen) == 1
    is_one_row = abs(one.nearness - other.nearness) < _ROW / 2
    return are_single and is_one_row and are_beside(one.group, other.group)


def _lying_cost(hand: list[Own], table: list[Own], has_hand: bool) -> float:
    if not hand:
        if has_hand or not table or table[0].kind == "meld":
            return 0
        behind = table[0].nearness - table[1].nearness if table[1:] else _ROW
        return _LIKE_A_HAND * _rows(behind)
    front = max(each.nearness for each in hand)
    cost = sum(_held_cost(each) + _BEHIND_THE_HAND * _rows(front - each.nearness) for each in hand)
    if table:
        ahead = table[0].nearness - front
        cost += _BESIDE_THE_HAND * (1 - _rows(-ahead))
        cost += (_BEFORE_THE_HAND - _BESIDE_THE_HAND) * _rows(ahead)
    return cost


def _held_cost(own: Own) -> float:
    extra = _ALSO_FITS * (len(own.group.seen) - 1) if own.kind == "fits" else 0
    return min(_IN_HAND[own.kind] + extra, _IN_HAND["meld"]) + own.group.is_cut_off / 2


def _rows(behind: float) -> float:
    """From 0 within a row, which is never quite straight, to 1 for a whole row apart."""
    return min(max(behind / _ROW * 1.5 - 0.5, 0), 1)
