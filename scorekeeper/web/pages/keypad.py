"""What the keypad needs to work on its own: its keys, the cards' values and everyone's entries."""

from typing import Any, NamedTuple

from scorekeeper.rummy.cards import JOKER, RANKS, SUITS, Card, Cards
from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.round import Entry, Round
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring.provisional import card_worth
from scorekeeper.rummy.scoring.table_minus_hand import UNPLACED
from scorekeeper.rummy.verdicts import Verdict, points
from scorekeeper.services.entries import revision


class Key(NamedTuple):
    card: Card
    copies: int


class Keys(NamedTuple):
    """Each suit's thirteen keys leave a fourteenth place, for a joker or the copy key."""

    suits: list[list[Key]]
    jokers: list[Key]
    specials: list[Key]
    has_copies: bool


def keys_for(rules: Rules, players: int) -> Keys:
    deck = rules.deck(players)
    jokers = deck.get(JOKER, 0)
    joker_keys = [Key(JOKER, share) for share in ((jokers + 1) // 2, jokers // 2) if share]
    suits = [[Key(card := Card(rank, suit), deck[card]) for rank in RANKS] for suit in SUITS]
    specials = [Key(card, copies) for card, copies in deck.items() if card.is_special]
    has_copies = any(key.copies > 1 for key in (*suits[0], *joker_keys, *specials))
    return Keys(suits, joker_keys, specials, has_copies)


def card_values(round_: Round) -> dict[str, tuple[int, int]]:
    rules = round_.in_force
    return {str(card): card_worth(rules, card) for card in rules.deck(len(round_.players))}


def players_state(round_: Round, table: Table) -> list[dict[str, Any]]:
    return [
        {
            "id": person,
            "name": table.names[person],
            "revision": revision(round_.entries.get(person)),
            "missing": person in round_.missing,
            "keypad": table.way_of(person) == "keypad",
            "table": _faces(round_.entries.get(person, Entry()).table_cards),
            "hand": _faces(round_.entries.get(person, Entry()).hand),
        }
        for person in round_.players
    ]


def preview_state(round_: Round, person: str, entry: Entry, verdict: Verdict) -> dict[str, Any]:
    """The exact sums, the cards to mark as faulty, and those that are in no meld so far."""
    lines = verdict.sums.get(person) if entry.cards else None
    unplaced = [line for line in lines or () if line.label.code in UNPLACED]
    in_hand = sum(card_worth(round_.in_force, card)[1] for card in entry.hand)
    return {
        "faulty": _faces(tuple(card for problem in verdict.faults for card in problem.cards)),
        "unplaced": _faces(tuple(card for line in unplaced for card in line.cards)),
        "sums": None if lines is None else {"table": points(lines) - in_hand, "hand": in_hand},
    }


def _faces(cards: Cards) -> list[str]:
    return [str(card.face) for card in cards]
