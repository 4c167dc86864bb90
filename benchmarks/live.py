"""Many open pages: how soon they see a save, and what they cost while idle. It needs /proc.

A save is timed from its sending until its last viewer has the whole scorecard. Across processes, a
second server on the same database takes the saves. Memory is the server's resident size.
"""

import asyncio
import os
import re
import time
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

from benchmarks.clients import Client, requests_a_second, viewer
from benchmarks.figures import Figure, ratios
from benchmarks.serving import TOTALS, bare_commit, game, run, server_with_baselines
from scorekeeper.server.network import allow_open_sockets
from tests.sheets import sheet_text

SPREAD = "Save to other phones, 1,000 viewers on 250 tables"
# Not the server's own constants, so that a slower poll or a more frequent ping shows here.
POLL_MS, IDLE_SECONDS = 250, 15


def measure() -> Iterator[Figure]:
    allow_open_sockets(6000)
    return run(_spread, _idle)


async def _spread(folder: Path) -> AsyncIterator[Figure]:
    with (
        server_with_baselines(folder) as first,
        server_with_baselines(folder / "second", SCOREKEEPER_DATA_DIR=str(folder)) as second,
    ):
        sheet = game(5)
        tables = [first.table(sheet) for _ in range(250)]
        viewers = [[await viewer(first.port, t["watch"]) for _ in range(4)] for t in tables]
        times, commits = await _saves(first.port, tables, viewers, 2)
        yield ratios(f"{SPREAD}: in one process", times, commits, "bare commits", {50: 8, 95: 12})
        times, commits = await _saves(second.port, tables, viewers, 3)
        late = [max(0, taken - POLL_MS) for taken in times]
        name = f"{SPREAD}: across processes, beyond the {POLL_MS} ms poll"
        yield ratios(name, late, commits, "bare commits", {95: 30})
        for phone in (phone for phones in viewers for phone in phones):
            phone.close()


async def _saves(
    port: int, tables: list[dict[str, str]], viewers: list[list[Client]], version: int
) -> tuple[list[float], list[float]]:
    """For each table, the time until its last viewer had the save, and a bare commit's."""
    arrivals, commits = [], []
    for table, phones in zip(tables, viewers, strict=True):
        commits.append(await bare_commit(port))
        client, start = await Client.to(port), time.perf_counter()
        arrivals.append((start, asyncio.gather(*(phone.scorecard(version) for phone in phones))))
        await client.call("PUT", f"{table['api']}/rounds/6", TOTALS.format(version))
        client.close()
        await asyncio.sleep(0.03)
    return [1000 * (max(await arrived) - start) for start, arrived in arrivals], commits


async def _idle(folder: Path) -> AsyncIterator[Figure]:
    with server_with_baselines(folder, "--new-tables", "2000") as server:
        pid, sheet = server.process.pid, sheet_text(*[TOTALS.format(5)] * 5, players=4)
        tables = [server.table(sheet) for _ in range(1250)]
        start = _processor_seconds(pid)
        requests = 2 * await requests_a_second(server.port, "/bare", 2)
        bare = (_processor_seconds(pid) - start) / requests
        viewers = [await viewer(server.port, table["watch"]) for table in tables for _ in range(4)]
        start = _processor_seconds(pid)
        await asyncio.sleep(IDLE_SECONDS)
        used = _processor_seconds(pid) - start
        status = Path(f"/proc/{pid}/status").read_text()
        for phone in viewers:
            phone.close()
    name, ratio, goal = "5,000 idle viewers on 1,250 tables", used / len(viewers) / bare, 0.15
    yield Figure(
        f"{name}: each one's processor time in {IDLE_SECONDS} s",
        f"{ratio:.2f} ({used / IDLE_SECONDS:.1%} of a core in all)",
        f"{goal} bare routes of {1000 * bare:.2f} ms",
        ratio <= goal,
    )
    megabytes = int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) * 1024 / 1e6
    yield Figure(f"{name}: memory", f"{megabytes:.0f} MB", "200 MB", megabytes < 200)


def _processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
