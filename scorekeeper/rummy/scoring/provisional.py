"""A card's likely worth before the melds are known, for a keypad that cannot ask the server."""

from collections.abc import Iterable

from scorekeeper.rummy.cards import BONUS, MINUS, Card
from scorekeeper.rummy.round import Entry
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.verdicts import Line, points


def card_worth(rules: Rules, card: Card) -> tuple[int, int]:
    """What the card adds to its owner's score on the table, and in hand."""
    favour = -1 if rules.scoring == "penalties" else 1
    if card in (BONUS, MINUS):
        return 0, (favour if card == BONUS else -favour) * rules.special_value
    on_table = rules.value(card, "set") if rules.scoring == "melds" else 0
    return on_table, _hand_sign(rules) * rules.value(card)


def zone_points(rules: Rules, entry: Entry, lines: Iterable[Line]) -> dict[str, int]:
    """A player's sum, split into what the hand gives and all the rest."""
    hand = sum(card_worth(rules, card)[1] for card in entry.hand)
    hand += _hand_sign(rules) * (entry.hand_points or 0)
    return {"table": points(lines) - hand, "hand": hand}


def _hand_sign(rules: Rules) -> int:
    if rules.leftovers != "deduct" or rules.scoring == "gin":
        return 0
    return 1 if rules.scoring == "penalties" else -1
