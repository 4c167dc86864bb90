"""A whole table of many years is exported and imported again, each by a new server.

Each entry is a change in the history, and 100 different games repeat. Memory is the resident peak.
"""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.decades import store_decades
from benchmarks.figures import Figure
from benchmarks.serving import MOST_MB, peak_megabytes
from scorekeeper.config import Settings
from scorekeeper.services.store import Store
from scorekeeper.services.tables import all_tables
from tests.servers import Server, open_url

GAMES = 5000


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        old, new = Path(folder, "old"), Path(folder, "new")
        token = store_decades(Settings(data_dir=str(old)).database_url, GAMES, history=True)
        with Server(old) as server:
            start = time.monotonic()
            with open_url(f"http://127.0.0.1:{server.port}/play/{token}/export") as answer:
                file = answer.read()
            yield _figure(f"Exporting {GAMES:,} games with cards and history", server, start)
        with Server(new) as server:
            start = time.monotonic()
            status, answer = server.upload(file, "confirm")
            assert status == 200, answer
            yield _figure("Importing them again", server, start)
        assert _summary(new) == _summary(old)


def _figure(name: str, server: Server, start: float) -> Figure:
    peak = peak_megabytes(server)
    measured = f"{peak} MB ({time.monotonic() - start:.0f} s)"
    return Figure(f"{name}: the server's memory", measured, f"{MOST_MB} MB", peak <= MOST_MB)


def _summary(folder: Path) -> object:
    store = Store(Settings(data_dir=str(folder)).database_url)
    (row,) = all_tables(store, 0, 2)
    with store.reading(row.id) as ledger:
        return row.version, ledger.digests()
