"""What a position leaves unsaid about its round: the wild rank and the contract."""

from dataclasses import replace

from scorekeeper.rummy.cards import RANKS, labelled
from scorekeeper.rummy.explain import why_no_meld
from scorekeeper.rummy.melds import arrangements
from scorekeeper.rummy.problems import unreadable
from scorekeeper.rummy.referee.position import Position
from scorekeeper.rummy.rules import Rules
from scorekeeper.wording.remarks import NO_MELD, said


def possible_worlds(position: Position) -> list[Position]:
    """The position with its rules narrowed to each round that it could be in."""
    rules = position.rules
    unnamed = rules.wild_rank == "each_round" and position.wild is None
    wilds = list(RANKS) if unnamed else [position.wild]
    rounds = [position.round] if position.round else range(1, len(rules.contracts) + 1) or [1]
    narrowed = dict.fromkeys(rules.in_round(number, wild) for number in rounds for wild in wilds)
    possible = [each for each in narrowed if not _bad_melds(position, each)]
    if not possible:
        first = next(iter(narrowed))
        meld = position.melds[_bad_melds(position, first)[0]]
        raise unreadable(
            "bad_line",
            f"{labelled(meld)} on the table is not a meld. {said(why_no_meld(meld, first), NO_MELD)}",
        )
    return [replace(position, rules=each) for each in possible]


def _bad_melds(position: Position, rules: Rules) -> list[int]:
    return [at for at, meld in enumerate(position.melds) if not arrangements(meld, rules)]
