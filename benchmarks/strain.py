"""One request must not hurt the rest: saves beside heavy work, and what an upload may take.

Typed saves go to another table for as long as the previews last. An upload's memory is the peak
of a new server that previews and imports one file, or reads one photo.
"""

import time
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks import uploads
from benchmarks.figures import Figure, ratios
from benchmarks.search import hard_tables
from benchmarks.serving import MOST_MB, TOTALS, game, peak_megabytes, run
from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.formats.scoresheet.writer import write_sheet
from scorekeeper.rummy.scoring import score_round
from tests.servers import Server


def measure() -> Iterator[Figure]:
    return run(_saves_under_load, _memory)


def hard_sheet(rounds: int) -> bytes:
    """One round that reaches the work limit, again and again."""
    problems = ((each, score_round(each).problems) for each in hard_tables())
    hard = next(each for each, found in problems if "needs_grouping" in {it.code for it in found})
    played = tuple(replace(hard, number=number) for number in range(1, rounds + 1))
    return write_sheet(Sheet(hard.rules, hard.players, played)).encode()


async def _saves_under_load(folder: Path) -> AsyncIterator[Figure]:
    sheet, scores = hard_sheet(40), count()
    with Server(folder) as server, ThreadPoolExecutor(12) as others:
        address = f"{server.table(game(20))['api']}/rounds/20"

        def save() -> float:
            time.sleep(0.05)
            start = time.perf_counter()
            assert server.call("PUT", address, TOTALS.format(next(scores)))[0] == 200
            return 1000 * (time.perf_counter() - start)

        quiet, loaded = median(save() for _ in range(40)), []
        previews = [others.submit(server.upload, sheet) for _ in range(12)]
        while not all(each.done() for each in previews):
            loaded.append(save())
        assert {each.result()[0] for each in previews} == {200}
    name = "A save during 12 previews of 40 hard rounds"
    yield ratios(name, loaded, [quiet] * len(loaded), "quiet saves", {50: 10, 100: 50})


async def _memory(folder: Path) -> AsyncIterator[Figure]:
    for what, files in (("file", uploads.files()), ("photo", uploads.photos())):
        peaks = {
            name: _peak(folder / what / str(at), what, data)
            for at, (name, data) in enumerate(files)
        }
        worst = max(peaks, key=peaks.__getitem__)
        measured = f"{peaks[worst]} MB ({worst})"
        name = f"The server's memory for the worst of {len(peaks)} {what}s"
        yield Figure(name, measured, f"{MOST_MB} MB", peaks[worst] <= MOST_MB)


def _peak(folder: Path, what: str, data: bytes) -> int:
    """Of a new server, with all that it needs anyway."""
    with Server(folder) as server:
        if what == "photo":
            play = server.table("players: Ann, Bob")["play"]
            status, answer = server.call("POST", f"{play}/photo", data)
        else:
            status, answer = server.upload(data)
            if status == 200:
                status, answer = server.upload(data, "confirm")
        assert status in (200, 422), answer
        return peak_megabytes(server)
