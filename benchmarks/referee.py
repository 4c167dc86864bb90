"""Whole rulings, other tables' rules included, on large positions.

They are 300 pickups, calls and ways out, with two packs and four jokers. The player has already
melded; one who must still reach an `opening` can take half a second.
"""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks.figures import Figure
from benchmarks.stopwatch import Stopwatch
from scorekeeper.rummy.cards import JOKER, PACK, without
from scorekeeper.rummy.referee import rule
from scorekeeper.rummy.referee.position import Position
from tests.sheets import rules_of
from tests.simulation import new_melds


def positions() -> Iterator[Position]:
    """Two packs: up to six melds, a pile of 25 and a hand of 20, which share four jokers."""
    rng = random.Random(4)
    for number in range(100):
        rules = rules_of(
            ("pagat", "pagat + floating", "jokers + rummy-slap + boathouse")[number % 3]
        )
        deck = [*rng.sample(PACK * 2, 104)]
        melds = []
        for wilds in [[JOKER]] + [[]] * 5:
            if options := list(new_melds(rules, "", deck[:16] + wilds)):
                melds.append(tuple(card for _, card in rng.choice(options).cards))
                deck = list(without(deck, [card for card in melds[-1] if card != JOKER]))
        pile = tuple(rng.sample([*deck[:24], JOKER], 25))
        setting = Position(rules, "go out", (), 6, tuple(melds), pile, (*deck[24:42], JOKER, JOKER))
        yield setting
        yield replace(setting, question="call rummy")
        yield replace(setting, question="take", cards=(rng.choice(pile[:5]),))


def measure() -> Iterator[Figure]:
    watch = Stopwatch()
    for position in positions():
        watch.time(partial(rule, position))
    name = "A ruling on a 25-card pile and a 20-card hand with jokers"
    yield watch.figure(name, {50: 17, 99: 45})
