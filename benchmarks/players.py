"""What simulated players have in front of them when a round ends."""

from collections import Counter
from random import Random
from typing import NamedTuple

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.round import Entry, Round
from tests.sheets import rules_of
from tests.simulation import Played, play_round


class Ended(NamedTuple):
    played: Played
    pile: list[Card]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.played.hands)

    def holding(self, name: str) -> tuple[list[list[Card]], list[Card]]:
        """Each meld, what was laid off on each of the others' melds, and the hand."""
        table = [
            [card for owner, card in meld.cards if owner == name] for meld in self.played.melds
        ]
        return [group for group in table if group], self.played.hands[name]

    def entry(self, name: str) -> Entry:
        return Entry(table=tuple(self.played.table(name)), hand=tuple(self.played.hands[name]))

    def round_before(self, name: str) -> Round:
        """Players enter in the order of their seats, and nobody has said who went out."""
        earlier = self.names[: self.names.index(name)]
        return Round(self.played.rules, self.names, entries={it: self.entry(it) for it in earlier})


def ended_round(rng: Random, players: int) -> Ended:
    """Of the standard game, with jokers half the time. Five players have two packs."""
    played = play_round(rng, rules_of(jokers=rng.choice([0, 2])), players)
    rest = Counter(played.rules.deck(players))
    rest.subtract(
        card for name, hand in played.hands.items() for card in (*hand, *played.table(name))
    )
    return Ended(played, rng.sample([*rest.elements()], min(rest.total(), rng.randint(1, 8))))
