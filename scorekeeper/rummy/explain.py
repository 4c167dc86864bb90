"""Says in a player's words why some cards are not a meld."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.rummy.cards import Card, labelled
from scorekeeper.rummy.melds import FULL_RUN, FULL_SET, arrangements
from scorekeeper.rummy.rules import Rules

_ACE_LIMITS = {
    "either": "A run cannot go round the corner (K-A-2) at this table.",
    "low": "Aces are low only at this table.",
    "high": "Aces are high only at this table.",
}


def why_no_meld(cards: Sequence[Card], rules: Rules) -> str:
    naturals = [card for card in cards if not rules.is_wild(card)]
    if specials := [card for card in cards if card.is_special]:
        return f"{labelled(specials[:1])} is a special card, and those are never melded."
    if len(cards) < rules.min_set:
        return "A meld takes at least three cards."
    if arrangements([card.face for card in cards], rules):
        pins = " ".join(str(card) for card in cards if card.pin)
        return f"It would be one without {pins}."
    if not naturals:
        return "A meld needs at least one natural card."
    if any(card.is_joker for card in naturals):
        return "Jokers are not wild at this table: they meld only as three or four jokers."
    if len({card.rank for card in naturals}) == 1:
        too_many = len(cards) > FULL_SET
        return "A set has at most four cards." if too_many else "A set cannot repeat a suit."
    return _why_no_run(cards, naturals, rules)


def _why_no_run(cards: Sequence[Card], naturals: Sequence[Card], rules: Rules) -> str:
    if len({card.suit for card in naturals}) > 1:
        return "A run is all one suit, and a set all one rank."
    if len(cards) > FULL_RUN or len({card.rank for card in naturals}) < len(naturals):
        return "A run holds each rank once."
    if arrangements(cards, replace(rules, min_run=3)):
        return "Starting a run takes four cards at this table."
    if arrangements(cards, replace(rules, min_run=3, ace_runs="wrap")):
        return _ACE_LIMITS[rules.ace_runs]
    return "A run has no gaps."
