"""Is this a meld? Can these be laid off?"""

from collections import Counter
from itertools import product

from scorekeeper.rummy.cards import Cards, faces
from scorekeeper.rummy.explain import why_no_meld
from scorekeeper.rummy.melds import FULL_SET, Arrangement, Run, Set, Shape, arrangements, places_in
from scorekeeper.rummy.referee.going_down import STAY_IN_HAND, declared_melds, whole_contract
from scorekeeper.rummy.referee.position import Position, Ruling
from scorekeeper.rummy.referee.turn import PLAYER, Finding, Turn, obstacle
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.spread import Piece
from scorekeeper.rummy.wild_pins import pins_in, with_pin

_TWO_MELDS = 6


def meld(position: Position, budget: Budget) -> Ruling:
    """One meld or, in a contract game, all of the contract's."""
    cards, contract = position.cards, position.rules.contract
    if not declared_melds(position):
        # With no round named, cards that are too few for one contract may be enough for another.
        least = sum(need.size for need in contract) if position.round else _TWO_MELDS
        alone = _one_meld(position)
        if alone.verdict == "yes" or not contract or len(cards) < least:
            return alone
    return beyond_the_deck(position, cards) or whole_contract(position, budget)


def _one_meld(position: Position) -> Ruling:
    cards, rules = position.cards, position.rules
    ways = arrangements(cards, rules)
    if not ways:
        return Ruling("no", (why_no_meld(cards, rules),), STAY_IN_HAND)
    if refusal := beyond_the_deck(position, cards):
        return refusal
    ways_wanted = [way for way in ways if _suits_the_contract(position, way.shape, len(cards))]
    if not ways_wanted:
        reason = Remark("not_in_contract", text=" ".join(map(str, rules.contract)))
        reason = reason if position.round else Remark("in_no_contract")
        return Ruling("no", (reason,), STAY_IN_HAND, "contracts")
    every_worth = {way: _worths(cards, way, rules) for way in ways_wanted}
    worths = {way: max(each) for way, each in every_worth.items()}
    best = max(worths, key=worths.__getitem__)
    if not position.has_melded and worths[best] < rules.opening:
        reason = Remark("meld_below_opening", number=worths[best], limit=rules.opening)
        return Ruling("no", (reason,), (Remark("add_to_reach_opening"),), "opening")
    is_run = isinstance(best.shape, Run)
    if rules.scoring == "melds" and len(set().union(*every_worth.values())) == 1:
        reason = Remark("run_worth" if is_run else "set_worth", faces(cards), number=worths[best])
    else:
        reason = Remark("run" if is_run else "set", faces(cards))
    has_choice = len({way.shape[:3] for way in worths}) > 1
    return Ruling("yes", (reason,), (Remark("declare_wild"),) if has_choice else ())


def _worths(cards: Cards, way: Arrangement, rules: Rules) -> set[int]:
    """More than one only where a wild in a set could score as either of two suits."""
    sums = {0}
    for at, place, pins in zip(
        way.order, places_in(way.shape), pins_in(cards, way, rules), strict=True
    ):
        values = {rules.value(with_pin(cards[at], pin), place) for pin in pins}
        sums = set(map(sum, product(sums, values)))
    is_four = isinstance(way.shape, Set) and len(cards) == FULL_SET
    return {2 * worth for worth in sums} if is_four and rules.double_fours else sums


def _suits_the_contract(position: Position, shape: Shape, size: int) -> bool:
    kind, contract = "run" if isinstance(shape, Run) else "set", position.rules.contract
    return not contract or any(need.kind == kind and need.size <= size for need in contract)


def lay_off(position: Position, budget: Budget) -> Ruling:
    cards = position.cards

    def find(position: Position) -> tuple[Turn, Finding]:
        turn = Turn(position, [Piece(PLAYER, card, "layoff") for card in cards], budget)
        return turn, turn.certainty(lambda meanings: turn.leaving((), meanings, unplayable=False))

    turn, (verdict, layout, doubt) = find(position)
    if not layout:
        blocked = obstacle(position, lambda p: find(p)[1].layout, (Remark("stay_in_hand_for_now"),))
        reason = Remark("fits_no_meld" if len(cards) == 1 else "not_all_fit", faces(cards))
        limit = (Remark("wilds_are_limited"),) if _meets_the_limit(position) else ()
        return blocked or Ruling("no", (reason, Remark("what_melds_take"), *limit))
    on_table = tuple(card for meld in position.melds for card in meld)
    if refusal := beyond_the_deck(position, cards + on_table):
        return refusal
    melds = turn.melds_with(layout)
    how, drawn = turn.described(melds), turn.drawn(melds)
    if doubt:
        return Ruling(verdict, doubt, (Remark("one_way_allows"), *how), melds=drawn)
    on_meld = position.rules.layoffs_placed == "on_meld"
    then = Remark("lay_on_meld" if on_meld else "lay_in_front")
    if position.rules.scoring == "melds":
        then = Remark("score_on_meld" if on_meld else "score_in_front")
    return Ruling(verdict, how + turn.assumed_in(layout), (then,), melds=drawn)


def _meets_the_limit(position: Position) -> bool:
    return position.rules.limits_wilds and any(map(position.rules.is_wild, position.cards))


def beyond_the_deck(position: Position, cards: Cards) -> Ruling | None:
    deck = position.rules.deck(position.players)
    for card, count in Counter(card.face for card in cards).items():
        if count > (copies := deck.get(card, 0)):
            reason = Remark("too_many_copies" if copies else "not_in_deck", (card,), limit=copies)
            jokers = "jokers" if position.rules.jokers_total == "auto" else "jokers_total"
            return Ruling("no", (reason,), rule=jokers if card.is_joker else "packs")
    return None
