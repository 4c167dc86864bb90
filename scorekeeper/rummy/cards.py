"""Playing cards, and the pins that say where a card was played."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, NamedTuple

ACE, JACK, KING = 1, 11, 13
RANKS = range(ACE, KING + 1)
RANK_LABELS = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_WORDS = (
    "joker", "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "jack", "queen", "king",
)  # fmt: skip

# Black and red alternate, so that neighbouring suits are hard to confuse.
SUITS = "SHCD"
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
SUIT_WORDS = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}

SPECIAL_COPIES = {
    "BONUS": 1,
    "MINUS": 2,
    "LOSETURN": 1,
    "STOP": 1,
    "REDDRAW": 1,
    "EXTRADRAW": 1,
    "DISCARD2": 1,
}
SPECIAL_TITLES = {
    "BONUS": "Bonus",
    "MINUS": "Minus",
    "LOSETURN": "Lose Turn",
    "STOP": "Stop",
    "REDDRAW": "Red Draw",
    "EXTRADRAW": "Extra Draw",
    "DISCARD2": "Discard 2",
}

# Like a locale: it changes what people read, and never the notation or a rule.
_princesses = ContextVar("princesses", default=False)

Place = Literal["", "low", "high", "set", "run"]


class Pin(NamedTuple):
    """Where a card lies (`AS=low`), or what a wild stands for (`JK=8C`), or both (`JK=A=set`)."""

    place: Place = ""
    rank: int = 0
    suit: str = ""

    def __str__(self) -> str:
        return "=".join(filter(None, (RANK_LABELS[self.rank] + self.suit, self.place)))


class Card(NamedTuple):
    """A card with a rank and a suit, or else a named one: a joker or a special card."""

    rank: int = 0
    suit: str = ""
    name: str = ""
    pin: Pin | None = None

    @property
    def face(self) -> "Card":
        """The card as printed, without its pin."""
        return Card(self.rank, self.suit, self.name) if self.pin else self

    @property
    def is_joker(self) -> bool:
        return self.name == "JK"

    @property
    def is_special(self) -> bool:
        return self.name in SPECIAL_COPIES

    @property
    def label(self) -> str:
        """For people: `10♥`, `Joker`."""
        if self.name:
            return SPECIAL_TITLES.get(self.name, "Mother Nature" if _princesses.get() else "Joker")
        return rank_label(self.rank) + SUIT_SYMBOLS[self.suit]

    @property
    def spoken(self) -> str:
        """For screen readers: `ten of hearts`."""
        return self.label if self.name else f"{rank_word(self.rank)} of {SUIT_WORDS[self.suit]}"

    def pinned(self, pin: Pin) -> "Card":
        return self._replace(pin=pin)

    def __str__(self) -> str:
        face = self.name or RANK_LABELS[self.rank] + self.suit
        return f"{face}={self.pin}" if self.pin else face


Cards = tuple[Card, ...]

JOKER = Card(name="JK")
BONUS = Card(name="BONUS")
MINUS = Card(name="MINUS")
DISCARD2 = Card(name="DISCARD2")
PACK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


def written(cards: Iterable[Card]) -> str:
    """The cards in scoresheet notation."""
    return " ".join(map(str, cards)) or "none"


def labelled(cards: Iterable[Card]) -> str:
    """The cards as they appear in a message."""
    return " ".join(card.label for card in cards)


def faces(cards: Iterable[Card]) -> Cards:
    return tuple(card.face for card in cards)


def without(cards: Iterable[Card], removed: Iterable[Card]) -> Cards:
    """The cards less one copy of each removed card."""
    rest = list(cards)
    for card in removed:
        rest.remove(card)
    return tuple(rest)


@contextmanager
def card_names(princesses: bool) -> Iterator[None]:
    """Within it, jacks and jokers may have their names from the special cards' deck."""
    before = _princesses.set(princesses)
    try:
        yield
    finally:
        _princesses.reset(before)


def rank_label(rank: int) -> str:
    return "P" if rank == JACK and _princesses.get() else RANK_LABELS[rank]


def rank_word(rank: int) -> str:
    return "princess" if rank == JACK and _princesses.get() else RANK_WORDS[rank]


def plural_rank(rank: int) -> str:
    word = rank_word(rank)
    return f"{word}es" if word.endswith(("x", "s")) else f"{word}s"
