"""What a group of people keeps from game to game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.limits import (
    MAX_HOUSE_RULE,
    MAX_HOUSE_RULES,
    MAX_PEOPLE,
    MAX_POINTS,
    MAX_REASON,
)
from scorekeeper.rummy.names import checked_name
from scorekeeper.rummy.problems import require
from scorekeeper.rummy.referee.position import PublicRuling
from scorekeeper.rummy.words import folded


@dataclass(frozen=True)
class Table:
    names: Mapping[str, str] = field(default_factory=dict)  # by person id
    house_rules: tuple[str, ...] = ()  # in the table's own words
    house_points: Mapping[str, int] = field(default_factory=dict)  # of those that carry any
    ruling: PublicRuling | None = None  # the last one that was shown to everyone
    ruled_at: int = 0  # the version that showed it
    tally: Mapping[str, int] = field(default_factory=dict)  # games won before the record begins
    # How each person entered last. A mere preference, so history leaves it out.
    ways: Mapping[str, str] = field(default_factory=dict, compare=False)
    # Which total was best when a house rule was given its points. If unknown, they never turn.
    house_best: Mapping[str, str] = field(default_factory=dict)
    # Ids that turned out to be someone else's. Their games keep them, under that person's name.
    merged: Mapping[str, str] = field(default_factory=dict)

    @property
    def people(self) -> dict[str, str]:
        """`names`, with everyone once."""
        return {person: name for person, name in self.names.items() if person not in self.merged}

    def who(self, person: str) -> str:
        return self.merged.get(person, person)

    def person_called(self, name: str) -> str | None:
        """The same name at the same table is the same person, however it is typed."""
        wanted = folded(name)
        return next((person for person, own in self.people.items() if folded(own) == wanted), None)

    def way_of(self, person: str) -> str:
        return self.ways.get(person, "keypad")

    def fresh_ruling(self, version: int) -> PublicRuling | None:
        """A ruling stays on the scorecard until the next change, and then only in the history."""
        return self.ruling if self.ruled_at == version else None

    def with_name(self, person: str, text: str) -> "Table":
        name = checked_name(text)
        person = self.who(person)
        other = self.person_called(name) or person
        require(
            other == person, f"{self.names.get(other)} is already at this table. Add an initial."
        )
        ids = (person, *(old for old, kept in self.merged.items() if kept == person))
        return replace(self, names={**self.names, **dict.fromkeys(ids, name)})

    def merging(self, person: str, into: str) -> "Table":
        """One person under two spellings becomes one, with the wins of both."""
        merged = {old: into if kept == person else kept for old, kept in self.merged.items()}
        tally = {each: won for each, won in self.tally.items() if each != person}
        if person in self.tally:
            tally[into] = tally.get(into, 0) + self.tally[person]
        table = replace(self, merged=merged | {person: into}, tally=tally)
        return table.with_name(into, self.names[into])


class Filed(NamedTuple):
    """A game in a table's keeping. A deleted one stays, so that history can bring it back."""

    game: Game
    deleted: bool = False


def checked_table(table: Table) -> Table:
    names = [folded(checked_name(name)) for name in table.people.values()]
    require(len(set(names)) == len(names), "Two people have the same name.")
    require(len(table.names) <= MAX_PEOPLE, f"A table has at most {MAX_PEOPLE:,} people.")
    people = table.people
    require(
        all(people.get(kept, 0) == table.names.get(old) for old, kept in table.merged.items()),
        "Someone was merged with a person who has been changed since.",
    )
    require(
        all(0 < len(text) <= MAX_HOUSE_RULE for text in table.house_rules),
        f"Write the house rule in at most {MAX_HOUSE_RULE} characters.",
    )
    require(
        len(table.house_rules) <= MAX_HOUSE_RULES,
        f"A table has at most {MAX_HOUSE_RULES} house rules of its own.",
    )
    require(
        all(text in table.house_rules for text in table.house_points),
        "There are points for a house rule that the table does not have.",
    )
    require(  # It becomes an adjustment's reason.
        all(len(text) <= MAX_REASON for text in table.house_points),
        f"Write a house rule with points in at most {MAX_REASON} characters.",
    )
    require(
        all(0 < abs(points) <= MAX_POINTS for points in table.house_points.values()),
        f"A house rule carries from 1 to {MAX_POINTS:,} points.",
    )
    require(table.tally.keys() <= people.keys(), "Someone is not at this table.")
    require(
        all(0 < won <= MAX_POINTS for won in table.tally.values()),
        f"Games won are a number from 0 to {MAX_POINTS:,}.",
    )
    return table
