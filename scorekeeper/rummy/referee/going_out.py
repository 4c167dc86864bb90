"""May I discard this? Can I go out? May I knock?"""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.rummy.cards import DISCARD2, Card, Cards, faces, without
from scorekeeper.rummy.melds import arrangements, takes
from scorekeeper.rummy.referee.position import Position, Remarks, Ruling
from scorekeeper.rummy.referee.swapping import allowing_swaps
from scorekeeper.rummy.referee.turn import PLAYER, Finding, Meanings, Turn, obstacle
from scorekeeper.rummy.referee.whole_pile import help_from_the_pile
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.deadwood import least_deadwood
from scorekeeper.rummy.search.spread import Layout, Piece

_ONCE_DISCARDED = {
    "LOSETURN": Remark("next_misses_turn"),
    "STOP": Remark("next_may_not_take"),
    "REDDRAW": Remark("next_draws_two"),
    "DISCARD2": Remark("discard_two_more"),
}
_KEEP_PLAYING = (Remark("keep_playing"),)


def discard(position: Position, _: Budget) -> Ruling:
    card = position.cards[0].face
    ruling = _discard(position, card)
    if position.hand or position.rules.scoring == "gin":
        return ruling
    if _discard(replace(position, hand=(card,)), card).verdict == ruling.verdict:
        return ruling
    return replace(ruling, then=(*ruling.then, Remark("unless_last_card")))


def _discard(position: Position, card: Card) -> Ruling:
    if owed := _owed(position):
        rule = "pile_reach" if len(position.drew) > 1 else "top_discard"
        return Ruling("no", (Remark("pickup_unplayed", (owed,)),), (Remark("play_it_first"),), rule)
    if _ordinary(position.hand) == (card,) or faces(position.hand) == (card,):
        return _last_discard(position, card)
    if _is_throwback(position, card):
        reason = Remark("just_taken" if position.drew_from == "pile" else "just_drawn", (card,))
        return Ruling("no", (reason,), (Remark("discard_another"),), "no_throwback")
    then = _ONCE_DISCARDED.get(card.name, Remark("turn_ends"))
    return Ruling("yes", (Remark("free_to_discard", (card,)),), (then,), "no_throwback")


def _last_discard(position: Position, card: Card) -> Ruling:
    if _barred_as_last(position, card):
        return Ruling("no", (Remark("barred_as_last", (card,)),), rule="going_out")
    then = _if_floating(position, card) if position.rules.going_out == "float" else Remark("out")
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


def go_out(position: Position, budget: Budget) -> Ruling:
    if position.rules.scoring == "gin":
        return knock(position, budget)
    owed = _owed(position)
    return allowing_swaps(lambda it: _go_out(it, budget), position, kept=(owed,) if owed else ())


def _go_out(position: Position, budget: Budget) -> Ruling:
    cards = _ordinary(position.hand)
    turn, (verdict, layout, doubt) = _way_out(position, budget)
    if not layout:
        if blocked := obstacle(position, lambda p: _way_out(p, budget)[1].layout, _KEEP_PLAYING):
            return blocked
        stranded = turn.strands_more_than(_most_discards(position))
        reason = tuple(_no_way_out(position))
        return Ruling("no", reason, _KEEP_PLAYING, "going_out", lacks_melds=stranded)
    melds = turn.melds_with(layout)
    steps = turn.described(melds)
    if last := tuple(cards[index] for index in layout.unplaced):
        steps += (Remark("discard_both" if len(last) > 1 else "discard", last),)
    elif position.rules.going_out != "any":
        steps += (Remark("discard_special"),)
    steps += turn.assumed_in(layout)
    if last and "drew" in position.not_given:
        steps += (Remark("stock_assumed"),)
    reason = doubt or steps or (Remark("only_specials_left"),)
    then = () if doubt else (Remark("round_ends"),)
    return Ruling(verdict, reason, then, "going_out", melds=turn.drawn(melds))


def _no_way_out(position: Position) -> Iterator[Remark]:
    needs = {"discard": Remark("out_needs_discard"), "float": Remark("out_needs_unplayable")}
    yield needs.get(position.rules.going_out, Remark("out_needs_all"))
    yield Remark("no_way_out_with_two" if _most_discards(position) > 1 else "no_way_out")
    if card := _owed(position):
        yield Remark("must_be_played", (card,))
    if position.rules.contract and position.has_melded:
        yield Remark("contract_assumed")


def _way_out(position: Position, budget: Budget) -> tuple[Turn, Finding]:
    cards, owed, rules = _ordinary(position.hand), _owed(position), position.rules
    pieces = [Piece(PLAYER, card) for card in cards]
    if owed in cards and rules.pickup_for == "new_meld":
        pieces[cards.index(owed)] = Piece(PLAYER, cards[cards.index(owed)], "start")
    turn = Turn(position, pieces, budget)
    turn.every_meld_matters = rules.going_out == "float"  # The last card must fit none of them.
    if owed and rules.pile_reach == "whole":
        turn.objection = help_from_the_pile(turn, owed, position.drew[:-1])
    if turn.strands_more_than(_most_discards(position)):
        return turn, Finding("no")  # Much quicker than trying each card as the discard.
    # Discarding all that is left lays nothing down, so the rules for a first lay-down do not apply.
    may_lay_nothing = len(cards) <= _most_discards(position)
    idle = Turn(replace(position, has_melded=True), pieces, budget) if may_lay_nothing else turn

    def attempt(meanings: Meanings) -> Layout | None:
        layouts = (
            (idle if 0 < len(kept) == len(cards) else turn).leaving(
                kept, meanings, unplayable=rules.going_out == "float"
            )
            for kept in _discards(position, cards)
        )
        return next(filter(None, layouts), None)

    return turn, turn.certainty(attempt)


def _most_discards(position: Position) -> int:
    return 2 if DISCARD2 in position.hand else 1


def _discards(position: Position, cards: Cards) -> Iterator[tuple[int, ...]]:
    """Each choice of cards to keep back, in the order in which they would be discarded."""
    specials = [card for card in faces(position.hand) if card.is_special]
    if position.rules.going_out == "any" or any(not _barred_as_last(position, c) for c in specials):
        yield ()
    owed = _owed(position)
    free = [at for at, card in enumerate(cards) if card != owed or at > cards.index(card)]
    lasts = {cards[at]: at for at in free if not _barred_as_last(position, cards[at])}.values()
    yield from ((last,) for last in lasts)
    if DISCARD2 in specials and not _is_throwback(position, DISCARD2):
        firsts = [at for at in free if not _is_throwback(position, cards[at])]
        yield from ((first, last) for last in lasts for first in firsts if first != last)


def knock(position: Position, budget: Budget) -> Ruling:
    rules, hand = position.rules, faces(position.hand)
    if rules.scoring != "gin":
        return Ruling("no", (Remark("no_knocking"),), (Remark("go_out_instead"),), "scoring")
    best = least_deadwood(hand, rules, budget)[0]
    reason: Remarks = ()
    if best.deadwood and len(hand) > (rules.dealt(2, 1) or 10):
        hands = {card: least_deadwood(without(hand, [card]), rules, budget)[0] for card in hand}
        card, best = min(hands.items(), key=lambda item: item[1].points)
        reason = (Remark("discard", (card,)),)
    melds = tuple(pile.cards for pile in best.piles)
    if not best.deadwood:
        reason += (Remark("gin"),)
        return Ruling("yes", reason, (Remark("no_undercut"),), "knock_limit", melds=melds)
    reason += (Remark("least_deadwood", best.deadwood, number=best.points),)
    if best.points > rules.knock_limit:
        return Ruling("no", reason, _KEEP_PLAYING, "knock_limit", melds=melds)
    return Ruling("yes", reason, (Remark("may_be_undercut"),), "knock_limit", melds=melds)


def _owed(position: Position) -> Card | None:
    """The card from the pile that must be played this turn, if it is still in hand."""
    if position.drew_from != "pile":
        return None
    owed = position.drew[-1 if position.rules.pile_reach == "whole" else 0].face
    may_keep = len(position.drew) == 1 and position.rules.top_discard == "may_keep"
    return owed if not may_keep and owed in faces(position.hand or position.cards) else None


def _is_throwback(position: Position, card: Card) -> bool:
    """Whether the card was only just drawn, and in a way that bars discarding it."""
    barred = {"pile": ("pile_card", "both"), "stock": ("stock_card", "both"), "": ()}
    alone = position.drew_from == "stock" or len(position.drew) == 1
    is_barred = position.rules.no_throwback in barred[position.drew_from]
    return alone and is_barred and _only_copy_drawn(position, card, position.drew)


def _barred_as_last(position: Position, card: Card) -> bool:
    from_pile = position.drew_from == "pile" and position.rules.going_out == "discard"
    return from_pile and _only_copy_drawn(position, card, position.drew[-1:])


def _only_copy_drawn(position: Position, card: Card, drawn: Cards) -> bool:
    """With two packs, a player who holds a second copy may discard that one."""
    return card in faces(drawn) and faces(position.hand).count(card) <= 1


def _ordinary(cards: Cards) -> Cards:
    return tuple(card for card in faces(cards) if not card.is_special)
