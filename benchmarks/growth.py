"""How saves and the record grow with a game and a table, on both databases.

Everything is timed right after a change, so that no cache answers.
A figure is the median of 60 saves to a game's last round. Stored games have eight rounds of four
players' cards. A typed save is four totals, at 20 rounds.
"""

import time
from collections.abc import AsyncIterator, Iterator
from functools import partial
from pathlib import Path

from benchmarks.clients import Client
from benchmarks.decades import store_decades
from benchmarks.figures import Figure, ratios
from benchmarks.serving import SAVE, TOTALS, bare_commit, game, run, server_with_baselines
from tests.clusters import Cluster

# Two thirds of what release 1.0 took; see docs/performance.md.
MOST_COMMITS = {"SQLite": 4.1, "PostgreSQL": 6.8}


def measure() -> Iterator[Figure]:
    yield from run(partial(_growth, "SQLite", ""))
    with Cluster(fsync=True) as cluster:
        yield from run(partial(_growth, "PostgreSQL", cluster.new_database()))


async def _growth(name: str, url: str, folder: Path) -> AsyncIterator[Figure]:
    url = url or f"sqlite:///{folder}/scores.db"
    tokens = [store_decades(url, games) for games in (200, 2000)]
    with server_with_baselines(folder, SCOREKEEPER_DATABASE=url) as server:
        tokens += [server.table(game(rounds))["play"].rpartition("/")[2] for rounds in (20, 200)]
        client = await Client.to(server.port)
        runs = []
        for score in range(60):
            cases = zip(tokens, (8, 8, 20, 200), strict=True)
            saves = [await _save_and_show(client, *case, score) for case in cases]
            records = [await _timed(client, "GET", f"/play/{it}/record") for it in tokens[:2]]
            runs.append([await bare_commit(server.port), saves[2][0], *map(sum, saves), *records])
        client.close()
    commit, typed, few, many, short, long, small, large = zip(*runs, strict=True)
    yield ratios(f"{name}. A typed save", typed, commit, "bare commits", {50: MOST_COMMITS[name]})
    yield ratios(f"{name}. {SAVE}: 200 rounds", long, short, "at 20 rounds,", {50: 2})
    yield ratios(f"{name}. {SAVE}: 2,000 games", many, few, "at 200 games,", {50: 1.5})
    yield ratios(f"{name}. The record: 2,000 games", large, small, "at 200 games,", {50: 3})


async def _save_and_show(client: Client, token: str, last: int, score: int) -> tuple[float, float]:
    save = await _timed(client, "PUT", f"/api/tables/{token}/rounds/{last}", TOTALS.format(score))
    return save, await _timed(client, "GET", f"/play/{token}")


async def _timed(client: Client, method: str, path: str, body: str = "") -> float:
    start = time.perf_counter()
    await client.call(method, path, body)
    return 1000 * (time.perf_counter() - start)
