"""What a meld is. The search, gin and the referee all build on these few functions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.rummy.cards import ACE, KING, RANKS, SUITS, Card, Cards, Pin, Place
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
    wilds: int = 0  # counted only at a table that limits them

    @property
    def ranks(self) -> list[int]:
        return [rank_at(self.low + step) for step in range(self.size)]


class Set(NamedTuple):
    """The outline of a set, with the suits that its natural cards have taken."""

    rank: int
    size: int
    suits: str = ""
    wilds: int = 0  # as in a run

    @property
    def ranks(self) -> list[int]:
        return [self.rank] * self.size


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


def run_follows(lower: Run, upper: Run, rules: Rules) -> bool:
    """Whether one run carries straight on from another, with no gap and no overlap."""
    gap = upper.low - (lower.low + lower.size)
    if rules.ace_runs == "wrap" and lower.size + upper.size <= FULL_RUN:
        gap %= KING
    elif rules.ace_runs == "wrap":
        return False
    return lower.suit == upper.suit and gap == 0


def places_in(shape: Shape) -> list[Place]:
    """The place of each card of a meld, in order."""
    places: list[Place] = ["run" if isinstance(shape, Run) else "set"] * shape.size
    if isinstance(shape, Run) and (step := (ACE - shape.low) % KING) < shape.size:
        places[step] = "low" if step == 0 and shape.foot != "high" else "high"
    return places


def room_for_wilds(shape: Shape, rules: Rules) -> int:
    """How many more a meld may take with no more natural cards. Below 0, it is over the limit."""
    naturals = shape.size - shape.wilds
    most = {"any": FULL_RUN, "one": 1, "half": naturals, "minority": naturals - 1}
    return most[rules.wild_limit] - shape.wilds


def run_sizes(least: int, wilds: int, rules: Rules) -> range:
    """The sizes at which a run may have had to start. A longer one can be a start and lay-offs.

    5 JK JK 8 is half wild, though each three of its cards are more than that. And a contract's
    run may overlap one run at each end, yet touch one of them if it were any shorter.
    """
    most = least
    if rules.wild_limit in ("half", "minority") and wilds > 1:
        most = max(least, min(2 * least - 1, 2 * wilds + 1))
    return range(least, min(most + max(rules.runs_kept_apart - 2, 0), FULL_RUN) + 1)


def ace_places(rules: Rules) -> tuple[Place, ...]:
    """Everywhere that an ace can lie."""
    if rules.ace_runs in ("low", "high"):
        return ("set", "low" if rules.ace_runs == "low" else "high")
    return ("set", "low", "high")


def most_worth(card: Card, rules: Rules) -> int:
    """What a card scores on the table where it is worth most."""
    return max(table_values(card, rules))


def table_values(card: Card, rules: Rules) -> set[int]:
    """All that a card could score on the table, by its place or by what it stands for."""
    cards = [card]
    if rules.wilds_score_as_cards and rules.is_wild(card):
        cards = [card.pinned(Pin("", rank, suit)) for rank in RANKS for suit in SUITS]
    return {rules.value(each, place) for each in cards for place in ace_places(rules)}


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
    is_valued_as_ace = rank == ACE and (not rules.is_wild(card) or rules.wilds_score_as_cards)
    return ("low", "high") if is_valued_as_ace else ("run",)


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
    """What a meld can become with one more card. It may then be over the limit for wilds."""

    def counted(grown: Shape, suit: str, rank: int) -> Shape:
        if not rules.limits_wilds:
            return grown
        return grown._replace(wilds=shape.wilds + (not is_natural(card, suit, rank, rules)))

    if isinstance(shape, Set):
        grown = set_of(shape.rank, shape.size + 1, shape.suits + suit_taken(card, rules), rules)
        if grown and fits_set(card, shape.rank, rules):
            yield counted(grown, "", shape.rank)
        return
    for step in (1, -1):
        for place in places_in_run(card, shape.suit, next_rank(shape, step), rules):
            if longer := run_with(shape, step, place, rules):
                yield counted(longer, shape.suit, next_rank(shape, step))


def takes(shape: Shape, card: Card, rules: Rules) -> bool:
    """Whether this card alone can be laid off on a meld."""
    longer = extensions(outline(shape), card, rules)
    return any(room_for_wilds(each, rules) >= 0 for each in longer)


def are_akin(cards: Sequence[Card], rules: Rules) -> bool:
    """A quick test that every meld passes: its natural cards share a rank or a suit."""
    naturals = [card for card in cards if not rules.is_wild(card)]
    return len({card.rank for card in naturals}) < 2 or len({card.suit for card in naturals}) < 2


def arrangements(cards: Sequence[Card], rules: Rules) -> list[Arrangement]:
    """Every way in which exactly these cards are one legal meld."""
    if not (are_akin(cards, rules) and all(stands_for(card, rules) for card in cards)):
        return []
    ways = [*_as_sets(cards, rules), *_as_runs(cards, rules)]
    if not rules.limits_wilds:
        return ways
    counted = (
        way._replace(shape=way.shape._replace(wilds=naturals_in(cards, way, rules).count(False)))
        for way in ways
    )
    return [way for way in counted if room_for_wilds(way.shape, rules) >= 0]


def pinned_meanings(meld: Cards, rules: Rules) -> dict[Shape, Cards]:
    """Each thing that a meld could be, with its cards in order and its wilds pinned."""
    pinned = {}
    for shape, order in arrangements(meld, rules):
        suit = shape.suit if isinstance(shape, Run) else ""
        pinned[outline(shape)] = tuple(
            meld[at].pinned(Pin("", rank, suit)) if rules.is_wild(meld[at]) else meld[at]
            for at, rank in zip(order, shape.ranks, strict=True)
        )
    return pinned


def naturals_in(cards: Sequence[Card], way: Arrangement, rules: Rules) -> list[bool]:
    """Whether each card of a meld is itself, in the order in which they lie."""
    suit = way.shape.suit if isinstance(way.shape, Run) else ""
    seats = zip(way.order, way.shape.ranks, strict=True)
    return [is_natural(cards[at], suit, rank, rules) for at, rank in seats]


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
            for order in _orders(cards, anchor, low, rules):
                first, *rest = (
                    places_in_run(cards[index], anchor.suit, rank_at(low + step), rules)
                    for step, index in enumerate(order)
                )
                for place in first if all(rest) else ():
                    if shape := run_of(anchor.suit, low, [place, *(p[-1] for p in rest)], rules):
                        yield Arrangement(shape, order)


def _orders(cards: Sequence[Card], anchor: Card, low: int, rules: Rules) -> list[tuple[int, ...]]:
    """Wilds are alike, unless it matters whether the one at the wild rank stands for itself."""
    order = _ordered(cards, anchor, low, rules)
    if not (order and rules.wild_may_be_itself and isinstance(rules.wild_rank, int)):
        return [order] if order else []
    step = (rules.wild_rank - low) % KING
    if step >= len(order) or rules.is_wild(anchor):
        return [order]
    orders = {}
    for other in (step, *range(len(order))):
        moved = list(order)
        moved[step], moved[other] = order[other], order[step]
        if all(places_in_run(cards[moved[n]], anchor.suit, rank_at(low + n), rules)
               for n in (step, other)):  # fmt: skip
            is_itself = is_natural(cards[moved[step]], anchor.suit, rules.wild_rank, rules)
            orders[is_itself] = tuple(moved)
    return list(orders.values())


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
