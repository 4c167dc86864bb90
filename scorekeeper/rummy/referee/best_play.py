"""What can I play? The play that is worth most, and what it leaves."""

from dataclasses import replace

from scorekeeper.rummy.cards import Place, faces, without
from scorekeeper.rummy.referee.drawn_cards import is_barred_as_last, ordinary, owed
from scorekeeper.rummy.referee.going_out import has_special_to_discard, turn_with
from scorekeeper.rummy.referee.near_melds import near_melds
from scorekeeper.rummy.referee.position import Position, Remarks, Ruling
from scorekeeper.rummy.referee.swapping import allowing_swaps
from scorekeeper.rummy.referee.turn import Turn, obstacle
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.deadwood import least_deadwood
from scorekeeper.rummy.search.solver import Demands


def play(position: Position, budget: Budget) -> Ruling:
    if position.rules.scoring == "gin":
        ruling = _in_gin(position, budget)
    else:
        due = owed(position)
        ruling = allowing_swaps(
            lambda it: _play(it, budget), position, kept=(due,) if due else (), for_best=True
        )
    if position.verdict_only:
        return ruling
    left = ruling.left if ruling.verdict == "yes" else faces(position.hand)
    points = sum(map(position.rules.value, ruling.left))
    return replace(ruling, left_points=points, near_melds=near_melds(position, left))


def _in_gin(position: Position, budget: Budget) -> Ruling:
    best = least_deadwood(faces(position.hand), position.rules, budget)[0]
    if not best.piles:
        return Ruling("no", (Remark("no_meld_in_hand"),))
    melds = tuple(pile.cards for pile in best.piles)
    reason = tuple(Remark("new_meld", meld) for meld in melds)
    then = (Remark("melds_wait_for_knock"),)
    return Ruling("yes", reason, then, melds=melds, laid=melds, left=best.deadwood)


def _play(position: Position, budget: Budget) -> Ruling:
    rules = position.rules
    turn, demands = _turn(position, budget)
    verdict, layout, doubt = turn.certainty(lambda it: turn.meeting(replace(demands, meanings=it)))
    if not layout:
        return _nothing_plays(position, budget)
    if doubt or position.verdict_only:
        return Ruling(verdict, doubt)
    layout, points, is_best = turn.richest(demands) or (layout, 0, False)
    melds = turn.melds_with(layout)
    laid = [card for meld in melds for card in turn.own_cards(meld)]
    left = without(faces(position.hand), laid)
    worth = Remark("play_worth" if rules.scoring == "melds" else "play_saves", number=points)
    then: Remarks = (worth,) if points else ()
    then += () if left else (Remark("nothing_left"),)
    then += () if is_best else (Remark("best_found"),)
    then += _table_may_give_more(position)
    return Ruling(
        verdict,
        turn.described(melds) + turn.assumed_in(layout),
        then,
        melds=turn.drawn(melds),
        laid=tuple(map(turn.own_cards, melds)),
        left=left,
        merit=points if rules.scoring == "melds" else -sum(map(rules.value, left)),
    )


def _turn(position: Position, budget: Budget) -> tuple[Turn, Demands]:
    rules, due = position.rules, owed(position)
    place: Place = "set" if rules.scoring == "melds" else ""
    # The search plays the first of two wilds first. Other cards keep their order.
    cards = ordinary(position.hand)
    cards = tuple(sorted(cards, key=lambda card: -rules.is_wild(card) * rules.value(card, place)))
    demands = Demands(placed=[cards.index(due)] if due in cards else [], places_any=True)
    if rules.goes_down_whole:
        demands = replace(demands, placed=range(len(cards)))
    elif rules.going_out == "discard" and not has_special_to_discard(position):
        barred = [at for at, card in enumerate(cards) if is_barred_as_last(position, card)]
        # The barred card may stay in the hand too, but not alone.
        demands = replace(demands, keeps_one_of=[n for n in range(len(cards)) if n not in barred])
    return turn_with(position, cards, budget, scored=not position.verdict_only), demands


def _nothing_plays(position: Position, budget: Budget) -> Ruling:
    rules, more = position.rules, _table_may_give_more(position)

    def can(other: Position) -> bool:
        turn, demands = _turn(replace(other, verdict_only=True), budget)
        return bool(turn.meeting(demands))

    if position.verdict_only:
        return Ruling("no", ())
    if rules.goes_down_whole:
        return Ruling("no", (Remark("whole_hand_or_nothing"), Remark("no_way")), rule="last_round")
    if rules.contract and not position.has_melded:
        reason = Remark("contract_not_in_hand", text=" ".join(map(str, rules.contract)))
        reason = reason if position.round else Remark("no_contract_in_hand")
        return Ruling("no", (reason,), rule="contracts")
    if blocked := obstacle(position, can, more):
        return blocked
    if (due := owed(position)) and can(replace(position, played=(*position.played, due))):
        return Ruling("no", (Remark("pickup_unplayed", (due,)), Remark("no_way")))
    if can(replace(position, rules=replace(rules, going_out="any"))):
        return Ruling("no", (Remark("no_discard_left"),), rule="going_out")
    if rules.contract:
        return Ruling("no", (Remark("nothing_lays_off"), Remark("contract_assumed")), more)
    return Ruling("no", (Remark("nothing_plays" if position.melds else "no_meld_in_hand"),), more)


def _table_may_give_more(position: Position) -> Remarks:
    return (Remark("table_may_take_more"),) if "melds" in position.not_given else ()
