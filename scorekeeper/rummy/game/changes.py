"""What history keeps of a change: what was done, and the values before and after."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from typing import Any

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.verdicts import Verdict

Path = tuple[str, ...]


@dataclass(frozen=True)
class Action:
    """`wording/history.py` has a sentence for each kind."""

    kind: str
    people: tuple[str, ...] = ()
    round: int = 0  # its number at the time
    number: int = 0  # points, a rank, or the version that an undo names
    text: str = ""  # a preset's name, a player's own words, or a whole sentence from format 1
    remarks: tuple[Remark, ...] = ()


@dataclass(frozen=True)
class RoundEdit:
    before: Round | None = None  # None while the round is deleted
    after: Round | None = None
    posted: Verdict | None = None  # before


@dataclass(frozen=True)
class GameEdit:
    before: Game | None = None  # without its rounds; None if only those changed
    after: Game | None = None
    rounds: Mapping[str, RoundEdit] = field(default_factory=dict)


@dataclass(frozen=True)
class Edits:
    before: Table = field(default_factory=Table)  # only the parts that changed
    after: Table = field(default_factory=Table)
    games: Mapping[str, GameEdit] = field(default_factory=dict)
    added: Mapping[str, int] = field(default_factory=dict)  # games, and the entries that each had
    removed: tuple[str, ...] = ()
    swapped: tuple[str, str] | None = None  # the game that left the scorecard, and the one resumed

    @property
    def round_ids(self) -> list[str]:
        return [round_id for game in self.games.values() for round_id in game.rounds]

    def overlaps(self, other: "Edits") -> bool:
        """Whether both changed the same fact, or one a part of what the other changed."""
        ours, theirs = set(self._paths()), set(other._paths())
        return any(
            path[:length] in others
            for paths, others in ((ours, theirs), (theirs, ours))
            for path in paths
            for length in range(1, len(path) + 1)
        )

    def _paths(self) -> Iterator[Path]:
        """Each fact that changed, such as one player's entry in one round."""
        yield from _paths(("",), self.before, self.after)
        yield from ((game_id,) for game_id in (*self.added, *self.removed))
        for game_id, game in self.games.items():
            yield from _paths((game_id,), game.before, game.after)
            for round_id, edit in game.rounds.items():
                yield from _paths((game_id, round_id), edit.before, edit.after)


@dataclass(frozen=True)
class Change:
    version: int
    at: datetime
    actor: str  # a person, or a role such as "host"
    action: Action
    edits: Edits = field(default_factory=Edits)
    lost: tuple[str, ...] = ()  # who had won a game, and no longer has
    won: tuple[str, ...] = ()  # who has won it in their place

    @property
    def undoes(self) -> int:
        """The version that it undid or did again, or 0."""
        return self.action.number if self.action.kind in ("undid", "redid") else 0


def facts(value: Any) -> dict[str, Any] | None:
    """The parts of a value that can be changed, and undone, apart from one another."""
    if isinstance(value, Table | Game | Round):
        return {each.name: getattr(value, each.name) for each in fields(value) if each.compare}
    if isinstance(value, frozenset):
        return dict.fromkeys(value, True)
    return dict(value) if isinstance(value, Mapping) else None


def table_edits(before: Table, after: Table) -> Edits:
    """People who are new stay at the table, whatever is undone."""
    renamed = [person for person, name in before.names.items() if after.names[person] != name]
    old, new = (
        facts(replace(t, names={p: t.names[p] for p in renamed})) or {} for t in (before, after)
    )
    changed = [name for name in old if old[name] != new[name]]
    was, now = (Table(**{name: side[name] for name in changed}) for side in (old, new))
    return Edits(was, now)


def game_edit(before: Game, after: Game) -> GameEdit:
    old, new = ({each.id: each for each in game.rounds} for game in (before, after))
    rounds = {}
    for round_id in old | new:
        if old.get(round_id) is not new.get(round_id) and old.get(round_id) != new.get(round_id):
            was, now = before.find(round_id), after.find(round_id)
            rounds[round_id] = RoundEdit(
                was.round if was else None, now.round if now else None, was.posted if was else None
            )
    heads = replace(before, rounds=()), replace(after, rounds=())
    return GameEdit(rounds=rounds) if heads[0] == heads[1] else GameEdit(*heads, rounds)


def _paths(path: Path, before: object, after: object) -> Iterator[Path]:
    if before != after:
        old, new = facts(before), facts(after)
        if old is None or new is None:
            yield path
            return
        for name in old | new:
            yield from _paths((*path, name), old.get(name), new.get(name))
