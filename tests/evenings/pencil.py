"""The simple model: what was written down, and its sums. It shares no code with the product."""

from collections import Counter
from typing import NamedTuple


class Cards(NamedTuple):
    """A run of three from `low` up, and a picture card left in hand."""

    low: int
    suit: str

    @property
    def zones(self):
        run = " ".join(f"{self.low + step}{self.suit}" for step in range(3))
        return {"table": run, "hand": f"{'K' if self.low == 2 else 'Q'}{self.suit}"}

    def points(self, pips):
        return (15 if pips == "fives" else 3 * self.low + 3) - 10


class Pencil:
    """`marks` is keyed by game, round, kind and person. An undo puts marks back as they were."""

    def __init__(self, game_id):
        self.marks = {(game_id, "", "exists", ""): True}
        self.changes = {}  # for each version: the marks that it replaced, and the blank games
        self._brought = {}

    def change(self, version, effect):
        before = dict(self.marks)
        effect()
        before |= self._brought
        self._brought = {}
        replaced = {
            key: before.get(key)
            for key in before | self.marks
            if before.get(key) != self.marks.get(key)
        }
        self.changes[version] = replaced, self.games - self.played

    def undo(self, version):
        """A fresh game that stood in for a deleted one stays, if it has been played."""
        old, blank = self.changes[version]
        is_swap = [kind for _, _, kind, _ in old] == ["exists"] * 2
        staying = blank & self.played if is_swap else ()
        old = {key: it for key, it in old.items() if it or key[0] not in staying}
        self.marks = {key: it for key, it in (self.marks | old).items() if it is not None}

    @property
    def played(self):
        return {game for game, _, kind, _ in self.marks if kind == "entry"}

    @property
    def games(self):
        return {game for game, _, kind, _ in self.marks if kind == "exists"}

    def keep(self, game_id, exists=True):
        self.marks.pop((game_id, "", "exists", ""), None)
        self.marks |= {(game_id, "", "exists", ""): True} if exists else {}

    def start(self, game_id, person, points):
        self.marks[game_id, "", "start", person] = points

    def copy_in(self, game_id, starts, entries):
        """An imported game's scores belong to it, and are no change of their own."""
        marks = {(game_id, "", "start", p): n for p, n in starts.items()}
        marks |= {(game_id, "1", "entry", p): n for p, n in entries.items()}
        self.marks |= marks
        self._brought = marks

    def enter(self, round_id, entries):
        for person, entry in entries.items():
            self.marks[*round_id.split("-"), "entry", person] = entry

    def adjust(self, round_id, person, points):
        key = (*round_id.split("-"), "adjustment", person)
        self.marks[key] = self.marks.get(key, 0) + points

    def of(self, round_id, kind):
        wanted = (*round_id.split("-"), kind)
        return {key[3]: mark for key, mark in self.marks.items() if key[:3] == wanted}

    def erase(self, round_id):
        self.marks = {key: it for key, it in self.marks.items() if "-".join(key[:2]) != round_id}

    def totals(self, game):
        """The product says who was asked to enter each round, and under which rules."""
        points = Counter(self.of(f"{game.id}-", "start"))
        rounds = {each.id: each.round for each in game.rounds}
        for round_id in {
            f"{g}-{serial}" for g, serial, *_ in self.marks if g == game.id and serial
        }:
            entries, round_ = self.of(round_id, "entry"), rounds[round_id]
            if set(entries) >= set(round_.playing):
                points.update(self.of(round_id, "adjustment"))
                for person, entry in entries.items():
                    points[person] += (
                        entry.points(round_.rules.pips) if isinstance(entry, Cards) else entry
                    )
        half = len(game.seats) // 2
        pairs = zip(game.seats[:half], game.seats[half:], strict=False)
        sides = pairs if game.rules.partners else zip(game.seats)
        return {side: sum(points[person] for person in side) for side in sides}
