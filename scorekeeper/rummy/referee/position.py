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
    played: Cards = ()  # cards of the draw that are known to have left the hand
    # Where `melds` is a guess: the melds that the player marked off, and the table's other cards.
    marked: tuple[Cards, ...] = ()
    ungrouped: Cards = ()
    verdict_only: bool = False  # No plan will be shown, so any that works will do.
    # Zones that were not given, and "has_melded". Any other zone without cards is empty.
    not_given: frozenset[str] = frozenset()

    @property
    def hand_size(self) -> int:
        """In gin, between turns."""
        return self.rules.dealt(2, self.round or 1) or 10

    def rules_by_round(self) -> list[Rules]:
        """The rules narrowed to each contract and wild rank that the position leaves open."""
        rules = self.rules
        unnamed = rules.wild_rank == "each_round" and self.wild is None
        # A plan is shown for the first, so ranks that are not in sight go first.
        in_sight = {card.rank for card in sum(self.melds, self.cards + self.hand + self.pile)}
        wilds = sorted(RANKS, key=in_sight.__contains__) if unnamed else [self.wild]
        numbers = [self.round] if self.round else range(1, len(rules.contracts) + 1) or [1]
        if not self.round and (self.has_melded or self.melds):
            # A hand that goes down whole ends the round, so this is not that round.
            rules = replace(rules, last_round="usual")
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


class NearMeld(NamedTuple):
    cards: Cards
    needs: Cards  # any one of them


@dataclass(frozen=True)
class Ruling:
    verdict: YesOrNo
    reason: Remarks
    then: Remarks = ()  # what happens next
    rule: str = ""  # the option that decided it, if one did
    take: Cards = ()
    melds: tuple[Cards, ...] = ()  # as they would lie afterwards
    laid: tuple[Cards, ...] = ()  # of a best play: the player's cards in each of those melds
    left: Cards = ()  # and those that stay in the hand
    left_points: int = 0
    near_melds: tuple[NearMeld, ...] = ()
    merit: int = 0  # Of two plans for one question, the one with more is the better.
    # Where the verdict turns on how the table is grouped: the likeliest ways.
    groupings: tuple[tuple[Cards, ...], ...] = ()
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
    asker: str = ""  # a person's id
