"""Checking and scoring simulated rounds, and tables built to be hard.

A seeded simulator plays 2,000 rounds for each deck, which are then shuffled. Every second one has
a table card swapped for a random card. `pagat`'s cheap low ace makes the search find every reading.
Hard tables are random heaps, pinned and overruled, from two and from four packs.
"""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks.figures import Figure
from benchmarks.stopwatch import Stopwatch
from scorekeeper.rummy.cards import PACK, Card, Pin
from scorekeeper.rummy.round import Entry, Round
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scoring import score_round
from tests.sheets import PLAYERS, rules_of
from tests.simulation import as_round, play_round

ROUNDS = 2000


def simulated(rules: Rules, players: range, count: int) -> Iterator[Round]:
    """Every second round has one table card swapped for a random one."""
    rng = random.Random(500)
    for number in range(count):
        round_ = as_round(rng, play_round(rng, rules, rng.choice(players)))
        melders = [player for player, entry in round_.entries.items() if entry.table]
        if number % 2 and melders:
            entry = round_.entries[player := rng.choice(melders)]
            slipped = replace(entry, table=(rng.choice(PACK), *entry.table[1:]))
            round_ = replace(round_, entries={**round_.entries, player: slipped})
        yield round_


def hard_tables() -> Iterator[Round]:
    """Random heaps of two or four packs, thick with wilds and pins."""
    rng = random.Random(2)
    games = ["pagat", "pagat + round-the-corner", "persian", "progressive", "gin-500"]
    for number in range(200):
        packs = 4 if number < 100 else 2
        rules = rules_of(games[number % 5], packs=packs, jokers=packs, jokers_wild="yes")
        players = PLAYERS[: 8 if rules.seats == "any" else rules.seats]
        deck: list[Card] = [card for card, n in rules.deck(8).items() for _ in range(n)]
        pins = [None] * rng.choice((2, 50)) + [Pin("run"), Pin("set")]
        cards = [
            c._replace(pin=rng.choice(pins)) for c in rng.sample(deck, rng.randint(20, len(deck)))
        ]
        entries = {p: Entry(tuple(cards[n :: len(players)])) for n, p in enumerate(players)}
        yield Round(rules, players, entries=entries, out="Ann", overrule="")


def measure() -> Iterator[Figure]:
    limited = 0
    tables = {
        "one pack, two jokers": (rules_of("pagat"), range(2, 5), {50: 5, 99: 20}),
        "two packs, four jokers": (rules_of("pagat"), range(5, 9), {50: 9, 99: 90}),
        "two packs, eight wild sixes": (
            rules_of("5000", wild_rank=6),
            range(5, 9),
            {50: 8, 99: 45},
        ),
    }
    for name, (rules, players, goals) in tables.items():
        watch = Stopwatch()
        for round_ in simulated(rules, players, ROUNDS):
            verdict = watch.time(partial(score_round, round_))
            limited += any(problem.code == "needs_grouping" for problem in verdict.problems)
        yield watch.figure(f"Scoring a round: {name}", goals)
    total = ROUNDS * len(tables)
    measured = f"{limited} of {total:,}"
    yield Figure(
        "Rounds that reach the work limit", measured, "under 1 in 1,000", limited * 1000 < total
    )
    watch = Stopwatch()
    for round_ in hard_tables():
        watch.time(partial(score_round, round_))
    yield watch.figure("Scoring 200 rounds built to be hard", {100: 1200})
