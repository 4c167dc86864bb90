"""The cards that illustrate How to play, chosen so that they are right under the table's rules."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, cycle, groupby, islice
from typing import NamedTuple

from scorekeeper.rummy.cards import (
    ACE,
    JOKER,
    KING,
    RANKS,
    SPECIAL_TITLES,
    SUITS,
    Card,
    Cards,
    Place,
    plural_rank,
    rank_label,
)
from scorekeeper.rummy.melds import ace_places, rank_at
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.words import listed, shown, signed

_SAMPLE_WILD = 6  # where a round's wild rank has yet to be named
_ACE_PLACES: dict[Place, str] = {
    "low": "below a 2",
    "high": "above a king",
    "set": "in a set",
    "": "in hand",
}


class CardGroup(NamedTuple):
    caption: str
    cards: Cards = ()
    marked: Cards = ()  # They follow the others, and stand out.
    face_down: int = 0


class Row(NamedTuple):
    label: str
    figure: str
    cards: Cards = ()


class Illustration(NamedTuple):
    groups: tuple[CardGroup, ...] = ()
    rows: tuple[Row, ...] = ()
    total: Row | None = None


def _wild_rank(rules: Rules) -> int | None:
    if isinstance(rules.wild_rank, int):
        return rules.wild_rank
    return _SAMPLE_WILD if rules.wild_rank == "each_round" else None


def _plain_ranks(rules: Rules) -> list[int]:
    """From the top, those that are neither wild nor an ace."""
    return [rank for rank in range(KING, ACE, -1) if rank != _wild_rank(rules)]


def _set(rank: int, size: int = 3) -> Cards:
    return tuple(Card(rank, suit) for suit in islice(cycle(SUITS), size))


def _run(rules: Rules, size: int, suit: str = "D", lowest: int = 2) -> Cards:
    """The lowest with no wild card in it, or else simply the lowest."""
    lows = range(lowest, KING + 2 - size)
    natural = (low for low in lows if _wild_rank(rules) not in range(low, low + size))
    low = next(natural, lowest if lows or rules.ace_runs == "high" else ACE)
    return tuple(Card(rank_at(low + step), suit) for step in range(size))


def _melds(rules: Rules) -> Illustration:
    run = _run(rules, 4 if rules.contracts else rules.min_run)
    return Illustration((CardGroup("A set", _set(_plain_ranks(rules)[0])), CardGroup("A run", run)))


def _wild(rules: Rules) -> Illustration:
    rank = _wild_rank(rules)
    pair = _set(_plain_ranks(rules)[1], 2)
    caption = f"Three {plural_rank(pair[0].rank)}"
    if rules.wild_rank == "each_round":
        caption += f", if {plural_rank(_SAMPLE_WILD)} are wild"
    return Illustration((CardGroup(caption, pair, (Card(rank, "D") if rank else JOKER,)),))


def _deal(rules: Rules) -> Illustration:
    upcard = Card(_plain_ranks(rules)[4], "H")
    return Illustration((CardGroup("Stock", face_down=3), CardGroup("Discard pile", (upcard,))))


def _pickup(rules: Rules) -> Illustration:
    ranks = _plain_ranks(rules)
    wanted, *held = _set(ranks[4])
    under, above = (Card(ranks[-1], "H"), Card(ranks[2], "C")), Card(ranks[-3], "D")
    pile = CardGroup(f"To meld {wanted.label}, take {above.label} too", under, (wanted, above))
    return Illustration((CardGroup("You hold", tuple(held)), pile))


def _contract(rules: Rules) -> Illustration:
    groups, ranks, runs = [], iter(_plain_ranks(rules)), count()
    for need in rules.contract:
        if need.kind == "set":
            caption = "Pair" if need.size == 2 else f"Set of {need.size}"
            groups.append(CardGroup(caption, _set(next(ranks), need.size)))
        else:
            # A suit's second run starts higher, so that the two do not touch.
            lap, suit = divmod(next(runs), len(SUITS))
            run = _run(rules, need.size, SUITS[suit], 2 + 7 * lap)
            groups.append(CardGroup(f"Run of {need.size}", run))
    return Illustration(tuple(groups))


def _lay_off(rules: Rules) -> Illustration:
    *run, added = _run(rules, 5 if rules.contracts else rules.min_run + 1, "C")
    return Illustration((CardGroup(f"Your {added.label} on their run", tuple(run), (added,)),))


def _knock(rules: Rules) -> Illustration:
    """A hand of ten, with one card of deadwood if the limit allows that."""
    ranks = _plain_ranks(rules)
    loose = Card(ranks[-1], "H")
    deadwood = (loose,) if rules.value(loose) <= rules.knock_limit else ()
    sets = (CardGroup("Set", _set(rank)) for rank in ranks[: 2 if rules.min_run == 3 else 1])
    run = _run(rules, (4 if rules.min_run == 3 else 7) - len(deadwood))
    left = [CardGroup(f"Deadwood: {rules.value(loose)}", (), deadwood)] if deadwood else []
    return Illustration((*sets, CardGroup("Run", run), *left))


def _sum(rules: Rules) -> Illustration:
    if rules.scoring == "totals":
        rounds = (35, -10)
        rows = tuple(Row(f"Round {n}", signed(points)) for n, points in enumerate(rounds, 1))
        return Illustration(rows=rows, total=Row("Total", shown(sum(rounds))))
    ranks = _plain_ranks(rules)
    table, hand = _set(ranks[0]), (Card(ranks[4], "H"), Card(ranks[-3], "C"))
    melded, held = (sum(map(rules.value, cards)) for cards in (table, hand))
    lines: list[tuple[str, int, Cards]]
    if rules.scoring == "penalties":
        lines = [("In your hand", held, hand)]
    elif rules.scoring == "gin":
        own = _knock(rules).groups[-1].marked
        mine = ("Yours", -sum(map(rules.value, own)), own) if own else ("Gin", rules.gin_bonus, ())
        lines = [("Their deadwood", held, hand), mine]
    elif rules.leftovers == "to_out":
        lines = [("On the table", melded, table), ("Their hands, if you went out", held, hand)]
        lines += [("Going out", rules.out_bonus, ())] if rules.out_bonus else []
    else:
        lines = [("On the table", melded, table), ("In your hand", -held, hand)]
    rows = tuple(Row(label, signed(points), cards) for label, points, cards in lines)
    return Illustration(rows=rows, total=Row("You score", shown(sum(line[1] for line in lines))))


def _values(rules: Rules) -> Illustration:
    rows = [*_numbers_and_pictures(rules), *_aces(rules), *_wilds(rules)]
    rows += [Row(card.label, str(points)) for card, points in rules.card_values if card.suit]
    return Illustration(rows=tuple(rows))


def _numbers_and_pictures(rules: Rules) -> Iterator[Row]:
    def worth(rank: int) -> str:
        points = rules.value(Card(rank))
        return "Their number" if points == rank < 10 and rules.pips == "face" else str(points)

    for figure, group in groupby((r for r in RANKS if r not in (ACE, rules.wild_rank)), worth):
        ranks = list(group)
        labels = [rank_label(rank) for rank in ranks]
        is_span = len(ranks) > 4 and ranks[-1] - ranks[0] == len(ranks) - 1
        yield Row(f"{labels[0]} to {labels[-1]}" if is_span else ", ".join(labels), figure)


def _aces(rules: Rules) -> Iterator[Row]:
    if rules.wild_rank == ACE:
        return
    places: dict[int, list[str]] = {}
    for place, words in _ACE_PLACES.items():
        if not place or (rules.scoring == "melds" and place in ace_places(rules)):
            places.setdefault(rules.value(Card(ACE), place), []).append(words)
    for points, where in places.items():
        yield Row(f"Ace {listed(where, 'or')}" if len(places) > 1 else "Ace", str(points))


def _wilds(rules: Rules) -> Iterator[Row]:
    wilds = {"Joker": (JOKER, rules)} if rules.has_jokers else {}
    if rank := _wild_rank(rules):
        label = "Wild card" if rules.wild_rank == "each_round" else f"Wild {rank_label(rank)}"
        wilds[label] = (Card(rank), replace(rules, wild_rank=rank))
    if rules.wild_rank == "each_round" and rules.wild_ace != "same":
        wilds["Wild ace"] = (Card(ACE), replace(rules, wild_rank=ACE))
    for label, (card, in_force) in wilds.items():
        held, melded = str(in_force.value(card)), str(in_force.value(card, "set"))
        if rules.wilds_score_as_cards and in_force.is_wild(card):
            melded = "As the card it stands for"
        if rules.scoring == "melds" and melded != held:
            yield from (Row(f"{label} on the table", melded), Row(f"{label} in hand", held))
        else:
            yield Row(label, held)


def _specials(rules: Rules) -> Illustration:
    gain = rules.special_value if rules.scoring == "melds" else -rules.special_value
    effects = {
        "BONUS": f"counts {signed(gain)} for whoever holds it at the end",
        "MINUS": f"counts {signed(-gain)} for whoever holds it at the end",
        "LOSETURN": "discard it, and the next player misses a turn",
        "STOP": "discard it, and the next player may not take from the pile",
        "REDDRAW": "discard it, and the next player draws two from the stock",
        "EXTRADRAW": "show it in your turn, draw again, and end by discarding it",
        "DISCARD2": "discard it, and then two more cards",
    }
    rows = (Row(f"{title}: {effects[name]}.", "") for name, title in SPECIAL_TITLES.items())
    return Illustration(rows=tuple(rows))


ILLUSTRATIONS: dict[str, Callable[[Rules], Illustration]] = {
    "melds": _melds,
    "wild": _wild,
    "deal": _deal,
    "pickup": _pickup,
    "contract": _contract,
    "lay-off": _lay_off,
    "knock": _knock,
    "sum": _sum,
    "values": _values,
    "specials": _specials,
}
