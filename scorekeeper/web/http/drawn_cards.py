"""The filters that draw cards, under the names that the page's game has for them."""

import re
from functools import cache

from flask import g
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from scorekeeper.rummy.cards import RANK_LABELS, SUIT_SYMBOLS, Card, plural_rank
from scorekeeper.wording import card_names

_SUIT_OF = {symbol: suit for suit, symbol in SUIT_SYMBOLS.items()}
_CARD_IN_TEXT = re.compile(r"\b(10|[2-9AJQK])([♠♥♣♦])")


@pass_context
def card_html(context: Context, card: Card) -> Markup:
    return _card(card, _has_princesses(context))


@pass_context
def face_html(context: Context, card: Card) -> Markup:
    return _face(card, _has_princesses(context))


@pass_context
def spoken(context: Context, card: Card) -> str:
    return _named(card.spoken, _has_princesses(context))


@pass_context
def rank_label(context: Context, rank: int) -> str:
    return card_names.rank_label(rank, _has_princesses(context))


@pass_context
def rank_name(context: Context, rank: int) -> str:
    """In the plural."""
    return _named(plural_rank(rank), _has_princesses(context))


@pass_context
def with_cards(context: Context, text: str) -> Markup:
    """A sentence in which the cards are drawn."""
    princesses = _has_princesses(context)

    def drawn(match: re.Match[str]) -> str:
        return _card(Card(RANK_LABELS.index(match[1]), _SUIT_OF[match[2]]), princesses)

    return Markup(_named(_CARD_IN_TEXT.sub(drawn, str(escape(text))), princesses))


def _has_princesses(context: Context) -> bool:
    """The shared scorecard is drawn outside any request, and so is told."""
    if "princesses" in context:
        return bool(context["princesses"])
    return bool(g and g.get("princesses"))


def _named(text: str, princesses: bool) -> str:
    return card_names.with_princesses(text) if princesses else text


@cache
def _card(card: Card, princesses: bool) -> Markup:
    """The suit's character is there to be copied. The stylesheet draws a shape in its place."""
    template = Markup('<span class="card suit-{}" role="img" aria-label="{}">{}</span>')
    name = _named(card.spoken, princesses)
    return template.format(card.suit or "none", name, _face(card, princesses))


@cache
def _face(card: Card, princesses: bool) -> Markup:
    label = _named(card.label, princesses)
    return (
        escape(label)
        if card.name
        else Markup('{}<i class="pip">{}</i>').format(label[:-1], label[-1])
    )
