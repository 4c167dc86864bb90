"""May I discard this?"""

from dataclasses import replace

from scorekeeper.rummy.cards import Card, faces
from scorekeeper.rummy.melds import arrangements, takes
from scorekeeper.rummy.referee.drawn_cards import (
    is_barred_as_last,
    is_throwback,
    may_have_been_played,
    ordinary,
    owed,
)
from scorekeeper.rummy.referee.pile import call_rummy
from scorekeeper.rummy.referee.position import Position, Ruling
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.search.budget import Budget

_ONCE_DISCARDED = {
    "LOSETURN": Remark("next_misses_turn"),
    "STOP": Remark("next_may_not_take"),
    "REDDRAW": Remark("next_draws_two"),
    "DISCARD2": Remark("discard_two_more"),
}


def discard(position: Position, budget: Budget) -> Ruling:
    card = position.cards[0].face
    ruling = _discard(position, card, budget)
    if position.rules.scoring == "gin":
        return ruling
    then = ruling.then
    as_last = replace(position, hand=(card,))
    may_be_last = not position.hand or (ruling.rule == "no_throwback" and ruling.verdict == "no")
    if may_be_last and _discard(as_last, card, budget).verdict != ruling.verdict:
        then += (Remark("unless_last_card"),)
    if copies := may_have_been_played(position):
        after = replace(position, played=position.played + copies)
        if _discard(after, card, budget).verdict != ruling.verdict:
            then += (Remark("unless_played", copies),)
    return replace(ruling, then=then)


def _discard(position: Position, card: Card, budget: Budget) -> Ruling:
    if due := owed(position):
        rule = "pile_reach" if len(position.drew) > 1 else "top_discard"
        return Ruling("no", (Remark("pickup_unplayed", (due,)),), (Remark("play_it_first"),), rule)
    is_last = (card,) in (ordinary(position.hand), faces(position.hand))
    if is_last and position.rules.scoring != "gin":
        return _last_discard(position, card, budget)
    if is_throwback(position, card):
        return Ruling("no", (just_drawn(position),), (Remark("discard_another"),), "no_throwback")
    then = _ONCE_DISCARDED.get(card.name, Remark("turn_ends"))
    return Ruling("yes", (Remark("free_to_discard", (card,)),), (then,), "no_throwback")


def just_drawn(position: Position) -> Remark:
    is_from_pile = position.drew_from == "pile"
    return Remark("just_taken" if is_from_pile else "just_drawn", faces(position.drew))


def _last_discard(position: Position, card: Card, budget: Budget) -> Ruling:
    if position.rules.goes_down_whole and position.has_melded:
        return Ruling("no", (Remark("whole_hand_or_nothing"),), rule="last_round")
    if is_barred_as_last(position, card):
        return Ruling("no", (Remark("barred_as_last", (card,)),), rule="going_out")
    then = _if_floating(position, card) if position.rules.going_out == "float" else Remark("out")
    if then.code == "out" and not card.is_special:
        then = slap_warning(position, card, budget) or then
    return Ruling("yes", (Remark("last_card_may_go", (card,)),), (then,), "going_out")


def _if_floating(position: Position, card: Card) -> Remark:
    rules = position.rules
    fits = [
        [takes(way.shape, card, rules) for way in arrangements(meld, rules)]
        for meld in position.melds
    ]
    if any(map(all, fits)):
        return Remark("floating")
    may_fit = any(map(any, fits)) or not (fits or card.is_special)
    return Remark("out_or_floating" if may_fit else "out")


def slap_warning(position: Position, card: Card, budget: Budget) -> Remark | None:
    """Whether a last discard can be slapped, by the ruling that the slap itself would get."""
    if position.rules.rummy_call != "slap":
        return None
    pile = (*position.pile, card)
    slap = Position(position.rules, "call rummy", melds=position.melds, pile=pile, last_card=True)
    verdict = call_rummy(slap, budget).verdict
    if verdict == "yes":
        return Remark("can_be_slapped", (card,))
    if verdict == "depends" or not position.melds or "melds" in position.not_given:
        return Remark("may_be_slapped", (card,))
    return None if position.pile else Remark("pile_may_be_slapped")
