"""What can be wrong with a scoresheet or a round, under codes that never change."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from scorekeeper.rummy.cards import Cards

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
_STATUS_OF = {code: status for status, codes in CODES.items() for code in codes}


@dataclass(frozen=True)
class Problem:
    code: str
    message: str
    player: str | None = None
    cards: Cards = ()
    round: int | None = None
    line: int | None = None

    @property
    def status(self) -> Status:
        return _STATUS_OF[self.code]


class UnreadableError(ValueError):
    """Text that cannot be understood, as opposed to cards that break the rules."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(" ".join(problem.message for problem in problems))
        self.problems = problems

    def at(self, line: int | None, round_number: int | None = None) -> "UnreadableError":
        """The same problems, placed on a line unless they name one already."""
        return UnreadableError(
            *(replace(p, line=p.line or line, round=p.round or round_number) for p in self.problems)
        )


def unreadable(code: str, message: str) -> UnreadableError:
    return UnreadableError(Problem(code, message))


def worst(statuses: Iterable[Status]) -> Status:
    present = set(statuses)
    return next((status for status in CODES if status in present), "ok")
