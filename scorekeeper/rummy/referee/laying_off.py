"""Can these be laid off?"""

from scorekeeper.rummy.cards import faces
from scorekeeper.rummy.referee.deck import beyond_the_deck
from scorekeeper.rummy.referee.position import Position, Ruling
from scorekeeper.rummy.referee.turn import PLAYER, Finding, Turn, obstacle
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.spread import Piece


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
