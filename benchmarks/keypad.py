"""The keypad's preview, as a phone asks for it while the last player of a round taps.

Every tap of 60 simulated rounds goes through Flask's test client, and is searched afresh.
"""

import random
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks.figures import Figure
from benchmarks.stopwatch import Stopwatch
from scorekeeper.config import Settings
from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.formats.scoresheet.writer import write_sheet
from scorekeeper.rummy.cards import written
from scorekeeper.web import create_app
from tests.sheets import rules_of
from tests.simulation import as_round, play_round
from tests.web.visitors import Table


def measure() -> Iterator[Figure]:
    for name, players, goals in (
        ("one pack", range(2, 5), {50: 7.5, 95: 15}),
        ("two packs", range(5, 9), {50: 10, 95: 24}),
    ):
        with tempfile.TemporaryDirectory() as folder:
            watch = _previews(Settings(data_dir=folder), players)
        yield watch.figure(f"Keypad preview, uncached: {name}, with jokers", goals)


def _previews(settings: Settings, players: range) -> Stopwatch:
    """One preview after each tap of a table card, and one with the hand."""
    rng, app, watch = random.Random(6), create_app(settings), Stopwatch()
    client = app.test_client()
    for _ in range(60):
        round_ = as_round(rng, play_round(rng, rules_of("pagat"), rng.choice(players)))
        others = {player: entry for player, entry in round_.entries.items() if player != "Ann"}
        sheet = Sheet(round_.rules, round_.players, (replace(round_, entries=others),))
        table = Table(app, write_sheet(sheet))
        address, ann = f"{table.round_path()}/preview", table.ids["Ann"]
        cards, hand = round_.entries["Ann"].table or (), round_.entries["Ann"].hand
        for tapped, held in [*((cards[:n], ()) for n in range(1, len(cards) + 1)), (cards, hand)]:
            fields = {"player": ann, "table": written(tapped), "hand": written(held)}
            assert watch.time(partial(client.post, address, data=fields)).status_code == 200
    app.extensions["site"].store.engine.dispose()
    return watch
