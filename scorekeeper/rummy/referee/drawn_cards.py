"""What this turn's draw demands of a player, and forbids. Every question asks it here."""

from collections import Counter

from scorekeeper.rummy.cards import Card, Cards, faces
from scorekeeper.rummy.referee.position import Position


def owed(position: Position) -> Card | None:
    """The card from the pile that must be played this turn, if it is still in hand."""
    rules = position.rules
    if position.drew_from != "pile" or rules.scoring == "gin":  # Gin's melds stay in the hand.
        return None
    card = position.drew[-1 if rules.pile_reach == "whole" else 0].face
    may_keep = len(position.drew) == 1 and rules.top_discard == "may_keep"
    is_held = card in faces(position.hand or position.cards) and card not in position.played
    return card if is_held and not may_keep else None


def is_throwback(position: Position, card: Card) -> bool:
    """Whether the card was only just drawn, and in a way that bars discarding it."""
    barred = {"pile": ("pile_card", "both"), "stock": ("stock_card", "both"), "": ()}
    alone = position.drew_from == "stock" or len(position.drew) == 1
    is_barred = position.rules.no_throwback in barred[position.drew_from]
    return alone and is_barred and _only_copy_drawn(position, card, position.drew)


def is_barred_as_last(position: Position, card: Card) -> bool:
    from_pile = position.drew_from == "pile" and position.rules.going_out == "discard"
    return from_pile and _only_copy_drawn(position, card, position.drew[-1:])


def _only_copy_drawn(position: Position, card: Card, drawn: Cards) -> bool:
    """With two packs, a player who holds a second copy may discard that one."""
    copies = faces(position.hand).count(card) + position.played.count(card)
    return card in faces(drawn) and copies <= 1


def may_have_been_played(position: Position) -> Cards:
    """The cards of the draw of which one copy is in the hand, and another on the table."""
    on_table = Counter(card.face for meld in position.melds for card in meld)
    held = Counter(faces(position.hand or position.cards))
    return tuple((Counter(faces(position.drew)) - Counter(position.played)) & on_table & held)


def ordinary(cards: Cards) -> Cards:
    """Without the special cards, which keep nobody in."""
    return tuple(card for card in faces(cards) if not card.is_special)
