"""Checks that hold however a round is scored."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.problems import Problem
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.words import counted, listed


def deck_problems(round_: Round) -> Iterator[Problem]:
    deck = round_.rules.deck(len(round_.players))
    holders: dict[Card, list[str]] = defaultdict(list)
    for player, entry in round_.entered.items():
        for card in entry.cards:
            holders[card.face].append(player)
    for card, players in holders.items():
        if card not in deck:
            kind = "jokers" if card.is_joker else "special cards"
            for player in dict.fromkeys(players):
                message = (
                    f"{player} entered {card.label}, but this table plays without {kind}. "
                    "Remove the card or change the rules."
                )
                yield Problem("not_in_deck", message, player, (card,))
        elif len(players) > deck[card]:
            message = (
                f"{card.label} was entered by {_claimants(players)}, but the deck has only "
                f"{deck[card]}. Look at the cards again and remove the wrong one."
            )
            yield Problem("too_many_copies", message, players[-1], (card,))


def _claimants(players: list[str]) -> str:
    times = {1: "", 2: " twice"}
    return listed(
        player + times.get(count, f" {count} times") for player, count in Counter(players).items()
    )


def absences(round_: Round) -> Iterator[Problem]:
    for player in round_.missing:
        yield Problem("not_entered", f"{player} has not entered yet.", player)


def hints(round_: Round) -> dict[str, str]:
    """Every turn draws at least what it discards, so too few cards suggests a missed tap."""
    dealt = round_.rules.dealt(len(round_.playing), round_.number)
    if round_.rules.scoring != "melds" or dealt is None:
        return {}
    return {
        player: f"{player} entered {counted(len(entry.cards), 'card')} but was dealt {dealt}. "
        "Are any missing?"
        for player, entry in round_.entered.items()
        if not entry.hides_table and entry.hand_points is None and len(entry.cards) < dealt
    }
