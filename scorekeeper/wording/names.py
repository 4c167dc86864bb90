"""People's names, looked up when they are shown."""

from collections.abc import Iterable

from scorekeeper.rummy.round import Side
from scorekeeper.rummy.words import listed


class Names(dict[str, str]):
    """By person id. In a file, a player is a name already."""

    def __missing__(self, player: str) -> str:
        return player

    def side(self, side: Side) -> str:
        return " & ".join(self[player] for player in side)

    def sides(self, sides: Iterable[Side]) -> str:
        return listed(map(self.side, sides))

    def listed(self, people: Iterable[str], last: str = "and") -> str:
        return listed([self[person] for person in people] or ["nobody"], last)
