"""The running server, on loopback and SQLite. Memory and processor use come from /proc."""

import asyncio
import os
import random
import re
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from statistics import median

from benchmarks.clients import Client, requests_a_second, viewer
from benchmarks.figures import Figure, latency
from scorekeeper.config import Settings
from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.formats.scoresheet.writer import write_sheet
from scorekeeper.server.network import allow_open_sockets
from scorekeeper.services.store import Store
from scorekeeper.services.tables import create_table
from tests.servers import Server
from tests.sheets import PLAYERS, rules_of, sheet_text
from tests.simulation import as_round, play_round

TOTALS = "Ann total: {}\nBob total: 20\nCal total: -5\nDee total: 35"


def game(rounds: int) -> str:
    """Four players, entered as cards."""
    rng, rules = random.Random(rounds), rules_of(target=100_000)
    played = tuple(as_round(rng, play_round(rng, rules, 4)) for _ in range(rounds))
    return write_sheet(Sheet(rules, PLAYERS[:4], played))


def measure() -> Iterator[Figure]:
    async def collect(figures: AsyncIterator[Figure]) -> list[Figure]:
        async with asyncio.timeout(300):
            return [figure async for figure in figures]

    allow_open_sockets(6000)
    for part in (_scorecard, _live, _idle, _growth):
        with tempfile.TemporaryDirectory() as folder:
            yield from asyncio.run(collect(part(Path(folder))))


async def _scorecard(folder: Path) -> AsyncIterator[Figure]:
    checkout = str(Path(__file__).parent.parent)
    with Server(folder, module="benchmarks.bare", PYTHONPATH=checkout) as server:
        play = server.table(game(20))["play"]
        # Short turns, since a shared machine's speed changes from one second to the next.
        pairs = [
            [await requests_a_second(server.port, path, 0.5) for path in (play, "/bare")]
            for _ in range(30)
        ]
    ours, bare = map(median, zip(*pairs, strict=True))
    measured = f"{ours / bare:.2f} ({ours:,.0f} against {bare:,.0f} a second)"
    yield Figure("Scorecard of 20 rounds against a bare route", measured, "0.6", ours >= 0.6 * bare)


async def _live(folder: Path) -> AsyncIterator[Figure]:
    with (
        Server(folder) as first,
        Server(folder / "second", SCOREKEEPER_DATA_DIR=str(folder)) as second,
    ):
        sheet = game(5)
        tables = [first.table(sheet) for _ in range(250)]
        viewers = [[await viewer(first.port, t["watch"]) for _ in range(4)] for t in tables]
        for version, (name, port, goal) in enumerate(
            (("in one process", first.port, 50), ("across processes", second.port, 400)), 2
        ):
            arrivals = []
            for table, phones in zip(tables, viewers, strict=True):
                client, start = await Client.to(port), time.perf_counter()
                arrivals += [(start, asyncio.create_task(p.scorecard(version))) for p in phones]
                await client.call("PUT", f"{table['api']}/rounds/6", TOTALS.format(version))
                client.close()
                await asyncio.sleep(0.03)
            times = [1000 * (await arrived - start) for start, arrived in arrivals]
            yield latency(
                f"Save to other phones, 1,000 viewers on 250 tables: {name}", times, 95, goal
            )
        for phone in (phone for phones in viewers for phone in phones):
            phone.close()


async def _idle(folder: Path) -> AsyncIterator[Figure]:
    with Server(folder, "--new-tables", "2000") as server:
        sheet = sheet_text(*[TOTALS.format(5)] * 5, players=4)
        tables = [server.table(sheet) for _ in range(1250)]
        viewers = [await viewer(server.port, table["watch"]) for table in tables for _ in range(4)]
        before = _processor_seconds(server.process.pid)
        await asyncio.sleep(15)  # one whole period of pings
        share = 100 * (_processor_seconds(server.process.pid) - before) / 15
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        megabytes = int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) * 1024 / 1e6
        for phone in viewers:
            phone.close()
    measured, met = f"{megabytes:.0f} MB, {share:.1f}% of a core", megabytes < 200 and share < 5
    yield Figure("5,000 idle viewers on 1,250 tables", measured, "200 MB, 5%", met)


def _processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def _growth(folder: Path) -> AsyncIterator[Figure]:
    store, filler = (
        Store(Settings(data_dir=str(folder / "full")).database_url),
        read_sheet(sheet_text()),
    )
    for _ in range(9_999):
        create_table(store, filler)
    store.engine.dispose()
    with Server(folder / "few") as few, Server(folder / "full") as full:
        for _ in range(8):
            few.table(sheet_text())
        cases = [
            (few, few.table(game(20))),
            (few, few.table(game(200))),
            (full, full.table(game(20))),
        ]
        runs = [[await _save_and_show(*case, score) for case in cases] for score in range(30)]
    short, long, crowded = map(median, zip(*runs, strict=True))
    for name, slower, goal in (
        ("200 rounds against 20", long, 10),
        ("10,000 stored tables against 10", crowded, 1.5),
    ):
        measured = f"{slower / short:.1f} times ({slower:.0f} ms against {short:.0f} ms)"
        yield Figure(
            f"A save and the scorecard after it: {name}",
            measured,
            f"{goal} times",
            slower <= goal * short,
        )


async def _save_and_show(server: Server, table: dict[str, str], score: int) -> float:
    client, start = await Client.to(server.port), time.perf_counter()
    await client.call("PUT", f"{table['api']}/rounds/20", TOTALS.format(score))
    await client.call("GET", table["play"])
    client.close()
    return 1000 * (time.perf_counter() - start)
