"""What the keypad needs to work on its own: its keys, the cards' values and everyone's entries."""

from typing import Any, NamedTuple

from scorekeeper.rummy.cards import JOKER, RANKS, SUITS, Card, Cards
from scorekeeper.rummy.round import Entry
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring.provisional import card_worth
from scorekeeper.rummy.scoring.table_minus_hand import UNPLACED
from scorekeeper.rummy.verdicts import Verdict, points
from scorekeeper.services.views import RoundView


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


def card_values(view: RoundView) -> dict[str, tuple[int, int]]:
    rules = view.round.in_force
    return {str(card): card_worth(rules, card) for card in rules.deck(len(view.names))}


def players_state(view: RoundView) -> list[dict[str, Any]]:
    round_ = view.round
    return [
        {
            "id": person,
            "name": name,
            "revision": view.revision(person),
            "missing": name in round_.missing,
            "keypad": view.people[person].entry_mode == "keypad",
            "table": _faces(round_.entries.get(name, Entry()).table_cards),
            "hand": _faces(round_.entries.get(name, Entry()).hand),
        }
        for person, name in view.names.items()
    ]


def preview_state(view: RoundView, name: str, entry: Entry, verdict: Verdict) -> dict[str, Any]:
    """The exact sums, the cards to mark as faulty, and those that are in no meld so far."""
    lines = verdict.sums.get(name) if entry.cards else None
    faults = [problem for problem in verdict.problems if problem.status == "illegal"]
    unplaced = [line for line in lines or () if line.label in UNPLACED]
    in_hand = sum(card_worth(view.round.in_force, card)[1] for card in entry.hand)
    return {
        "players": players_state(view),
        "faulty": _faces(tuple(card for problem in faults for card in problem.cards)),
        "unplaced": _faces(tuple(card for line in unplaced for card in line.cards)),
        "sums": None if lines is None else {"table": points(lines) - in_hand, "hand": in_hand},
    }


def _faces(cards: Cards) -> list[str]:
    return [str(card.face) for card in cards]
