"""Can I go out?"""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.rummy.cards import DISCARD2, Cards, faces
from scorekeeper.rummy.referee.discarding import slap_warning
from scorekeeper.rummy.referee.drawn_cards import is_barred_as_last, is_throwback, ordinary, owed
from scorekeeper.rummy.referee.knocking import knock
from scorekeeper.rummy.referee.position import Position, Ruling
from scorekeeper.rummy.referee.swapping import allowing_swaps
from scorekeeper.rummy.referee.turn import PLAYER, Finding, Meanings, Turn, obstacle
from scorekeeper.rummy.referee.whole_pile import help_from_the_pile
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.spread import Layout, Piece

_KEEP_PLAYING = (Remark("keep_playing"),)
_SLAPPED = ("can_be_slapped", "may_be_slapped")


def go_out(position: Position, budget: Budget) -> Ruling:
    if position.rules.scoring == "gin":
        return knock(position, budget)
    due = owed(position)
    return allowing_swaps(
        lambda it: _go_out(it, budget),
        position,
        kept=(due,) if due else (),
        for_best=position.rules.rummy_call == "slap",
    )


def turn_with(position: Position, cards: Cards, budget: Budget, *, scored: bool = False) -> Turn:
    """The turn of a player who holds these cards, with the rules for any that is owed."""
    due, rules = owed(position), position.rules
    pieces = [Piece(PLAYER, card) for card in cards]
    if due and due in cards and rules.pickup_for == "new_meld":
        pieces[cards.index(due)] = Piece(PLAYER, due, "start")
    turn = Turn(position, pieces, budget, scored=scored)
    if due and rules.pile_reach == "whole":
        turn.objection = help_from_the_pile(turn, due, position.drew[:-1])
    return turn


def has_special_to_discard(position: Position) -> bool:
    specials = (card for card in faces(position.hand) if card.is_special)
    return any(not is_barred_as_last(position, card) for card in specials)


def _go_out(position: Position, budget: Budget) -> Ruling:
    rules = position.rules
    turn, finding = _way_out(position, budget)
    if not finding.layout:
        if blocked := obstacle(position, lambda p: _way_out(p, budget)[1].layout, _KEEP_PLAYING):
            return blocked
        stranded = turn.strands_more_than(_most_discards(position))
        reason = tuple(_no_way_out(position))
        rule = "last_round" if rules.goes_down_whole else "going_out"
        return Ruling("no", reason, _KEEP_PLAYING, rule, lacks_melds=stranded)
    ruling = _plan(position, turn, finding, budget)
    if ruling.merit < 0 and not position.verdict_only:
        with budget.at_most(budget.left // 2):
            turn, finding = _way_out(position, budget, unslappable=True)
            if finding.verdict == "yes":
                return _plan(position, turn, finding, budget)
    return ruling


def _plan(position: Position, turn: Turn, finding: Finding, budget: Budget) -> Ruling:
    (verdict, layout, doubt), rules = finding, position.rules
    assert layout
    melds = turn.melds_with(layout)
    steps = turn.described(melds)
    if last := turn.left_in(layout):
        # Of two, the one that may not be thrown back, or may not be last, has its place.
        if last[1:] and (is_throwback(position, last[0]) or is_barred_as_last(position, last[1])):
            last = last[::-1]
        steps += (Remark("discard_both" if last[1:] else "discard", last),)
    elif rules.going_out != "any" and not rules.goes_down_whole:
        steps += (Remark("discard_special"),)
    steps += turn.assumed_in(layout)
    if last and "drew" in position.not_given:
        steps += (Remark("stock_assumed"),)
    if doubt:
        return Ruling(verdict, doubt, rule="going_out", melds=turn.drawn(melds))
    then = _slap_warning(position, turn, layout, budget) or Remark("round_ends")
    reason, merit = steps or (Remark("only_specials_left"),), -(then.code in _SLAPPED)
    return Ruling(verdict, reason, (then,), "going_out", melds=turn.drawn(melds), merit=merit)


def _slap_warning(position: Position, turn: Turn, layout: Layout, budget: Budget) -> Remark | None:
    if position.rules.rummy_call != "slap" or not (last := turn.left_in(layout)):
        return None
    after = replace(position, melds=turn.table_after(layout), pile=position.pile + last[:-1])
    return slap_warning(after, last[-1], budget)


def _no_way_out(position: Position) -> Iterator[Remark]:
    rules = position.rules
    needs = {"discard": Remark("out_needs_discard"), "float": Remark("out_needs_unplayable")}
    usual = needs.get(rules.going_out, Remark("out_needs_all"))
    yield Remark("whole_hand_or_nothing") if rules.goes_down_whole else usual
    yield Remark("no_way_out_with_two" if _most_discards(position) > 1 else "no_way_out")
    if card := owed(position):
        yield Remark("must_be_played", (card,))
    if rules.contract and position.has_melded:
        yield Remark("contract_assumed")


def _way_out(
    position: Position, budget: Budget, *, unslappable: bool = False
) -> tuple[Turn, Finding]:
    cards, rules = ordinary(position.hand), position.rules
    unplayable = unslappable or rules.going_out == "float"
    turn = turn_with(position, cards, budget)
    turn.every_meld_matters = unplayable  # The last card must fit none of them.
    if turn.strands_more_than(_most_discards(position)):
        return turn, Finding("no")  # Much quicker than trying each card as the discard.
    # Discarding all that is left lays nothing down, so the rules for a first lay-down do not apply.
    may_lay_nothing = len(cards) <= _most_discards(position) and not position.has_melded
    idle = turn_with(replace(position, has_melded=True), cards, budget) if may_lay_nothing else turn

    def attempt(meanings: Meanings) -> Layout | None:
        for kept in _discards(position, cards):
            lays_nothing = 0 < len(kept) == len(cards)
            if kept and rules.goes_down_whole and (position.has_melded or not lays_nothing):
                continue
            player = idle if lays_nothing else turn
            if layout := player.leaving(kept, meanings, unplayable=unplayable):
                warning = unslappable and _slap_warning(position, turn, layout, budget)
                if not (warning and warning.code in _SLAPPED):
                    return layout
        return None

    return turn, turn.certainty(attempt)


def _most_discards(position: Position) -> int:
    return 2 if DISCARD2 in position.hand else 1


def _discards(position: Position, cards: Cards) -> Iterator[tuple[int, ...]]:
    """Each choice of cards to keep back, in the order in which they would be discarded."""
    rules, due = position.rules, owed(position)
    if rules.going_out == "any" or rules.goes_down_whole or has_special_to_discard(position):
        yield ()
    free = [at for at, card in enumerate(cards) if card != due or at > cards.index(card)]
    # A card of the draw comes last, since it is the likeliest to start an argument.
    free.sort(key=lambda at: cards[at] in faces(position.drew))
    lasts = {cards[at]: at for at in free if not is_barred_as_last(position, cards[at])}.values()
    yield from ((last,) for last in lasts)
    if DISCARD2 in position.hand and not is_throwback(position, DISCARD2):
        firsts = [at for at in free if not is_throwback(position, cards[at])]
        yield from ((first, last) for last in lasts for first in firsts if first != last)
