"""May I take the pile from this card? Is the Rummy call good?"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from scorekeeper.rummy.cards import Card, Cards, faces
from scorekeeper.rummy.referee.position import Position, Remarks, Ruling
from scorekeeper.rummy.referee.swapping import allowing_swaps
from scorekeeper.rummy.referee.turn import (
    PLAYER,
    Finding,
    Meanings,
    Turn,
    has_to_get_down,
    obstacle,
    own,
)
from scorekeeper.rummy.referee.whole_pile import help_from_the_pile
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.spread import Layout, Piece

_FEW = 10
_DRAW_INSTEAD = (Remark("draw_instead"),)
_PLAY_GOES_ON = (Remark("play_goes_on"),)
_BARS_THE_PILE = {"STOP": Remark("pile_stopped"), "REDDRAW": Remark("pile_red_draw")}
_AFTER_A_CALL = {"slap": "caller_scores", "turn": "caller_plays", "top_only": "caller_lays_off"}


def take(position: Position, budget: Budget) -> Ruling:
    """Of two copies in the pile, the upper is tried first: it brings fewer cards with it."""
    card, pile = position.cards[0], position.pile
    if card.is_special:
        return Ruling("no", (Remark("special_not_taken"),), _DRAW_INSTEAD)
    if pile[-1].name in _BARS_THE_PILE:
        return Ruling("no", (_BARS_THE_PILE[pile[-1].name],), rule="special_value")
    depths = [at for at in reversed(range(len(pile))) if pile[at].face == card.face]
    rulings = []
    for at in depths:
        if (ruling := _take_from(position, card, pile[at + 1 :], budget)).verdict == "yes":
            return ruling
        rulings.append(ruling)
    return min(rulings, key=lambda ruling: ruling.verdict == "no")


def _take_from(position: Position, card: Card, above: Cards, budget: Budget) -> Ruling:
    rules, taken = position.rules, (card.face, *above)
    if above and rules.pile_reach == "top":
        return Ruling("no", (Remark("top_discard_only"),), _DRAW_INSTEAD, "pile_reach")
    if above and rules.pile_reach == "whole":
        return Ruling("no", (Remark("whole_pile_by_its_top"),), _DRAW_INSTEAD, "pile_reach")
    beneath = faces(position.pile[:-1]) if rules.pile_reach == "whole" else ()
    if not (above or beneath) and rules.top_discard == "may_keep":
        then = () if rules.no_throwback == "stock_card" else (Remark("no_throwing_back"),)
        return Ruling("yes", (Remark("may_keep_top"),), then, "top_discard", taken)
    holding = replace(position, hand=above + position.hand)
    return allowing_swaps(lambda it: _play_pickup(it, card, above, beneath, budget), holding)


def _play_pickup(
    position: Position, card: Card, above: Cards, beneath: Cards, budget: Budget
) -> Ruling:
    """The hand includes the cards above. Those beneath come too, where the whole pile does."""
    rules, taken = position.rules, (*beneath, card.face, *above)
    must_meld = rules.pickup_for == "new_meld"

    def find(position: Position) -> tuple[Turn, Finding]:
        first = Piece(PLAYER, card, "start" if must_meld else "either")
        # Cards from beneath may make up a first lay-down, but not this card's own meld.
        later = beneath if has_to_get_down(position) else ()
        for helpers, about in _helpers(position, card, position.hand):
            pieces = [first, *own(tuple(c for c in helpers + later if not c.is_special))]
            turn = Turn(position, pieces, budget, about)
            if later:
                turn.objection = help_from_the_pile(turn, card, later)
            due = range(len(pieces)) if position.rules.goes_down_whole else [0]
            if (finding := turn.certainty(partial(turn.playing, due))).verdict == "yes":
                break
        return turn, finding

    turn, (verdict, layout, doubt) = find(position)
    rule = "pile_reach" if above or beneath else "top_discard"
    if not layout:
        if blocked := obstacle(position, lambda other: find(other)[1].layout, _DRAW_INSTEAD):
            return blocked
        why = Remark("pickup_starts_no_meld" if must_meld else "pickup_unplayable", (card,), above)
        reason: Remarks = (why, Remark("no_help_from_beneath")) if beneath else (why,)
        reason += () if position.hand[len(above) :] else (Remark("no_hand_given"),)
        return Ruling("no", reason, _DRAW_INSTEAD, "pickup_for" if must_meld else rule)
    melds = turn.melds_with(layout, card if position.has_melded else None)
    if doubt:
        return Ruling(verdict, doubt, rule=rule, melds=turn.drawn(melds))
    keep = (Remark("keep_a_discard", taken[-1:]),) if rules.going_out == "discard" else ()
    if rules.pile_reach == "whole":
        keep = (Remark("whole_pile_comes"),)
    steps = (Remark("take_and_play", taken, (card,)), *keep)
    how = turn.described(melds) + turn.assumed_in(layout, melds)
    return Ruling(verdict, how, steps, rule, taken, turn.drawn(melds))


def _helpers(position: Position, card: Card, others: Cards) -> Iterator[tuple[Cards, Card | None]]:
    """The cards to try with this one, and the card that the turn is about if no other matters."""
    rules = position.rules
    akin = tuple(
        c for c in others if rules.is_wild(c) or c.rank == card.rank or c.suit == card.suit
    )
    if rules.goes_down_whole:
        yield others, None
        return
    if not rules.is_wild(card) and not has_to_get_down(position):
        yield akin, card
        return
    # Any card may matter. Unless points must be made up, a few usually do, and much sooner.
    if len(others) > _FEW and (position.has_melded or not rules.opening):
        yield others[:_FEW] if rules.is_wild(card) else akin, None
    yield others, None


def call_rummy(position: Position, budget: Budget) -> Ruling:
    if reason := _too_late(position):
        return Ruling("no", (reason,), () if position.last_card else _PLAY_GOES_ON, "rummy_call")
    top_only = position.rules.rummy_call == "top_only"
    pile = position.pile[-1:] if top_only else position.pile
    # A card that plays with help from beneath it is not the deepest, so the whole pile may help.
    depths = [at for at, card in enumerate(pile) if not card.is_special]

    def find(position: Position) -> tuple[Turn, Finding]:
        turn = Turn(position, own(pile), budget)

        def deepest(meanings: Meanings) -> Layout | None:
            return next(filter(None, (turn.playing([at], meanings) for at in depths)), None)

        return turn, turn.certainty(deepest) if pile else Finding("no")

    turn, (verdict, layout, doubt) = find(position)
    if not layout:
        blocked = obstacle(position, lambda other: find(other)[1].layout, _PLAY_GOES_ON)
        reason = Remark("discard_unplayable" if top_only else "pile_unplayable")
        return blocked or Ruling("no", (reason,), _PLAY_GOES_ON, "rummy_call")
    if doubt:
        return Ruling(verdict, doubt, rule="rummy_call", melds=turn.drawn(turn.melds_with(layout)))
    return _good_call(position, turn, pile, layout)


def _good_call(position: Position, turn: Turn, pile: Cards, layout: Layout) -> Ruling:
    """The cards to take are those that the caller is sure of."""
    at = deepest = next(n for n in range(len(pile)) if turn.playing([n], {}))
    for index in range(deepest, len(pile)):
        finding = turn.certainty(partial(turn.playing, [index]))
        if finding.verdict == "yes" and finding.layout:
            at, layout = index, finding.layout
            break
    melds, call = turn.melds_with(layout, pile[at]), position.rules.rummy_call
    caveat = (Remark("may_come_too", (pile[deepest].face,)),) if at > deepest else ()
    then = (Remark(_AFTER_A_CALL[call], faces(pile[at:])),)
    not_out = (Remark("discarder_not_out"),) if position.last_card and call == "slap" else ()
    reason = turn.described(melds) + turn.assumed_in(layout, melds) + caveat
    return Ruling("yes", reason, then + not_out, "rummy_call", pile[at:], turn.drawn(melds))


def _too_late(position: Position) -> Remark | None:
    call = position.rules.rummy_call
    floats = call == "top_only" and position.rules.going_out == "float"
    reasons = {
        Remark("calls_not_played"): call == "off",
        Remark("call_on_own_discard"): position.own_discard,
        Remark("call_after_draw"): position.next_drew,
        Remark("call_after_round"): position.last_card and call != "slap" and not floats,
    }
    return next((reason for reason, applies in reasons.items() if applies), None)
