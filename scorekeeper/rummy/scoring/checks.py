"""Checks that hold however a round is scored."""

from collections import defaultdict
from collections.abc import Iterator

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.problems import Problem
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.round import Round


def deck_problems(round_: Round) -> Iterator[Problem]:
    deck = round_.rules.deck(len(round_.players))
    holders: dict[Card, list[str]] = defaultdict(list)
    for player, entry in round_.entered.items():
        for card in entry.cards:
            holders[card.face].append(player)
    for card, players in holders.items():
        if card not in deck:
            why = Remark("no_jokers" if card.is_joker else "no_specials")
            yield from (Problem("not_in_deck", p, (card,), why) for p in dict.fromkeys(players))
        elif len(players) > deck[card]:
            why = Remark("", people=tuple(players), limit=deck[card])
            yield Problem("too_many_copies", players[-1], (card,), why)


def absences(round_: Round) -> Iterator[Problem]:
    for player in round_.missing:
        yield Problem("not_entered", player)


def hints(round_: Round) -> dict[str, Remark]:
    """Every turn draws at least what it discards, so too few cards suggests a missed tap."""
    dealt = round_.rules.dealt(len(round_.playing), round_.number)
    if round_.rules.scoring != "melds" or dealt is None:
        return {}
    return {
        player: Remark("few_cards", number=len(entry.cards), limit=dealt)
        for player, entry in round_.entered.items()
        if not entry.hides_table and entry.hand_points is None and len(entry.cards) < dealt
    }
