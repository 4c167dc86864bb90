"""The running server: showing a scorecard, saving, and how a save grows with what is stored.

The scorecard is a play link with four players' cards, gzipped, over eight connections: the median
of 30 quarter-second runs that alternate with the bare route.
"""

import time
from collections.abc import AsyncIterator, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.clients import Client, requests_a_second
from benchmarks.figures import Figure, ratios
from benchmarks.serving import SAVE, TOTALS, bare_commit, game, run, server_with_baselines
from scorekeeper.config import Settings
from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.services.importing import store_table, table_for
from scorekeeper.services.store import Store
from tests.servers import Server
from tests.sheets import sheet_text


def measure() -> Iterator[Figure]:
    return run(_scorecard, _saves)


async def _scorecard(folder: Path) -> AsyncIterator[Figure]:
    with server_with_baselines(folder) as server:
        play = server.table(game(20))["play"]
        # Short turns, since a shared machine's speed changes from one second to the next.
        pairs = [
            [await requests_a_second(server.port, path, 0.25) for path in (play, "/bare")]
            for _ in range(30)
        ]
    ours, bare = map(median, zip(*pairs, strict=True))
    measured, goal = f"{bare / ours:.1f} ({ours:,.0f} a second)", 2
    wanted = f"{goal} bare routes, at {bare:,.0f} a second"
    yield Figure("Showing a scorecard of 20 rounds", measured, wanted, bare <= goal * ours)


async def _saves(folder: Path) -> AsyncIterator[Figure]:
    _fill(folder / "few", 9)
    _fill(folder / "full", 9_999)
    with (
        server_with_baselines(folder / "few") as few,
        server_with_baselines(folder / "full") as full,
    ):
        cases = [(at, at.table(game(20))) for at in (few, full)]
        runs = [
            [await bare_commit(few.port), *[await _save_and_show(*case, score) for case in cases]]
            for score in range(60)
        ]
    commits, short, crowded = zip(*runs, strict=True)
    yield ratios(f"{SAVE}: 20 rounds", short, commits, "bare commits", {50: 10})
    yield ratios(f"{SAVE}: 10,000 stored tables", crowded, short, "with 10 tables,", {50: 1.5})


def _fill(folder: Path, tables: int) -> None:
    store = Store(Settings(data_dir=str(folder)).database_url)
    make = partial(table_for, GameFile(read_sheet(sheet_text())), "started")
    for number in range(tables):
        store_table(store, make, str(number))
    store.engine.dispose()


async def _save_and_show(server: Server, table: dict[str, str], score: int) -> float:
    client, start = await Client.to(server.port), time.perf_counter()
    await client.call("PUT", f"{table['api']}/rounds/20", TOTALS.format(score))
    await client.call("GET", table["play"])
    client.close()
    return 1000 * (time.perf_counter() - start)
