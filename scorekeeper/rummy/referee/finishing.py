"""May I discard this? Can I go out? May I knock?"""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.rummy.cards import Card, Cards, faces, labelled, without
from scorekeeper.rummy.deadwood import least_deadwood
from scorekeeper.rummy.melds import arrangements, extensions, outline
from scorekeeper.rummy.referee.position import Position, Ruling
from scorekeeper.rummy.referee.turn import PLAYER, Finding, Meanings, Turn, obstacle
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.spread import Layout, Piece

_ONCE_DISCARDED = {
    "LOSETURN": "The next player misses a turn.",
    "STOP": "The next player may not take from the pile.",
    "REDDRAW": "The next player draws two from the stock.",
    "DISCARD2": "Discard two more cards; only the last can affect the next player.",
}
_ROUND_OVER = "The round ends at once."


def discard(position: Position, _: Budget) -> Ruling:
    card, rules = position.cards[0].face, position.rules
    if owed := _owed(position):
        rule = "pile_reach" if len(position.drew) > 1 else "top_discard"
        reason = f"{owed.label} came from the pile and must be played before you discard."
        return Ruling("no", reason, "Meld it or lay it off first.", rule)
    if _ordinary(position.hand) == (card,) or faces(position.hand) == (card,):
        return _last_discard(position, card)
    barred = {"pile": ("pile_card", "both"), "stock": ("stock_card", "both"), "": ()}
    alone = position.drew_from == "stock" or len(position.drew) == 1
    if (
        alone
        and _only_copy_drawn(position, card, position.drew)
        and rules.no_throwback in barred[position.drew_from]
    ):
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
    shapes = [outline(way.shape) for meld in position.melds for way in arrangements(meld, rules)]
    then = "You are out."
    if rules.going_out == "float" and any(any(extensions(shape, card, rules)) for shape in shapes):
        then = "If it could be laid off you are not out: you float, with no cards."
    return Ruling("yes", f"{card.label} is your last card, and may go.", then, "going_out")


def go_out(position: Position, budget: Budget) -> Ruling:
    if position.rules.scoring == "gin":
        return knock(position, budget)
    cards = _ordinary(position.hand)
    turn, (verdict, layout, doubt) = _way_out(position, budget)
    if not layout:
        if blocked := obstacle(position, lambda other: bool(_way_out(other, budget)[1].layout)):
            return Ruling("no", blocked[1], "Play on.", blocked[0])
        needs = {
            "any": "All of your cards, or all but a discard, must go on the table",
            "discard": "All of your cards but a last discard must go on the table, and that "
            "discard may not be the top card of a pickup",
            "float": "All of your cards but one that cannot be played must go on the table",
        }
        owed = f" {card.label} must be among those played." if (card := _owed(position)) else ""
        reason = f"{needs[position.rules.going_out]}. That cannot be done.{owed}"
        return Ruling("no", reason, "Play on.", "going_out", lacks_melds=turn.strands_two)
    melds = turn.melds_with(layout)
    last = [cards[index] for index in layout.unplaced]
    steps = [*map(turn.described, melds), *(f"Discard {card.label}." for card in last)]
    if not last and position.rules.going_out != "any":
        steps.append("Discard a special card.")
    reason = doubt or " ".join(steps) or "Special cards do not keep you in."
    return Ruling(
        verdict, reason, "" if doubt else _ROUND_OVER, "going_out", melds=turn.drawn(melds)
    )


def _way_out(position: Position, budget: Budget) -> tuple[Turn, Finding]:
    cards, owed, rules = _ordinary(position.hand), _owed(position), position.rules
    pieces = [Piece(PLAYER, card) for card in cards]
    if owed in cards and rules.pickup_for == "new_meld":
        pieces[cards.index(owed)] = Piece(PLAYER, cards[cards.index(owed)], "start")
    turn = Turn(position, pieces, budget)
    if turn.strands_two:
        return turn, Finding("no")  # Much quicker than trying each card as the discard.
    # Discarding a lone card lays nothing down, so the rules for a first lay-down do not apply.
    lone = Turn(replace(position, has_melded=True), pieces, budget) if len(cards) == 1 else turn

    def attempt(meanings: Meanings) -> Layout | None:
        layouts = (
            (turn if last is None else lone).leaving(
                last, meanings, unplayable=rules.going_out == "float"
            )
            for last in _last_cards(position, cards)
        )
        return next(filter(None, layouts), None)

    return turn, turn.certainty(attempt)


def _last_cards(position: Position, cards: Cards) -> Iterator[int | None]:
    """Which card may be kept back for the discard; None is to play them all."""
    specials = [card for card in faces(position.hand) if card.is_special]
    if position.rules.going_out == "any" or any(not _barred_as_last(position, c) for c in specials):
        yield None
    owed = _owed(position)
    for card, index in {card: index for index, card in enumerate(cards)}.items():
        if (card != owed or cards.count(card) > 1) and not _barred_as_last(position, card):
            yield index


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


def _barred_as_last(position: Position, card: Card) -> bool:
    from_pile = position.drew_from == "pile" and position.rules.going_out == "discard"
    return from_pile and _only_copy_drawn(position, card, position.drew[-1:])


def _only_copy_drawn(position: Position, card: Card, drawn: Cards) -> bool:
    """With two packs, a player who holds a second copy may discard that one."""
    return card in faces(drawn) and faces(position.hand).count(card) <= 1


def _ordinary(cards: Cards) -> Cards:
    return tuple(card for card in faces(cards) if not card.is_special)
