"""Which cards could be laid off on the runs of one suit, and where.

These are only bounds. They keep out of the constraints what could never happen.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from scorekeeper.rummy.cards import KING, RANKS
from scorekeeper.rummy.melds import rank_at, run_exists
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.search.seats import Seat, Seating
from scorekeeper.rummy.search.spread import Spread

# A lay-off and the three cards before it, which is the least that starts a run.
_STRETCH = 4


def position(number: int, rules: Rules) -> int:
    """A high ace is at 14, unless runs go round the corner and there are just thirteen places."""
    return rank_at(number) if rules.ace_runs == "wrap" else number


def most_abreast(spread: Spread) -> int:
    """How many runs of one suit can all take a lay-off at the same position."""
    cards = [piece.card for piece in spread.pieces]
    copies = Counter((card.rank, card.suit) for card in cards if card.suit)
    return max(copies.values(), default=0) + sum(map(spread.rules.is_wild, cards)) // _STRETCH


def seats_in_reach(
    seating: Seating, suit: str, ends: Iterable[tuple[int, int]], direction: int
) -> Iterator[tuple[int, Seat]]:
    """Each seat with its position, given where each starter ends and how many wilds it takes."""
    rules, wilds = seating.rules, seating.wilds
    # The most wilds that can be left once a run has reached a position.
    spare: dict[int, int] = {}
    for end, taken in ends:
        if len(wilds) - taken > spare.get(end, -1):
            spare[end] = len(wilds) - taken
    first = min(spare) + 1 if direction > 0 else max(spare) - 1
    if rules.ace_runs == "wrap":  # A run may come round to a position that we have passed.
        spare = dict.fromkeys(RANKS, len(wilds))
    for number in range(first, first + direction * KING, direction):
        at, before = position(number, rules), spare.get(position(number - direction, rules))
        if before is None or not run_exists(at, 1, rules):
            continue
        for seat in seating.layoffs[suit, rank_at(at)]:
            left = before - (seat.pool == wilds)
            # A low ace is the first card of its run.
            if left >= 0 and not (direction > 0 and seat.place == "low"):
                if left > spare.get(at, -1):
                    spare[at] = left
                yield at, seat
