"""What the benchmarks share: timing, percentiles and the printed table."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import click


class Figure(NamedTuple):
    name: str
    measured: str
    goal: str = ""
    met: bool = True

    def __str__(self) -> str:
        missed = "" if self.met else " **missed**"
        return f"| {self.name} | {self.measured}{missed} | {self.goal} |"


def report(figures: Iterable[Figure]) -> None:
    """Prints the table, and exits with 1 if a goal is missed."""
    click.echo("| What | Measured | Goal |\n|---|---|---|")
    met = True
    for figure in figures:
        click.echo(figure)
        met &= figure.met
    raise SystemExit(not met)


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * percent / 100))]


def latency(name: str, times: Sequence[float], percent: int, goal: float | None) -> Figure:
    tail = percentile(times, percent)
    measured = f"median {percentile(times, 50):.0f} ms, {percent}% within {tail:.0f} ms"
    wanted = f"{percent}% within {goal:.0f} ms" if goal else ""
    return Figure(name, f"{measured}, worst {max(times):.0f} ms", wanted, not goal or tail < goal)
