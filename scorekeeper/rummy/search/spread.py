"""The question put to the search, and its answer."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from scorekeeper.rummy.cards import ACE, KING, Card, Place
from scorekeeper.rummy.melds import Run, Shape
from scorekeeper.rummy.rules import Rules


class Piece(NamedTuple):
    """One card on the table. `use` is what it may do: start a meld, be laid off, or either."""

    owner: str
    card: Card
    use: Literal["either", "start", "layoff"] = "either"


@dataclass(frozen=True)
class Spread:
    """Everything on the table. Pieces are referred to by their index."""

    rules: Rules
    pieces: tuple[Piece, ...]
    declared: tuple[tuple[int, ...], ...] = ()
    # Players who must have started a meld or, where there is a contract, must have met it.
    must_start: frozenset[str] = frozenset()
    # Whether a piece without a place lies on a meld that we cannot see, or lies nowhere.
    has_unseen: bool = False
    # Where one card alone matters: only runs of its suit and sets of its rank may be started.
    about: Card | None = None


class Meld(NamedTuple):
    """A meld with its lay-offs. `starter` holds the pieces with which `owner` began it."""

    owner: str
    shape: Shape
    pieces: tuple[int, ...]
    starter: frozenset[int]


@dataclass(frozen=True)
class Layout:
    melds: tuple[Meld, ...]
    # Each piece that is in no meld, with the place by which it is valued.
    unplaced: dict[int, Place]

    @cached_property
    def places(self) -> dict[int, Place]:
        places = dict(self.unplaced)
        for meld in self.melds:
            places.update(zip(meld.pieces, places_in(meld.shape), strict=True))
        return places


def places_in(shape: Shape) -> list[Place]:
    """The place of each card of a meld, in order."""
    places: list[Place] = ["run" if isinstance(shape, Run) else "set"] * shape.size
    if isinstance(shape, Run) and (step := (ACE - shape.low) % KING) < shape.size:
        places[step] = "low" if step == 0 and shape.foot != "high" else "high"
    return places
