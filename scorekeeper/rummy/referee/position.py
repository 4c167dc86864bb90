"""A moment in the middle of a round, one question about it, and the ruling."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from scorekeeper.rummy.cards import RANKS, Cards
from scorekeeper.rummy.melds import arrangements
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.rules import Rules

YesOrNo = Literal["yes", "no", "depends"]
Remarks = tuple[Remark, ...]
_OF_OPEN_WILDS = (
    "wild_meaning_unknown",
    "too_many_ways",
    "assumes_run",
    "assumes_set",
    "other_ways_for_wilds",
)


@dataclass(frozen=True)
class Position:
    rules: Rules
    question: str  # a key of QUESTIONS
    cards: Cards = ()  # those that the question names
    players: int = 2
    melds: tuple[Cards, ...] = ()
    pile: Cards = ()  # oldest first
    hand: Cards = ()
    drew: Cards = ()  # deepest first
    drew_from: Literal["", "stock", "pile"] = ""
    has_melded: bool = True
    own_discard: bool = False
    last_card: bool = False
    next_drew: bool = False
    wild: int | None = None
    round: int | None = None
    groups: tuple[Cards, ...] = ()  # the question's cards, as commas part them
    # Zones that were not given. Any other zone without cards is known to have none.
    not_given: frozenset[str] = frozenset()

    def rules_by_round(self) -> list[Rules]:
        """The rules narrowed to each contract and wild rank that the position leaves open."""
        rules = self.rules
        unnamed = rules.wild_rank == "each_round" and self.wild is None
        wilds = list(RANKS) if unnamed else [self.wild]
        numbers = [self.round] if self.round else range(1, len(rules.contracts) + 1) or [1]
        return list(dict.fromkeys(rules.in_round(n, wild) for n in numbers for wild in wilds))

    def in_each_round(self) -> list["Position"]:
        """The position in each round that would allow the melds on the table."""
        return [
            replace(self, rules=rules)
            for rules in self.rules_by_round()
            if all(arrangements(meld, rules) for meld in self.melds)
        ]


class Alternative(NamedTuple):
    """A setting of one option under which the verdict would be different."""

    option: str
    setting: str
    verdict: YesOrNo


@dataclass(frozen=True)
class Ruling:
    verdict: YesOrNo
    reason: Remarks
    then: Remarks = ()  # what happens next
    rule: str = ""  # the option that decided it, if one did
    take: Cards = ()
    melds: tuple[Cards, ...] = ()  # as they would lie afterwards
    setting: str = ""  # of that option, as text
    options: tuple[str, ...] = ()
    alternative: Alternative | None = None
    # Too few of the cards play, so only a rule that allows more melds could change this.
    lacks_melds: bool = False
    wants: str = ""  # the zone whose cards must be given before there is a verdict

    @property
    def turns_on_a_wild(self) -> bool:
        """Whether saying what a wild on the table stands for could change the verdict or plan."""
        return any(each.code in _OF_OPEN_WILDS for each in self.reason)


@dataclass(frozen=True)
class PublicRuling:
    """What is stored and shown to everyone, so it holds nothing of a hand."""

    question: str
    verdict: YesOrNo
    cards: Cards = ()
    remarks: tuple[Remark, ...] = ()
    rule: str = ""
    setting: str = ""
