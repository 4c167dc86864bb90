"""May I take the pile from this card? Is the Rummy call good?"""

from collections.abc import Iterator
from functools import partial

from scorekeeper.rummy.cards import Card, Cards, labelled
from scorekeeper.rummy.referee.position import Position, Ruling
from scorekeeper.rummy.referee.turn import (
    PLAYER,
    Finding,
    Meanings,
    Turn,
    has_to_get_down,
    obstacle,
    own,
)
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.spread import Layout, Piece

_FEW = 10
_DRAW_INSTEAD = "Draw from the stock instead."
_BARS_THE_PILE = {
    "STOP": "After a Stop card, the next player may not take from the pile.",
    "REDDRAW": "After a Red Draw card, the next player draws two from the stock.",
}
_AFTER_A_CALL = {
    "slap": "The caller takes {taken}, scores what plays and does not discard. "
    "The next turn is the caller’s.",
    "turn": "The caller takes {taken}, melds and discards. Play passes to the caller’s left.",
    "top_only": "The caller lays off {taken}, and play goes on from where it was.",
}


def take(position: Position, budget: Budget) -> Ruling:
    """Of two copies in the pile, the upper is tried first: it brings fewer cards with it."""
    card, pile = position.cards[0], position.pile
    if card.is_special:
        return Ruling(
            "no", "A special card only comes along with a card beneath it.", _DRAW_INSTEAD
        )
    if pile[-1].name in _BARS_THE_PILE:
        return Ruling("no", _BARS_THE_PILE[pile[-1].name], rule="special_value")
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
        return Ruling("no", "Only the top discard may be taken.", _DRAW_INSTEAD, "pile_reach")
    if not above and rules.top_discard == "may_keep":
        then = "" if rules.no_throwback == "stock_card" else "You may not throw it straight back."
        return Ruling(
            "yes", "You may take the top discard and keep it.", then, "top_discard", taken
        )

    def find(position: Position) -> tuple[Turn, Finding]:
        first = Piece(
            PLAYER, card, "start" if position.rules.pickup_for == "new_meld" else "either"
        )
        for helpers, about in _helpers(position, card, above + position.hand):
            turn = Turn(position, [first, *own(helpers)], budget, about)
            if (finding := turn.certainty(partial(turn.playing, [0]))).verdict == "yes":
                break
        return turn, finding

    turn, (verdict, layout, doubt) = find(position)
    rule = "pile_reach" if above else "top_discard"
    if not layout:
        if blocked := obstacle(position, lambda other: bool(find(other)[1].layout)):
            return Ruling("no", blocked[1], _DRAW_INSTEAD, blocked[0])
        must_meld = rules.pickup_for == "new_meld"
        use = "start a new meld" if must_meld else "be melded or laid off"
        reason = f"{card.label} would have to {use} this turn, and it cannot"
        reason += ", even with the cards above it." if above else "."
        reason += "" if position.hand else " No cards in hand were given."
        return Ruling("no", reason, _DRAW_INSTEAD, "pickup_for" if must_meld else rule)
    melds = turn.melds_with(layout, card if position.has_melded else None)
    then = f"Take {labelled(taken)}, and play {card.label} this turn."
    if rules.going_out == "discard":
        then += f" Keep a card to discard: {taken[-1].label} may not be your last."
    reason = doubt or " ".join(map(turn.described, melds))
    return Ruling(
        verdict, reason, "" if doubt else then, rule, () if doubt else taken, turn.drawn(melds)
    )


def _helpers(position: Position, card: Card, others: Cards) -> Iterator[tuple[Cards, Card | None]]:
    """The cards to try with this one, and the card that the turn is about if no other matters."""
    rules = position.rules
    akin = tuple(
        c for c in others if rules.is_wild(c) or c.rank == card.rank or c.suit == card.suit
    )
    if not rules.is_wild(card) and not has_to_get_down(position):
        yield akin, card
        return
    # Any card may matter. Unless points must be made up, a few usually do, and much sooner.
    if len(others) > _FEW and (position.has_melded or not rules.opening):
        yield others[:_FEW] if rules.is_wild(card) else akin, None
    yield others, None


def call_rummy(position: Position, budget: Budget) -> Ruling:
    if reason := _too_late(position):
        return Ruling("no", reason, "" if position.last_card else "Play goes on.", "rummy_call")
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
        if blocked := obstacle(position, lambda other: bool(find(other)[1].layout)):
            return Ruling("no", blocked[1], "Play goes on.", blocked[0])
        what = (
            "The latest discard cannot be laid off."
            if top_only
            else ("Nothing in the pile can be laid off or makes a meld without a card from a hand.")
        )
        return Ruling("no", what, "Play goes on.", "rummy_call")
    if doubt:
        return Ruling(verdict, doubt, rule="rummy_call", melds=turn.drawn(turn.melds_with(layout)))
    return _good_call(position, turn, pile, layout)


def _good_call(position: Position, turn: Turn, pile: Cards, layout: Layout) -> Ruling:
    """The cards to take are those that the caller is sure of."""
    at = next(n for n in range(len(pile)) if turn.playing([n], {}))
    caveat = ""
    for index in range(at, len(pile)):
        finding = turn.certainty(partial(turn.playing, [index]))
        if finding.verdict == "yes" and finding.layout:
            caveat = (
                f" {pile[at].label} may come too, depending on a wild card." if index > at else ""
            )
            at, layout = index, finding.layout
            break
    melds = turn.melds_with(layout, pile[at])
    then = _AFTER_A_CALL[position.rules.rummy_call].format(taken=labelled(pile[at:]))
    if position.last_card and position.rules.rummy_call == "slap":
        then += " The player who discarded is not out, and draws a card."
    reason = " ".join(map(turn.described, melds)) + caveat
    return Ruling("yes", reason, then, "rummy_call", pile[at:], turn.drawn(melds))


def _too_late(position: Position) -> str:
    call = position.rules.rummy_call
    floats = call == "top_only" and position.rules.going_out == "float"
    reasons = {
        "This table does not play calling “Rummy”.": call == "off",
        "Nobody may call on their own discard.": position.own_discard,
        "It is too late once the next player has drawn.": position.next_drew,
        "That discard ended the round.": position.last_card and call != "slap" and not floats,
    }
    return next((reason for reason, applies in reasons.items() if applies), "")
