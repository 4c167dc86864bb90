"""Refuses cards that the table's deck does not hold."""

from collections import Counter

from scorekeeper.rummy.cards import Cards
from scorekeeper.rummy.referee.position import Position, Ruling
from scorekeeper.rummy.remarks import Remark


def beyond_the_deck(position: Position, cards: Cards) -> Ruling | None:
    deck = position.rules.deck(position.players)
    for card, count in Counter(card.face for card in cards).items():
        if count > (copies := deck.get(card, 0)):
            reason = Remark("too_many_copies" if copies else "not_in_deck", (card,), limit=copies)
            jokers = "jokers" if position.rules.jokers_total == "auto" else "jokers_total"
            return Ruling("no", (reason,), rule=jokers if card.is_joker else "packs")
    return None
