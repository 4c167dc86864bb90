"""Opens a workbook in a process of its own, which is watched.

Calamine allocates a worksheet's whole rectangle, so a few kilobytes can ask for gigabytes and
abort the process.
"""

import io
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import psutil

from scorekeeper.formats.spreadsheet.workbook_cells import Part

MAX_MEMORY = 150_000_000
MAX_SECONDS = 20
_CHILD = Path(__file__).with_name("workbook_child.py")
_LOOK_EVERY = 0.005


def open_in_child(data: bytes, cells: int, characters: int) -> Iterator[Part]:
    for line in io.BytesIO(_run_child(data, MAX_MEMORY, cells, characters)):
        if line.endswith(b"\n"):  # Or it was stopped while it wrote.
            yield json.loads(line)


def _run_child(data: bytes, *limits: int) -> bytes:
    """What it wrote before it ended or was stopped."""
    child = subprocess.Popen(
        [sys.executable, "-P", _CHILD, *map(str, limits)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    process, deadline = psutil.Process(child.pid), time.monotonic() + MAX_SECONDS
    with ThreadPoolExecutor(1) as pool:
        talk = pool.submit(child.communicate, data)
        while wait([talk], _LOOK_EVERY).not_done:
            with suppress(psutil.NoSuchProcess):
                _stop_if_greedy(process, deadline)
    return talk.result()[0]


def _stop_if_greedy(process: psutil.Process, deadline: float) -> None:
    # On Windows, a virtual environment's Python only launches the real one.
    family = [process, *(process.children() if psutil.WINDOWS else ())]
    if time.monotonic() > deadline or sum(it.memory_info().rss for it in family) > MAX_MEMORY:
        for each in reversed(family):
            each.kill()
