"""A card's likely worth before the melds are known, for a phone that cannot ask the server."""

from collections.abc import Iterable
from typing import NamedTuple

from scorekeeper.rummy.cards import BONUS, MINUS, Card
from scorekeeper.rummy.melds import table_values
from scorekeeper.rummy.round import Entry
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.verdicts import Line, points
from scorekeeper.rummy.wild_pins import scores_as_card


class Worth(NamedTuple):
    """What a card adds to its owner's score."""

    table: int
    hand: int
    held: int | None  # its value as a leftover; None for a card that keeps nobody in
    is_guess: bool = False  # what it scores on the table depends on where it lies


class Ending(NamedTuple):
    """What the way that a round ends does to the scores."""

    hand: int  # what a point in hand adds to its owner's score
    gain: int  # what it adds for an opponent who went out
    bonus: int
    frees_hands: bool  # if nobody went out
    at_once: int | None  # added for going out in one turn; None at a table that does not ask
    doubles: int  # whose score that doubles: 1 for the player's own, -1 for the opponents'


_LIKELIEST = Card(10)  # More ranks have its value than any other.


def card_worth(rules: Rules, card: Card) -> Worth:
    if card.is_special:
        direction = {BONUS: 1, MINUS: -1}.get(card, 0) * _favour(rules)
        return Worth(0, direction * rules.special_value, None)
    held = rules.value(card)
    if rules.scoring != "melds":
        return Worth(0, _hand_sign(rules) * held, held)
    on_table = rules.value(card, "set")
    if scores_as_card(card, rules):
        on_table = rules.natural_value(_LIKELIEST, "set")
    return Worth(on_table, _hand_sign(rules) * held, held, len(table_values(card, rules)) > 1)


def ending_of(rules: Rules) -> Ending:
    gain = _favour(rules) if rules.leftovers == "to_out" else 0
    bonus = _favour(rules) * rules.out_bonus
    at_once = _favour(rules) * rules.at_once if isinstance(rules.at_once, int) else 0
    is_asked = rules.rewards_at_once
    doubles = _favour(rules) if rules.at_once == "double" else 0
    frees_hands = rules.stock_out == "free"
    return Ending(
        _hand_sign(rules), gain, bonus, frees_hands, at_once if is_asked else None, doubles
    )


def zone_points(rules: Rules, entry: Entry, lines: Iterable[Line]) -> tuple[int, int]:
    """A player's sum, split in two: all the rest, and what the hand gives."""
    hand = sum(card_worth(rules, card).hand for card in entry.hand)
    hand += _hand_sign(rules) * (entry.hand_points or 0)
    return points(lines) - hand, hand


def _hand_sign(rules: Rules) -> int:
    if rules.leftovers != "deduct" or rules.scoring == "gin":
        return 0
    return -_favour(rules)


def _favour(rules: Rules) -> int:
    return -1 if rules.scoring == "penalties" else 1
