"""What the players say happened in a round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from scorekeeper.rummy.cards import Cards
from scorekeeper.rummy.rules import Rules

NOBODY = ""


@dataclass(frozen=True)
class Entry:
    """One player's cards, sums or total."""

    table: Cards | None = None  # ungrouped; None if the player said nothing of the table
    melds: tuple[Cards, ...] = ()
    layoffs: Cards = ()
    hand: Cards = ()
    table_points: int | None = None
    hand_points: int | None = None
    total: int | None = None

    @property
    def table_cards(self) -> Cards:
        return (*(card for meld in self.melds for card in meld), *self.layoffs, *(self.table or ()))

    @property
    def cards(self) -> Cards:
        return self.table_cards + self.hand

    @property
    def hides_table(self) -> bool:
        return self.total is not None or self.table_points is not None

    @property
    def holds_cards(self) -> bool | None:
        """None where a total hides it. Special cards do not keep a player in."""
        if self.total is not None:
            return None
        return bool(self.hand_points) or any(not card.is_special for card in self.hand)


class Adjustment(NamedTuple):
    points: int
    reason: str = ""


@dataclass(frozen=True)
class Round:
    rules: Rules
    players: tuple[str, ...]
    number: int = 1
    entries: Mapping[str, Entry] = field(default_factory=dict)
    adjustments: Mapping[str, tuple[Adjustment, ...]] = field(default_factory=dict)
    awarded: Mapping[str, int] = field(default_factory=dict)
    away: frozenset[str] = frozenset()
    out: str | None = None  # a player, NOBODY, or None if it was not said
    wild: int | None = None  # a rank, 0 for no rank, or None if it was not said
    overrule: str | None = None
    dealer: str | None = None

    @cached_property
    def in_force(self) -> Rules:
        return self.rules.in_round(self.number, self.wild)

    @property
    def playing(self) -> tuple[str, ...]:
        return tuple(player for player in self.players if player not in self.away)

    @cached_property
    def entered(self) -> dict[str, Entry]:
        """The entries in seat order. Where only hands score, being out is an entry."""
        entries = dict(self.entries)
        if self.rules.scoring == "penalties" and self.out:
            entries.setdefault(self.out, Entry())
        return {player: entries[player] for player in self.playing if player in entries}

    @property
    def missing(self) -> tuple[str, ...]:
        return tuple(player for player in self.playing if player not in self.entered)


def sides(rules: Rules, players: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Who shares a total, under the name that the total goes by."""
    if not rules.partners:
        return {player: (player,) for player in players}
    half = len(players) // 2
    return {" & ".join(players[seat::half]): tuple(players[seat::half]) for seat in range(half)}


def next_dealer(players: Sequence[str], last: str | None, away: frozenset[str]) -> str:
    """The deal passes left, over anyone who is sitting out."""
    start = players.index(last) + 1 if last in players else 0
    order = [*players[start:], *players[:start]]
    return next((player for player in order if player not in away), order[0])
