"""May I knock?"""

from scorekeeper.rummy.cards import Card, faces, without
from scorekeeper.rummy.referee.discarding import just_drawn
from scorekeeper.rummy.referee.drawn_cards import is_throwback
from scorekeeper.rummy.referee.position import Position, Remarks, Ruling
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.deadwood import Arranged, least_deadwood


def knock(position: Position, budget: Budget) -> Ruling:
    rules, hand = position.rules, faces(position.hand)
    if rules.scoring != "gin":
        return Ruling("no", (Remark("no_knocking"),), (Remark("go_out_instead"),), "scoring")
    best = least_deadwood(hand, rules, budget)[0]
    has_drawn = len(hand) > position.hand_size
    reason: Remarks = ()
    if best.deadwood and has_drawn:
        reason, best = _best_discard(position, budget)
    melds = tuple(pile.cards for pile in best.piles)
    if not best.deadwood:
        is_big = has_drawn and not reason
        reason += (Remark("big_gin", number=rules.big_gin_bonus) if is_big else Remark("gin"),)
        return Ruling("yes", reason, (Remark("no_undercut"),), "knock_limit", melds=melds)
    reason += (Remark("least_deadwood", best.deadwood, number=best.points),)
    if best.points > rules.knock_limit:
        return Ruling("no", reason, (Remark("keep_playing"),), "knock_limit", melds=melds)
    return Ruling("yes", reason, (Remark("may_be_undercut"),), "knock_limit", melds=melds)


def _best_discard(position: Position, budget: Budget) -> tuple[Remarks, Arranged]:
    rules, hand = position.rules, faces(position.hand)
    left = {card: least_deadwood(without(hand, [card]), rules, budget)[0] for card in hand}

    def merit(card: Card) -> tuple[int, int]:
        return left[card].points, len(left[card].deadwood)

    ranked = sorted(left, key=merit)
    card, *others = [each for each in ranked if not is_throwback(position, each)] or ranked
    reason: Remarks = (Remark("discard", (card,)),)
    if merit(ranked[0]) < merit(card):
        reason = (just_drawn(position), Remark("discard_instead", (card,)))
    elif "drew" in position.not_given and others and left[card].points <= rules.knock_limit:
        if left[others[0]].points <= rules.knock_limit:
            reason = (Remark("discard_or", (card,), (others[0],)),)
        else:
            reason = (Remark("only_discard", (card,)),)
    return reason, left[card]
