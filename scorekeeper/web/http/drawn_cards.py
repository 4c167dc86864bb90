"""The filters that draw cards."""

import re
from functools import cache

from markupsafe import Markup, escape

from scorekeeper.rummy.cards import JACK, RANK_LABELS, SUIT_SYMBOLS, Card

_SUIT_OF = {symbol: suit for suit, symbol in SUIT_SYMBOLS.items()}
_RANK_OF = {label: rank for rank, label in enumerate(RANK_LABELS)} | {"P": JACK}
_CARD_IN_TEXT = re.compile(r"\b(10|[2-9AJPQK])([♠♥♣♦])")


def card_html(card: Card) -> Markup:
    return _card(card.suit, card.label, card.spoken)


def face_html(card: Card) -> Markup:
    return _face(card.suit, card.label)


def with_cards(text: str) -> Markup:
    """A sentence in which the cards are drawn."""

    def drawn(match: re.Match[str]) -> str:
        return card_html(Card(_RANK_OF[match[1]], _SUIT_OF[match[2]]))

    return Markup(_CARD_IN_TEXT.sub(drawn, str(escape(text))))


@cache
def _card(suit: str, label: str, spoken: str) -> Markup:
    """The suit's character is there to be copied. The stylesheet draws a shape in its place."""
    template = Markup('<span class="card suit-{}" role="img" aria-label="{}">{}</span>')
    return template.format(suit or "none", spoken, _face(suit, label))


@cache
def _face(suit: str, label: str) -> Markup:
    if not suit:
        return escape(label)
    return Markup('{}<i class="pip">{}</i>').format(label[:-1], label[-1])
