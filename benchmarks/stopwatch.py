"""Processor time, as a multiple of a fixed piece of work that is timed in between."""

import time
from collections.abc import Callable
from typing import TypeVar

from benchmarks.figures import Figure, ratios

T = TypeVar("T")


def yardstick() -> None:
    """Pure Python that uses nothing of Scorekeeper. Changing it changes every goal."""
    groups: dict[int, list[tuple[int, str]]] = {}
    for number in range(2000):
        groups.setdefault(number * 7919 % 53, []).append((number % 13, "CDHS"[number % 4]))
    for group in groups.values():
        sorted({(suit, rank + 1) for rank, suit in group if rank})


class Stopwatch:
    def __init__(
        self, baseline: Callable[[], object] = yardstick, unit: str = "yardsticks"
    ) -> None:
        self._baseline, self._unit = baseline, unit
        self._times: list[float] = []
        self._baselines: list[float] = []

    def time(self, work: Callable[[], T]) -> T:
        start = time.process_time()
        self._baseline()
        between = time.process_time()
        result = work()
        self._times.append((time.process_time() - between) * 1000)
        self._baselines.append((between - start) * 1000)
        return result

    def figure(self, name: str, goals: dict[int, float]) -> Figure:
        return ratios(name, self._times, self._baselines, self._unit, goals)
