"""A card's likely worth before the melds are known, for a keypad that cannot ask the server."""

from scorekeeper.rummy.cards import BONUS, MINUS, Card
from scorekeeper.rummy.rules import Rules


def card_worth(rules: Rules, card: Card) -> tuple[int, int]:
    """What the card adds to its owner's score on the table, and in hand."""
    favour = -1 if rules.scoring == "penalties" else 1
    if card in (BONUS, MINUS):
        return 0, (favour if card == BONUS else -favour) * rules.special_value
    on_table = rules.value(card, "set") if rules.scoring == "melds" else 0
    costs = rules.leftovers == "deduct" and rules.scoring != "gin"
    return on_table, -favour * rules.value(card) if costs else 0
