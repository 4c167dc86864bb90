"""The strokes with which a player enters their cards of a simulated round."""

from scorekeeper.rummy.cards import RANKS, SUITS, Card

LANES = [
    *([Card(rank, suit) for rank in RANKS] for suit in SUITS),
    *([Card(rank, suit) for suit in SUITS] for rank in RANKS),
]


def strokes_for(cards):
    """Straight lines of neighbouring keys, the longest first. A gap starts another."""
    left, strokes = set(cards), []
    while left:
        strokes.append(max((line for lane in LANES for line in _lines(lane, left)), key=len))
        left -= set(strokes[-1])
    return strokes


def plan(played, player):
    """The strokes for the table, and those for the hand."""
    return strokes_for(played.table(player)), strokes_for(played.hands[player])


def meld_by_meld(played, player):
    """For someone who lifts their finger after each meld, even where the next one adjoins it."""
    melds = ([card for owner, card in meld.cards if owner == player] for meld in played.melds)
    return [line for own in melds for line in strokes_for(own)], strokes_for(played.hands[player])


def touches(table, hand):
    """From the scorecard to saved: Enter, the table, Hand if it holds anything, the hand, Save."""
    return 1 + len(table) + bool(hand) + len(hand) + 1


def _lines(lane, wanted):
    line = []
    for card in [*lane, None]:
        if card in wanted:
            line.append(card)
        elif line:
            yield line
            line = []
