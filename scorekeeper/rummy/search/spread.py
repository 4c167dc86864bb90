"""The question put to the search, and its answer."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from scorekeeper.rummy.cards import Card, Pin, Place
from scorekeeper.rummy.melds import Shape, places_in
from scorekeeper.rummy.rules import Rules


class Piece(NamedTuple):
    """One card on the table. `use` is what it may do: start a meld, be laid off, or either.

    In a declared meld, "start" says that it is no lay-off: the meld went down as it stands.
    """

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
    # What each wild stands for, where it scores as that card.
    pins: dict[int, Pin] = field(default_factory=dict)

    @cached_property
    def places(self) -> dict[int, Place]:
        places = dict(self.unplaced)
        for meld in self.melds:
            places.update(zip(meld.pieces, places_in(meld.shape), strict=True))
        return places
