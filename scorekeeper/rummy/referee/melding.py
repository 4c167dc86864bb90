"""Can these go down, as one meld or several?"""

from dataclasses import replace
from itertools import accumulate, pairwise, product

from scorekeeper.rummy.cards import Cards, faces
from scorekeeper.rummy.explain import why_no_meld
from scorekeeper.rummy.melds import FULL_SET, Arrangement, Run, Set, arrangements, places_in
from scorekeeper.rummy.referee.deck import beyond_the_deck
from scorekeeper.rummy.referee.drawn_cards import ordinary
from scorekeeper.rummy.referee.position import Position, Remarks, Ruling
from scorekeeper.rummy.referee.turn import PLAYER, own
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.solver import Demands, Solver
from scorekeeper.rummy.search.spread import Layout, Piece, Spread
from scorekeeper.rummy.wild_pins import pins_in, with_pin

_STAY_IN_HAND = (Remark("stay_in_hand"),)


def meld(position: Position, budget: Budget) -> Ruling:
    cards, rules, groups = position.cards, position.rules, _declared(position)
    for group in (group for group in groups if not arrangements(group, rules)):
        return _refused(Remark("not_a_meld", faces(group)), why_no_meld(group, rules))
    is_one = not groups and arrangements(cards, rules)
    if not (groups or is_one) and len(cards) < 2 * rules.min_set:
        return _refused(why_no_meld(cards, rules))
    if refusal := beyond_the_deck(position, cards):
        return refusal
    if rules.contract:
        return _for_the_contract(position, groups, budget)
    ruling = _as_melds(position, groups or (cards,)) if groups or is_one else None
    if ruling and (groups or ruling.verdict == "yes"):
        return ruling
    # As several melds, the cards of one may be worth more.
    solver = Solver(Spread(rules, tuple(own(cards))), budget)
    if found := solver.richest(Demands(placed=range(len(cards)))):
        return _as_melds(position, _melds_in(cards, found.layout))
    return _no_grouping(cards, rules, solver)


def _refused(*reason: Remark, rule: str = "") -> Ruling:
    return Ruling("no", reason, _STAY_IN_HAND, rule)


def _declared(position: Position) -> tuple[Cards, ...]:
    """Commas part melds, unless they only stand between cards."""
    sizes = sorted(map(len, position.groups))
    are_cards = sizes == [1, 2] and position.rules.min_set > 2
    return position.groups if sizes[1:] and not are_cards else ()


def _melds_in(cards: Cards, layout: Layout) -> tuple[Cards, ...]:
    melds = sorted(layout.melds, key=lambda meld: min(meld.pieces))
    return tuple(tuple(cards[at] for at in meld.pieces) for meld in melds)


def _no_grouping(cards: Cards, rules: Rules, solver: Solver) -> Ruling:
    """Names the fewest cards that spoil it, unless the cards look like an attempt at one meld."""
    why = why_no_meld(cards, rules)
    for allowance in range(1, len(cards) - rules.min_set + 1) if why.code == "mixed" else ():
        if layout := solver.solve(allowance):
            left = faces(cards[at] for at in layout.unplaced)
            melds = tuple(map(faces, _melds_in(cards, layout)))
            return replace(_refused(Remark("left_over", left)), melds=melds)
    return _refused(why)


def _as_melds(position: Position, melds: tuple[Cards, ...]) -> Ruling:
    rules = position.rules
    ways = [arrangements(meld, rules) for meld in melds]
    worth = sum(
        max(max(_worths(meld, way, rules)) for way in each)
        for meld, each in zip(melds, ways, strict=True)
    )
    if not position.has_melded and worth < rules.opening:
        reason = Remark(
            "melds_below_opening" if melds[1:] else "meld_below_opening",
            number=worth,
            limit=rules.opening,
        )
        return Ruling("no", (reason,), (Remark("add_to_reach_opening"),), "opening")
    reasons = tuple(_described(meld, each, rules) for meld, each in zip(melds, ways, strict=True))
    has_choice = any(len({way.shape[:3] for way in each}) > 1 for each in ways)
    then = (Remark("declare_wild"),) if has_choice else ()
    return Ruling("yes", reasons, then, melds=tuple(map(faces, melds)) if melds[1:] else ())


def _described(cards: Cards, ways: list[Arrangement], rules: Rules) -> Remark:
    worths = {way: _worths(cards, way, rules) for way in ways}
    best = max(ways, key=lambda way: max(worths[way]))
    is_run = isinstance(best.shape, Run)
    if rules.scoring == "melds" and len(set().union(*worths.values())) == 1:
        worth = max(worths[best])
        return Remark("run_worth" if is_run else "set_worth", faces(cards), number=worth)
    return Remark("run" if is_run else "set", faces(cards))


def _worths(cards: Cards, way: Arrangement, rules: Rules) -> set[int]:
    """More than one only where a wild in a set could score as either of two suits."""
    sums = {0}
    seats = zip(way.order, places_in(way.shape), pins_in(cards, way, rules), strict=True)
    for at, place, pins in seats:
        values = {rules.value(with_pin(cards[at], pin), place) for pin in pins}
        sums = set(map(sum, product(sums, values)))
    is_four = isinstance(way.shape, Set) and len(cards) == FULL_SET
    return {2 * worth for worth in sums} if is_four and rules.double_fours else sums


def _for_the_contract(position: Position, groups: tuple[Cards, ...], budget: Budget) -> Ruling:
    """Unless it is said whether the player is down, one meld of the contract is enough."""
    cards, rules = position.cards, position.rules
    if position.has_melded and "has_melded" not in position.not_given:
        return _refused(Remark("contract_is_down"), rule="contracts")
    contract = " ".join(map(str, rules.contract))
    if layout := _contract_in(cards, groups, rules, budget):
        return _going_down(position, contract, layout)
    if _contract_in(cards, groups, replace(rules, runs_touch=True), budget):
        reason, rule = Remark("runs_touch"), "runs_touch"
    elif _contract_in(cards, groups, replace(rules, sets_differ=False), budget):
        reason, rule = Remark("sets_differ"), "sets_differ"
    else:
        reason = Remark("not_the_contract", text=contract)
        reason, rule = reason if position.round else Remark("no_contract"), "contracts"
    if groups or not position.has_melded or not (ways := arrangements(cards, rules)):
        return _refused(reason, rule=rule)
    kinds = {need.kind for need in rules.contract if need.size <= len(cards)}
    if wanted := [w for w in ways if ("run" if isinstance(w.shape, Run) else "set") in kinds]:
        return Ruling("yes", (_described(cards, wanted, rules),), (Remark("with_the_contract"),))
    reason = Remark("not_in_contract", text=contract)
    return _refused(reason if position.round else Remark("in_no_contract"), rule="contracts")


def _going_down(position: Position, contract: str, layout: Layout) -> Ruling:
    then: Remarks = ()
    if position.rules.goes_down_whole:
        if len(ordinary(position.hand)) > len(position.cards):
            return _refused(Remark("whole_hand_or_nothing"), rule="last_round")
        then = () if position.hand else (Remark("if_whole_hand"),)
    melds = tuple(map(faces, _melds_in(position.cards, layout)))
    return Ruling("yes", (Remark("whole_contract", text=contract),), then, melds=melds)


def _contract_in(
    cards: Cards, groups: tuple[Cards, ...], rules: Rules, budget: Budget
) -> Layout | None:
    if len(cards) < sum(need.size for need in rules.contract):
        return None
    pieces = tuple(Piece(PLAYER, card, "start" if groups else "either") for card in cards)
    declared = tuple(tuple(range(*ends)) for ends in pairwise(accumulate([0, *map(len, groups)])))
    return Solver(Spread(rules, pieces, declared, frozenset([PLAYER])), budget).solve()
