"""Two photos of one table as one, by the cards that both of them show."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.rummy.sorting import UNREAD, SeenCard

Groups = Sequence[Sequence[SeenCard]]
# Fewer could be a second pack's cards that happen to lie alike.
_ENOUGH_IN_COMMON = 3
# In card lengths: how far two photos may disagree, and further for each length from the match.
_NEAR, _DRIFT = 0.3, 0.15


def merged(first: Groups, second: Groups) -> tuple[list[list[SeenCard]], dict[int, int]] | None:
    """The groups as they lie in the first photo, and the number there of each card seen twice.

    None if the photos have too little in common.
    """
    earlier, later = ([card for group in each for card in group] for each in (first, second))
    ways = (
        _aligned(later, card, anchor, half_turns * math.pi, earlier)
        for anchor in earlier
        for card in later
        if card.card == anchor.card != UNREAD
        for half_turns in (0, 1)
    )
    nothing: tuple[dict[int, SeenCard], dict[int, int]] = {}, {}
    moved, twins = max(ways, key=lambda way: len(way[1]), default=nothing)
    if len(twins) < _ENOUGH_IN_COMMON:
        return None
    groups = [list(group) for group in first]
    for group in second:
        shared = {twins[card.number] for card in group if card.number in twins}
        parts = [each for each in groups if any(card.number in shared for card in each)]
        rest = [card for part in parts for card in part if card.number not in shared]
        whole = [replace(moved[it.number], number=twins.get(it.number, it.number)) for it in group]
        if all(card.number in shared for card in whole) and len(parts) == 1:
            whole, rest = parts[0], []
        groups = [each for each in groups if each not in parts]
        groups.append([_best_of(card, earlier, moved, twins) for card in (*rest, *whole)])
    return groups, twins


def _aligned(
    later: list[SeenCard], card: SeenCard, anchor: SeenCard, extra: float, earlier: list[SeenCard]
) -> tuple[dict[int, SeenCard], dict[int, int]]:
    """Supposing that the card is the anchor."""
    turn = anchor.turn - card.turn + extra
    moved, twins = {}, dict[int, int]()
    for each in later:
        way = (each.middle - card.middle) * cmath.rect(1, turn)
        spot = anchor.middle + way
        moved[each.number] = replace(each, x=spot.real, y=spot.imag, turn=each.turn + turn)
        reach = _NEAR + _DRIFT * abs(way)
        alike = [it for it in earlier if it.card == each.card and it.number not in twins.values()]
        twin = min(alike, key=lambda it: abs(it.middle - spot), default=None)
        if twin and abs(twin.middle - spot) < reach:
            twins[each.number] = twin.number
    return moved, twins


def _best_of(
    card: SeenCard, earlier: list[SeenCard], moved: dict[int, SeenCard], twins: dict[int, int]
) -> SeenCard:
    """A card that either photo shows whole and clear is so."""
    views = [moved[number] for number, twin in twins.items() if twin == card.number]
    views += [each for each in earlier if each.number == card.number]
    return replace(
        card,
        is_cut_off=all(each.is_cut_off for each in views or [card]),
        is_doubtful=all(each.is_doubtful for each in views or [card]),
    )
