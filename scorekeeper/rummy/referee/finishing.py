"""May I discard this? Can I go out? May I knock?"""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.rummy.cards import DISCARD2, Card, Cards, faces, labelled, without
from scorekeeper.rummy.melds import arrangements, extensions, outline
from scorekeeper.rummy.referee.position import Position, Ruling
from scorekeeper.rummy.referee.turn import PLAYER, Finding, Meanings, Turn, obstacle
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.deadwood import least_deadwood
from scorekeeper.rummy.search.spread import Layout, Piece

_ONCE_DISCARDED = {
    "LOSETURN": "The next player misses a turn.",
    "STOP": "The next player may not take from the pile.",
    "REDDRAW": "The next player draws two from the stock.",
    "DISCARD2": "Discard two more cards; only the last can affect the next player.",
}
_ROUND_OVER = "The round ends at once."


def discard(position: Position, _: Budget) -> Ruling:
    card = position.cards[0].face
    if owed := _owed(position):
        rule = "pile_reach" if len(position.drew) > 1 else "top_discard"
        reason = f"{owed.label} came from the pile and must be played before you discard."
        return Ruling("no", reason, "Meld it or lay it off first.", rule)
    if _ordinary(position.hand) == (card,) or faces(position.hand) == (card,):
        return _last_discard(position, card)
    if _is_throwback(position, card):
        reason = f"You have only just drawn {card.label} from the {position.drew_from}."
        return Ruling("no", reason, "Discard another card.", "no_throwback")
    then = _ONCE_DISCARDED.get(card.name, "That ends your turn.")
    return Ruling("yes", f"Nothing holds {card.label} back.", then, "no_throwback")


def _last_discard(position: Position, card: Card) -> Ruling:
    rules = position.rules
    if _barred_as_last(position, card):
        reason = (
            f"{card.label} was on top of the cards you took, so it cannot be your last discard."
        )
        return Ruling("no", reason, rule="going_out")
    then = _if_floating(position, card) if rules.going_out == "float" else "You are out."
    return Ruling("yes", f"{card.label} is your last card, and may go.", then, "going_out")


def _if_floating(position: Position, card: Card) -> str:
    rules = position.rules
    fits = [
        [any(extensions(outline(way.shape), card, rules)) for way in arrangements(meld, rules)]
        for meld in position.melds
    ]
    if any(map(all, fits)):
        return "It could be laid off, so you are not out: you float, with no cards."
    if any(map(any, fits)) or not (fits or card.is_special):
        return "You are out, unless it could be laid off: then you float, with no cards."
    return "You are out."


def go_out(position: Position, budget: Budget) -> Ruling:
    if position.rules.scoring == "gin":
        return knock(position, budget)
    cards = _ordinary(position.hand)
    turn, (verdict, layout, doubt) = _way_out(position, budget)
    if not layout:
        if blocked := obstacle(position, lambda other: bool(_way_out(other, budget)[1].layout)):
            return Ruling("no", blocked[1], "Play on.", blocked[0])
        stranded = turn.strands_more_than(_most_discards(position))
        return Ruling("no", _no_way_out(position), "Play on.", "going_out", lacks_melds=stranded)
    melds = turn.melds_with(layout)
    last = [cards[index] for index in layout.unplaced]
    steps = list(map(turn.described, melds))
    if last:
        how = "Use Discard 2 to discard" if len(last) > 1 else "Discard"
        steps.append(f"{how} {labelled(last)}.")
    if not last and position.rules.going_out != "any":
        steps.append("Discard a special card.")
    reason = doubt or " ".join(steps) or "Special cards do not keep you in."
    return Ruling(
        verdict, reason, "" if doubt else _ROUND_OVER, "going_out", melds=turn.drawn(melds)
    )


def _no_way_out(position: Position) -> str:
    needs = {
        "any": "All of your cards, or all but a discard, must go on the table",
        "discard": "All of your cards but a last discard must go on the table, and that "
        "discard may not be the top card of a pickup",
        "float": "All of your cards but one that cannot be played must go on the table",
    }
    reason = f"{needs[position.rules.going_out]}. That cannot be done"
    reason += ", even with Discard 2." if _most_discards(position) > 1 else "."
    if card := _owed(position):
        reason += f" {card.label} must be among those played."
    if position.rules.contract and position.has_melded:
        reason += " We took it that your contract is down, so cards can only be laid off."
    return reason


def _way_out(position: Position, budget: Budget) -> tuple[Turn, Finding]:
    cards, owed, rules = _ordinary(position.hand), _owed(position), position.rules
    pieces = [Piece(PLAYER, card) for card in cards]
    if owed in cards and rules.pickup_for == "new_meld":
        pieces[cards.index(owed)] = Piece(PLAYER, cards[cards.index(owed)], "start")
    turn = Turn(position, pieces, budget)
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
        return Ruling("no", "There is no knocking in this game.", "Go out instead.", "scoring")
    best, thrown = least_deadwood(hand, rules, budget)[0], ""
    if best.deadwood and len(hand) > (rules.dealt(2, 1) or 10):
        hands = {card: least_deadwood(without(hand, [card]), rules, budget)[0] for card in hand}
        card, best = min(hands.items(), key=lambda item: item[1].points)
        thrown = f"Discard {card.label}. "
    melds = tuple(pile.cards for pile in best.piles)
    if not best.deadwood:
        then = "Your opponent may not lay off, and cannot undercut you."
        return Ruling(
            "yes", f"{thrown}Every card melds: that is gin.", then, "knock_limit", melds=melds
        )
    reason = f"{thrown}Your least deadwood is {labelled(best.deadwood)}, worth {best.points}."
    if best.points > rules.knock_limit:
        return Ruling("no", reason, "Play on.", "knock_limit", melds=melds)
    then = "Your opponent then lays off, and undercuts you with deadwood as low as yours."
    return Ruling("yes", reason, then, "knock_limit", melds=melds)


def _owed(position: Position) -> Card | None:
    """The card from the pile that must be played this turn, if it is still in hand."""
    if position.drew_from != "pile":
        return None
    deepest = position.drew[0].face
    may_keep = len(position.drew) == 1 and position.rules.top_discard == "may_keep"
    return deepest if not may_keep and deepest in faces(position.hand or position.cards) else None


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
