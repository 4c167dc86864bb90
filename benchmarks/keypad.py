"""The keypad's preview, as a phone asks for it while the last player of a round taps."""

import random
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks.figures import Figure, latency, milliseconds
from scorekeeper.config import Settings
from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.rummy.cards import written
from scorekeeper.services.tables import create_table
from scorekeeper.web import create_app
from tests.sheets import rules_of
from tests.simulation import as_round, play_round


def measure() -> Iterator[Figure]:
    for name, players, goal in (("one pack", range(2, 5), 30), ("two packs", range(5, 9), 150)):
        with tempfile.TemporaryDirectory() as folder:
            times = list(_previews(Settings(data_dir=folder), players))
        yield latency(f"Keypad preview, uncached: {name}, with jokers", times, 95, goal)


def _previews(settings: Settings, players: range) -> Iterator[float]:
    """One preview after each tap of a table card, and one with the hand."""
    rng, app = random.Random(6), create_app(settings)
    store, client = app.extensions["site"].store, app.test_client()

    def preview(address: str, fields: dict[str, str]) -> None:
        assert client.post(address, data=fields).status_code == 200

    for _ in range(60):
        round_ = as_round(rng, play_round(rng, rules_of("pagat"), rng.choice(players)))
        others = {player: entry for player, entry in round_.entries.items() if player != "Ann"}
        table = create_table(
            store, Sheet(round_.rules, round_.players, (replace(round_, entries=others),))
        )
        with store.reading(table.id) as stored:
            view = stored.game().rounds[0]
        address = f"/play/{table.play_token}/rounds/{view.row.id}/preview"
        cards, hand = round_.entries["Ann"].table or (), round_.entries["Ann"].hand
        for tapped, held in [*((cards[:n], ()) for n in range(1, len(cards) + 1)), (cards, hand)]:
            fields = {"player": view.ids["Ann"], "table": written(tapped), "hand": written(held)}
            yield milliseconds(partial(preview, address, fields))
    store.engine.dispose()
