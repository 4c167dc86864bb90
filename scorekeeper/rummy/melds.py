"""What a meld is. The search, gin and the referee all build on these few functions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.rummy.cards import ACE, KING, SUITS, Card, Pin, Place
from scorekeeper.rummy.rules import Rules

FULL_SET = 4
FULL_RUN = KING
JOKER_RANK = 0
_UNPINNED = Pin()


class Run(NamedTuple):
    """The outline of a run. `foot` is the place of an ace that is its first card.

    A "low" ace closes that end; a "high" one, round the corner, still needs a king beneath it.
    """

    suit: str
    low: int
    size: int
    foot: Place = ""

    @property
    def ranks(self) -> list[int]:
        return [rank_at(self.low + step) for step in range(self.size)]


class Set(NamedTuple):
    """The outline of a set, with the suits that its natural cards have taken."""

    rank: int
    size: int
    suits: str = ""


Shape = Run | Set


class Arrangement(NamedTuple):
    """One way in which some cards make a meld: its outline, and their indexes in order."""

    shape: Shape
    order: tuple[int, ...]


def rank_at(position: int) -> int:
    """Positions count on past the king, so that a high ace is 14."""
    return (position - 1) % KING + 1


def run_exists(low: int, size: int, rules: Rules) -> bool:
    """Whether the rules for aces allow a run over these positions."""
    if rules.ace_runs == "wrap":
        return size <= FULL_RUN
    bottom = 2 if rules.ace_runs == "high" else ACE
    top = KING if rules.ace_runs == "low" else KING + 1
    return size <= FULL_RUN and bottom <= low and low + size - 1 <= top


def ace_places(rules: Rules) -> tuple[Place, ...]:
    """Everywhere that an ace can lie."""
    if rules.ace_runs in ("low", "high"):
        return ("set", "low" if rules.ace_runs == "low" else "high")
    return ("set", "low", "high")


def most_worth(card: Card, rules: Rules) -> int:
    """What a card scores on the table where it is worth most."""
    return max(rules.value(card, place) for place in ace_places(rules))


def stands_for(card: Card, rules: Rules) -> tuple[int | None, str] | None:
    """The rank and suit that a card must play as, each left open for a wild that is not pinned.

    None for a card that can join no meld.
    """
    pin = card.pin or _UNPINNED
    if card.is_special:
        return None
    if rules.is_wild(card):
        return (ACE if pin.place in ("low", "high") else pin.rank or None), pin.suit
    if pin.rank and (pin.rank != card.rank or pin.suit not in ("", card.suit)):
        return None
    return card.rank, card.suit


def can_be_melded(card: Card, rules: Rules) -> bool:
    """Whether any meld at all could hold this card, as it is pinned."""
    pinned = (card.pin or _UNPINNED).place
    if pinned == "run" and card.is_joker and not rules.jokers_wild:
        return False
    return bool(stands_for(card, rules)) and pinned in ("", "run", *ace_places(rules))


def places_in_run(card: Card, suit: str, rank: int, rules: Rules) -> tuple[Place, ...]:
    """How a card can lie at this rank in a run of this suit: not at all, or for an ace two ways."""
    identity, pinned = stands_for(card, rules), (card.pin or _UNPINNED).place
    if not identity or pinned == "set":
        return ()
    if identity[0] not in (None, rank) or identity[1] not in ("", suit):
        return ()
    if pinned in ("low", "high"):
        return (pinned,)
    return ("low", "high") if rank == ACE and not rules.is_wild(card) else ("run",)


def fits_set(card: Card, rank: int, rules: Rules) -> bool:
    identity = stands_for(card, rules)
    if not identity or (card.pin or _UNPINNED).place not in ("", "set"):
        return False
    return identity[0] == rank or (identity[0] is None and rank != JOKER_RANK)


def suit_taken(card: Card, rules: Rules) -> str:
    """The suit that a card bars from the rest of its set, if any."""
    return "" if rules.set_duplicates or rules.is_wild(card) else card.suit


def has_limit(rank: int, rules: Rules) -> bool:
    """Whether a set of this rank is full at four cards."""
    return not rules.set_duplicates or rank == JOKER_RANK


def set_of(rank: int, size: int, suits: str, rules: Rules) -> Set | None:
    """The set of so many cards, which between them take these suits, if there is one."""
    if len(set(suits)) < len(suits) or (size > FULL_SET and has_limit(rank, rules)):
        return None
    return Set(rank, size, "".join(sorted(suits)))


def run_with(shape: Run, step: int, place: Place, rules: Rules) -> Run | None:
    """The run after one more card above (step 1) or below (step -1), if it can lie there."""
    if step > 0:
        fits = place != "low" and run_exists(shape.low, shape.size + 1, rules)
        return Run(shape.suit, shape.low, shape.size + 1, shape.foot) if fits else None
    if shape.foot == "low" or not run_exists(shape.low - 1, shape.size + 1, rules):
        return None
    return _run(shape.suit, shape.low - 1, shape.size + 1, place, rules)


def run_of(suit: str, low: int, places: Sequence[Place], rules: Rules) -> Run | None:
    """The run whose cards lie in these places from `low` upward, if there is one."""
    if "low" in places[1:] or not run_exists(low, len(places), rules):
        return None
    return _run(suit, low, len(places), places[0], rules)


def _run(suit: str, low: int, size: int, first: Place, rules: Rules) -> Run | None:
    if first == "high" and not run_exists(low - 1, size + 1, rules):
        return None
    return Run(suit, rank_at(low), size, "" if first == "run" else first)


def outline(shape: Shape) -> Shape:
    """The shape, leaving open whether a king may yet be laid below its ace."""
    return shape._replace(foot="") if isinstance(shape, Run) else shape


def next_rank(shape: Run, step: int) -> int:
    return rank_at(shape.low + shape.size if step > 0 else shape.low - 1)


def is_natural(card: Card, suit: str, rank: int, rules: Rules) -> bool:
    """Whether a card that lies at this rank, in a run of this suit or in a set, is itself."""
    if not rules.is_wild(card):
        return True
    itself = card.rank == rank and suit in ("", card.suit)
    return rules.wild_natural and itself and (card.pin or _UNPINNED).suit in ("", card.suit)


def extensions(shape: Shape, card: Card, rules: Rules) -> Iterator[Shape]:
    """What a meld can become when one card is laid off on it."""
    if isinstance(shape, Set):
        grown = set_of(shape.rank, shape.size + 1, shape.suits + suit_taken(card, rules), rules)
        if grown and fits_set(card, shape.rank, rules):
            yield grown
        return
    for step in (1, -1):
        for place in places_in_run(card, shape.suit, next_rank(shape, step), rules):
            if longer := run_with(shape, step, place, rules):
                yield longer


def arrangements(cards: Sequence[Card], rules: Rules) -> list[Arrangement]:
    """Every way in which exactly these cards are one legal meld."""
    if not all(stands_for(card, rules) for card in cards):
        return []
    return [*_as_sets(cards, rules), *_as_runs(cards, rules)]


def _as_sets(cards: Sequence[Card], rules: Rules) -> Iterator[Arrangement]:
    if len(cards) < rules.min_set:
        return
    suits = "".join(suit_taken(card, rules) for card in cards)
    for rank in sorted({card.rank for card in cards if is_natural(card, "", card.rank, rules)}):
        fits = all(fits_set(card, rank, rules) for card in cards)
        if fits and (shape := set_of(rank, len(cards), suits, rules)):
            yield Arrangement(shape, tuple(range(len(cards))))


def _as_runs(cards: Sequence[Card], rules: Rules) -> Iterator[Arrangement]:
    naturals = [card for card in cards if not rules.is_wild(card)]
    if not rules.min_run <= len(cards) <= FULL_RUN or len({card.suit for card in naturals}) > 1:
        return
    anchors = naturals[:1] or [c for c in cards if is_natural(c, c.suit, c.rank, rules)]
    for anchor in dict.fromkeys(card for card in anchors if card.suit in tuple(SUITS)):
        for low in sorted(rank_at(anchor.rank - step) for step in range(len(cards))):
            order = _ordered(cards, anchor, low, rules)
            if not order:
                continue
            first, *rest = (
                places_in_run(cards[index], anchor.suit, rank_at(low + step), rules)
                for step, index in enumerate(order)
            )
            for place in first if all(rest) else ():
                if shape := run_of(anchor.suit, low, [place, *(p[-1] for p in rest)], rules):
                    yield Arrangement(shape, order)


def _ordered(cards: Sequence[Card], anchor: Card, low: int, rules: Rules) -> tuple[int, ...]:
    """The cards' indexes in a run from `low`: each at its own rank, and wilds in the gaps."""
    steps: dict[int, int] = {}
    free = []
    for index, card in enumerate(cards):
        rank, _ = stands_for(card, rules) or (None, "")
        if index == cards.index(anchor):
            rank = anchor.rank
        if rank is None:
            free.append(index)
            continue
        step = (rank - low) % KING
        if step >= len(cards) or step in steps:
            return ()
        steps[step] = index
    return tuple(steps[step] if step in steps else free.pop(0) for step in range(len(cards)))
