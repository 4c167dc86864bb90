"""Touches from the scorecard to a saved entry: by strokes, against one tap for each card.

A touch is Enter, a stroke, Hand or Save. Cards on neighbouring keys take one straight stroke,
longest first, and nobody slips. “Meld by meld” lifts the finger between melds that adjoin.
"""

import random
from collections.abc import Iterator
from statistics import fmean

from benchmarks.figures import Figure
from tests.sheets import rules_of
from tests.simulation import play_round
from tests.strokes import meld_by_meld, plan, touches

_ROUNDS = 2000


def measure() -> Iterator[Figure]:
    for players, goal in ((2, 0.55), (3, 0.75), (4, 0.75)):
        rng, strokes, lifted, taps = random.Random(players), [], [], []
        for _ in range(_ROUNDS):
            played = play_round(rng, rules_of("standard"), players)
            for player, hand in played.hands.items():
                strokes.append(touches(*plan(played, player)))
                lifted.append(touches(*meld_by_meld(played, player)))
                taps.append(touches(played.table(player), hand))
        share = fmean(strokes) / fmean(taps)
        yield Figure(
            f"Touches a player a round: {players} players",
            f"{share:.1%} ({fmean(strokes):.1f}); meld by meld, {fmean(lifted) / fmean(taps):.1%}",
            f"{goal:.0%} of {fmean(taps):.1f} with one tap a card",
            share <= goal,
        )
