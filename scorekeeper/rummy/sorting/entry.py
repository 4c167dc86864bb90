"""One player's groups at the end of a round: on the table, in hand, or not theirs.

Players are asked to keep the hand in one fan, nearest them. The cards count for more than that.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from scorekeeper.rummy.cards import Card, Cards, faces
from scorekeeper.rummy.limits import MAX_CARDS
from scorekeeper.rummy.melds import most_worth
from scorekeeper.rummy.round import Entry, Round
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import sketch_round
from scorekeeper.rummy.sorting import LEFT_OUT, Group, Sorted, minding_edges, nearest_row
from scorekeeper.rummy.sorting.order import lies_in_order, melds_in

Kind = Literal["loose", "mixed", "broken", "unfit", "short", "fits", "meld"]
# From the likeliest hand to the least.
_KINDS: tuple[Kind, ...] = (
    "loose",
    "mixed",  # lay-offs on several melds, or of one suit in no order
    "broken",  # nearly a meld
    "unfit",  # like lay-offs, though every meld has been entered and none takes them
    "short",  # perhaps lay-offs on a meld that has not been entered
    "fits",  # lay-offs on a meld that has, or much of a run that others have added to
    "meld",
)
_RARELY_HELD_IN_A_SUIT = 4


def sort_entry(groups: Sequence[Group], round_: Round, player: str) -> list[Sorted]:
    """A zone for each group, in their order."""
    entries = {name: entry for name, entry in round_.entries.items() if name != player}
    others = replace(round_, entries=entries, away=round_.away - {player})
    free = Counter(round_.rules.deck(len(round_.players)))
    free.subtract(card for entry in entries.values() for card in faces(entry.cards))
    own = [at for at, group in enumerate(groups) if not _is_taken(group.cards, free)]
    found = dict(zip(own, _sort_own([groups[at] for at in own], others, player), strict=True))
    places = [found.get(at, Sorted(LEFT_OUT, "entered")) for at in range(len(groups))]
    return minding_edges(groups, places)


def _is_taken(cards: Cards, free: Counter[Card]) -> bool:
    """One shared card is more likely a slip, or a lay-off that lies on this player's meld."""
    return 2 * sum(free[card] <= 0 for card in cards) > len(cards)


def _sort_own(groups: Sequence[Group], round_: Round, player: str) -> list[Sorted]:
    rules = round_.in_force
    if rules.scoring in ("gin", "totals"):
        dealt = rules.dealt(len(round_.players), round_.number) or 0
        has_too_many = sum(len(group.cards) for group in groups) > dealt + 1
        return [Sorted("hand", "apart" if has_too_many else "")] * len(groups)
    kinds, has_gone_down = _kinds(groups, round_, player)
    near = nearest_row(groups)
    hand = _hand(groups, kinds, near, _is_out(round_, player))
    has_rows = len(near) < len(groups)
    # Without a fan, the cards of a hand may have been put down one by one.
    held_apart = ("unfit",) if hand is not None and kinds[hand] == "loose" else ("unfit", "short")

    def sort(at: int, kind: Kind) -> Sorted:
        is_by_hand = at in near and hand in near
        if kind == "meld" and not has_gone_down:
            return Sorted("hand", "unmet")
        if kind == "meld":
            # The heap that was taken for the hand may be the discard pile.
            is_clear = at != hand and (at not in near or round_.out == player)
            return Sorted("hand" if at == hand else "table", "" if is_clear else "meld")
        if kind in ("mixed", "unfit", "short", "fits"):
            is_held = at == hand or (kind in held_apart and is_by_hand and has_rows)
            return Sorted("hand" if is_held else "table", "layoff")
        if at == hand:
            return Sorted("hand", "" if at in near or len(groups) == 1 else "apart")
        if kind == "broken" and has_gone_down:
            return Sorted("table", "broken")
        return Sorted("hand", "apart") if is_by_hand else Sorted(LEFT_OUT, "stray")

    return [sort(at, kind) for at, kind in enumerate(kinds)]


def _hand(
    groups: Sequence[Group], kinds: Sequence[Kind], near: Sequence[int], is_out: bool | None
) -> int | None:
    """The group that is most like a hand, unless the player seems to have none."""
    if not groups:
        return None

    def likeness(at: int) -> tuple[int, bool]:
        return _KINDS.index(kinds[at]), groups[at].is_cut_off

    best = min(near, key=likeness)
    if kinds[best] == "loose":
        return best
    # Alone in its row, a group lies as a hand should. In company it may well be a lay-off.
    is_alone = len(near) == 1
    if is_alone and kinds[best] not in ("fits", "meld") and not is_out:
        return best
    if is_out:
        return None
    if loose := [at for at, kind in enumerate(kinds) if kind == "loose"]:
        return max(loose, key=lambda at: groups[at].nearness)
    if is_out is False:
        return best if is_alone else min([*near, *range(len(groups))], key=likeness)
    return best if kinds[best] in ("mixed", "unfit") else None


def _is_out(round_: Round, player: str) -> bool | None:
    """As far as the others have said."""
    if round_.out is not None:
        return round_.out == player
    if round_.rules.going_out == "float":
        return None
    return False if any(e.holds_cards is False for e in round_.entered.values()) else None


def _kinds(groups: Sequence[Group], round_: Round, player: str) -> tuple[list[Kind], bool]:
    """What each group could be, and whether the rules allow these melds to be down."""
    rules = round_.in_force
    is_meld = [bool(melds_in(group.cards, rules)) for group in groups]
    melded, rest = (
        tuple(card for at, it in enumerate(groups) if is_meld[at] == wanted for card in it.cards)
        for wanted in (True, False)
    )
    fitting, meets_contract = _trial(Entry(table=melded, layoffs=rest), round_, player)
    worth = sum(most_worth(card, rules) for card in (*melded, *fitting.elements()))
    has_gone_down = meets_contract and worth >= rules.opening
    may_lay_off = has_gone_down if melded else not (rules.layoff_needs_meld or rules.contract)
    has_unseen = any(
        other not in round_.entries or round_.entries[other].hides_table or rules.contract
        for other in round_.playing
        if other != player
    )

    def kind(at: int, cards: Cards) -> Kind:
        if is_meld[at]:
            return "meld"
        fits = Counter(cards) <= fitting
        if may_lay_off and _could_be_laid_off(cards, rules):
            is_in_order = lies_in_order(cards, rules)
            if fits or (is_in_order and len(cards) >= _RARELY_HELD_IN_A_SUIT):
                return "fits"
            return "unfit" if not has_unseen else "short" if is_in_order else "mixed"
        if may_lay_off and fits:
            return "mixed"
        return "broken" if _is_nearly_a_meld(cards, rules) else "loose"

    return [kind(at, group.cards) for at, group in enumerate(groups)], has_gone_down


def _trial(entry: Entry, round_: Round, player: str) -> tuple[Counter[Card], bool]:
    """Asks the scorer which of the lay-offs have a place, and whether any contract is met."""
    if not entry.cards or len(entry.cards) > MAX_CARDS:
        return Counter(), True
    verdict = sketch_round(replace(round_, entries={**round_.entries, player: entry}))
    lines = [line for line in verdict.sums.get(player, ()) if line.label.code.startswith("on_")]
    is_unmet = any(
        each.code == "contract_not_met" and each.player == player for each in verdict.faults
    )
    return Counter(card for line in lines for card in faces(line.cards)), not is_unmet


def _could_be_laid_off(cards: Cards, rules: Rules) -> bool:
    """On one meld. In a run, others' cards may lie between them."""
    naturals = [card for card in cards if not rules.is_wild(card)]
    if any(card.is_special for card in cards):
        return False
    if len({card.suit for card in naturals}) < 2:
        return len(set(naturals)) == len(naturals) or rules.set_duplicates
    return rules.set_duplicates and len({card.rank for card in naturals}) == 1


def _is_nearly_a_meld(cards: Cards, rules: Rules) -> bool:
    """As when the reader has misread one card of a long meld."""
    less_one = (cards[:at] + cards[at + 1 :] for at in range(len(cards)))
    return len(cards) > 3 and any(len(melds_in(each, rules)) == 1 for each in less_one)
