"""Why a group in a photo needs a look, and what its order was taken to say."""

from collections.abc import Iterable

from scorekeeper.rummy.cards import Card, plural_rank
from scorekeeper.rummy.sorting import Doubt

DOUBTS: dict[Doubt, str] = {
    "": "",
    "meld": "A meld. Was it down, or still in hand?",
    "layoff": "Laid off, or still in hand?",
    "broken": "Nearly a meld. Was a card missed?",
    "apart": "Is this part of the hand?",
    "stray": "The discard pile, or a neighbour’s cards?",
    "entered": "Someone else has entered these.",
    "unmet": "A meld, but too little to go down with.",
    "edge": "At the photo’s edge. Do these count, and are they all here?",
    "zone": "Where do these belong?",
    "whose": "Whose are these?",
    "no_place": "These fit no meld on the table. Was a card missed, or are they in hand?",
    "no_hand": "This player is not out, but seems to hold nothing. Is this their hand?",
}
NOTHING_IN_COMMON = (
    "The photos have too few cards in common to be joined. "
    "Take this one again, with the pile or a meld that the first one shows."
)


def question(doubt: Doubt, is_cut_off: bool) -> str:
    """The edge is mentioned even where the group has another doubt."""
    return f"{DOUBTS[doubt]} {DOUBTS['edge']}" if is_cut_off and doubt != "edge" else DOUBTS[doubt]


def unread_cards(count: int) -> str:
    return f"{count} card{'s' * (count > 1)} could not be read"


def meanings(cards: Iterable[Card]) -> str:
    """An ace in a set goes without saying."""
    said = []
    for card in cards:
        if not card.pin:
            continue
        place, rank, suit = card.pin
        if rank:
            other = Card(rank, suit).label if suit else f"one of the {plural_rank(rank)}"
            said.append(f"{card.label} as {other}")
        elif place != "set":
            said.append(f"{card.label} {place}")
    return ", ".join(said)
