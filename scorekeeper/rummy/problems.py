"""What can be wrong with a round, a text or a request. The codes never change."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from scorekeeper.rummy.cards import Card, Cards
from scorekeeper.rummy.remarks import Remark

Status = Literal["unreadable", "illegal", "incomplete", "ambiguous", "ok"]

# Worst first: the first that applies is the status of the whole.
CODES: dict[Status, tuple[str, ...]] = {
    "unreadable": (
        "bad_line", "unknown_card", "unknown_player", "unknown_rule", "bad_option", "bad_players",
        "too_large",
    ),
    "illegal": (
        "not_in_deck", "too_many_copies", "not_a_meld", "no_place", "hand_missing",
        "out_holds_cards", "below_opening", "layoff_before_meld", "contract_not_met",
        "knock_too_high", "wrong_card_count",
    ),
    "incomplete": ("not_entered", "out_missing", "wild_missing", "needs_cards", "needs_grouping"),
    "ambiguous": ("needs_answer",),
    "ok": ("awarded_differs",),
}  # fmt: skip
STATUS_OF = {code: status for status, codes in CODES.items() for code in codes}


@dataclass(frozen=True)
class Problem:
    """Something that keeps a round from standing, or that is worth knowing about it."""

    code: str
    player: str | None = None
    cards: Cards = ()
    why: Remark | None = None  # the cause, or the facts that the code's own sentence needs

    @property
    def status(self) -> Status:
        return STATUS_OF[self.code]

    @property
    def slip(self) -> tuple[Card, Card] | None:
        """The card that was entered, and the one that was probably meant."""
        why = self.why or Remark("")
        is_slip = why.code == "slip" and why.cards and why.others
        return (why.cards[0], why.others[0]) if is_slip else None


class RefusedError(ValueError):
    """The request makes no sense as things are. The message is for the player, and never stored."""


class NotFoundError(RefusedError):
    pass


@dataclass(frozen=True)
class Misprint:
    code: str
    message: str
    round: int | None = None
    line: int | None = None

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}" if self.line else self.message


class UnreadableError(RefusedError):
    """Text that cannot be understood, as opposed to cards that break the rules."""

    def __init__(self, *problems: Misprint) -> None:
        super().__init__(" ".join(problem.message for problem in problems))
        self.problems = problems

    def at(self, line: int | None, round_number: int | None = None) -> "UnreadableError":
        """The same problems, placed on a line unless they name one already."""
        return UnreadableError(
            *(replace(p, line=p.line or line, round=p.round or round_number) for p in self.problems)
        )


def unreadable(code: str, message: str) -> UnreadableError:
    return UnreadableError(Misprint(code, message))


def require(condition: object, refusal: str) -> None:
    if not condition:
        raise RefusedError(refusal)


def worst(statuses: Iterable[Status]) -> Status:
    present = set(statuses)
    return next((status for status in CODES if status in present), "ok")
