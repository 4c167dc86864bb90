"""A moment in the middle of a round, one question about it, and the ruling."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from scorekeeper.rummy.cards import Cards
from scorekeeper.rummy.rules import Rules

QuestionKind = Literal["meld", "lay off", "take", "call rummy", "discard", "go out", "knock"]
Outcome = Literal["yes", "no", "depends"]


@dataclass(frozen=True)
class Position:
    rules: Rules
    question: QuestionKind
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


class Alternative(NamedTuple):
    """A setting of one option under which the verdict would be different."""

    option: str
    value: str
    sentence: str


@dataclass(frozen=True)
class Ruling:
    verdict: Outcome
    reason: str
    then: str = ""  # what happens next
    rule: str = ""  # the option that decided it, if one did
    take: Cards = ()
    melds: tuple[Cards, ...] = ()  # as they would lie afterwards
    headline: str = ""
    rule_words: str = ""
    options: tuple[str, ...] = ()
    alternative: Alternative | None = None
    # Too few of the cards play, so only a rule that allows more melds could change this.
    lacks_melds: bool = False

    @property
    def message(self) -> str:
        other = self.alternative.sentence if self.alternative else ""
        parts = (f"{self.headline}.", self.reason, self.then, self.rule_words, other)
        return " ".join(filter(None, parts))
