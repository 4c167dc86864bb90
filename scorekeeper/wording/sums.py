"""The items of a player's sum, each with the rule behind any value that might surprise."""

from collections.abc import Iterable
from itertools import pairwise, permutations

from scorekeeper.rummy.cards import ACE, KING, RANKS, Cards, plural_rank
from scorekeeper.rummy.verdicts import Line
from scorekeeper.wording.names import Names
from scorekeeper.wording.remarks import said

LABELS = {
    "run": "Run",
    "set": "Set",
    "on_own_run": "on own run",
    "on_own_set": "on own set",
    "on_run": "on {other}’s run",
    "on_set": "on {other}’s set",
    "doubled": "Four at once counts double",
    "waiting": "waiting for a meld",
    "on_unseen": "on cards not entered",
    "homeless": "in no meld",
    "laid_off": "laid off",
    "no_meld": "not a meld",
    "on_table": "Laid down",
    "in_hand": "In hand",
    "gained": "From {other}’s hand",
    "special": "{cards} card",
    "went_out": "Went out",
    "out_at_once": "Went out at once",
    "at_once_doubles": "Going out at once counts double",
    "doubled_by": "Doubled: {other} went out at once",
    "sat_out": "Sat out",
    "total": "Typed total",
    "adjustment": "Penalty or bonus",
    "awarded": "As awarded",
    "deadwood": "Deadwood {number}",
    "gin": "Gin",
    "big_gin": "Big gin",
    "won_deadwood": "{other}’s deadwood",
    "knock": "Knock: {number} less {limit}",
    "undercut": "Undercut",
    "undercut_by": "Deadwood: {number} less {limit}",
    "for_shutout": "for the shutout",
    "for_winning": "for winning",
    "for_boxes": "for boxes",
}
NOTES = {
    "typed_sum": "Typed as a sum.",
    "from_sheet": "From the scoresheet.",
    "leftovers": "Leftovers count only for whoever went out.",
    "hands_free": "Nobody went out, so hands cost nothing.",
    "not_lower": "The knocker’s deadwood was not the lower.",
    "worthless": "{cards} is worth nothing.",
    "joker": "A joker is worth {number} wherever it is.",
    "wild_rank": "{rank} are wild, and worth {number}.",
    "as_card": "{cards} scores {number}, as the card that it stands for.",
    "wild_down": "{cards} is worth {number} on the table.",
    "wild_held": "{cards} is worth {number} in hand.",
    "own_value": "{cards} is worth {number} at this table.",
    "ace_hand": "An ace left in hand is worth {number}.",
    "ace_low": "An ace below a 2 is worth {number}.",
    "ace_high": "An ace above a king is worth {number}.",
    "ace_set": "An ace in a set is worth {number}.",
    "ace_run": "An ace in a run is worth {number}.",
    "fives": "Twos to nines are worth 5 each.",
}


def with_runs_joined(lines: Iterable[Line]) -> list[Line]:
    """The search may cut a long run anywhere, which changes no score but looks like a mistake."""
    joined = list(lines)
    for first, second in permutations(joined, 2):
        cards = first.cards + second.cards
        if first.label.code == second.label.code == "run" and _is_in_order(cards):
            notes = tuple(dict.fromkeys(first.notes + second.notes))
            joined[joined.index(first)] = Line(
                first.label, first.points + second.points, cards, notes
            )
            joined.remove(second)
            return with_runs_joined(joined)
    return joined


def _is_in_order(cards: Cards) -> bool:
    """With no wild card, and an ace only at an end."""
    steps = {(after.suit, (after.rank - before.rank) % KING) for before, after in pairwise(cards)}
    has_inner_ace = any(card.rank == ACE for card in cards[1:-1])
    return steps == {(cards[0].suit, 1)} and len(cards) <= KING and not has_inner_ace


def caption(line: Line, names: Names) -> str:
    return said(line.label, LABELS, other=names.listed(line.label.people))


def note(line: Line) -> str:
    return " ".join(said(each, NOTES, rank=_plural(each.limit)) for each in line.notes)


def _plural(rank: int) -> str:
    return plural_rank(rank).capitalize() if rank in RANKS else ""
