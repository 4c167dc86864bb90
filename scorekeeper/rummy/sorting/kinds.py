"""What a group could be, going by its cards alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from scorekeeper.rummy.cards import PACK, Card, Cards, faces
from scorekeeper.rummy.limits import MAX_CARDS
from scorekeeper.rummy.round import Entry, Round
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import sketch_round
from scorekeeper.rummy.scoring.table_minus_hand import UNPLACED
from scorekeeper.rummy.sorting import UNREAD, Group
from scorekeeper.rummy.sorting.order import lies_in_order, melds_in

Kind = Literal[
    "loose",
    "mixed",  # lay-offs on several melds
    "broken",  # nearly a meld
    "unfit",  # like lay-offs, but in no order, or with no meld to take them
    "short",  # perhaps lay-offs on a meld that is not known
    "fits",  # lay-offs on one that is, or much of a run that others have added to
    "meld",
]
_RARELY_HELD_IN_A_SUIT = 4


def kinds_of(groups: Sequence[Group], round_: Round, player: str, has_unseen: bool) -> list[Kind]:
    """The scorer is asked which cards would have a place, if that player had put them all down."""
    rules = round_.in_force
    is_meld = [bool(melds_in(group.cards, rules)) for group in groups]
    # A run that others have added to has gaps, and may still hold the cards that started it.
    may_start = [
        it or could_be_one_meld(each.cards, rules) for it, each in zip(is_meld, groups, strict=True)
    ]
    melded, rest = (
        tuple(card for at, it in enumerate(groups) if may_start[at] == wanted for card in it.cards)
        for wanted in (True, False)
    )
    fitting = _placed(Entry(table=melded, layoffs=rest), round_, player)
    may_lay_off = any(is_meld) or not (rules.layoff_needs_meld or rules.contract)

    def kind(at: int, group: Group) -> Kind:
        cards = group.cards
        if is_meld[at]:
            return "meld"
        if _is_nearly_a_meld(group, rules) and (group.unread or not Counter(cards) <= fitting):
            return "broken"
        fits = Counter(cards) <= fitting
        if may_lay_off and could_be_one_meld(cards, rules):
            is_in_order = lies_in_order(cards, rules)
            if fits or (is_in_order and len(cards) >= _RARELY_HELD_IN_A_SUIT):
                return "fits"
            return "short" if has_unseen and is_in_order else "unfit"
        return "mixed" if may_lay_off and fits else "loose"

    return [kind(at, group) for at, group in enumerate(groups)]


def _placed(entry: Entry, round_: Round, player: str) -> Counter[Card]:
    if not entry.cards or len(entry.cards) > MAX_CARDS:
        return Counter()
    trial = replace(round_, entries={**round_.entries, player: entry})
    # Everyone's melds together are no one contract.
    trial = replace(trial, rules=replace(trial.rules, scoring="melds", contracts=()))
    lines = sketch_round(trial).sums.get(player, ())
    placed = (line for line in lines if line.label.code not in UNPLACED)
    return Counter(card for line in placed for card in faces(line.cards))


def could_be_one_meld(cards: Cards, rules: Rules) -> bool:
    """Or part of one. In a run, others' cards may lie between them."""
    naturals = [card for card in cards if not rules.is_wild(card)]
    if any(card.is_special for card in cards):
        return False
    if len({card.suit for card in naturals}) < 2:
        return len(set(naturals)) == len(naturals) or rules.set_duplicates
    return rules.set_duplicates and len({card.rank for card in naturals}) == 1


def _is_nearly_a_meld(group: Group, rules: Rules) -> bool:
    """As when one card of a long meld was misread, or one of any meld is unread."""
    cards = tuple(each.card for each in group.seen)
    if UNREAD in cards:
        alike = {(card.rank, "") for card in cards} | {(0, card.suit) for card in cards}
        tries = (card for card in PACK if {(card.rank, ""), (0, card.suit)} & alike)
        return group.unread == 1 and any(melds_in((*group.cards, it), rules) for it in tries)
    less_one = (cards[:at] + cards[at + 1 :] for at in range(len(cards)))
    return len(cards) > 3 and any(len(melds_in(each, rules)) == 1 for each in less_one)
