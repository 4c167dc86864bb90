"""What the benchmarks share: percentiles, ratios and the printed table."""

from collections.abc import Iterable, Sequence
from statistics import median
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


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * percent / 100))]


def ratios(
    name: str,
    times: Sequence[float],
    baselines: Sequence[float],
    unit: str,
    goals: dict[int, float],
) -> Figure:
    """Each time has its baseline, both in milliseconds. `goals` has a ratio for each percentile."""
    # A shared machine's speed drifts, so a time is compared with the baselines taken around it.
    each = [taken / median(baselines[max(0, n - 10) : n + 11]) for n, taken in enumerate(times)]
    labels = {n: {50: "median", 100: "worst"}.get(n, f"{n}% within") for n in goals}
    measured = ", ".join(
        f"{label} {percentile(each, n):.1f} ({percentile(times, n):,.1f} ms)"
        for n, label in labels.items()
    )
    wanted = ", ".join(f"{labels[n]} {goal:,g}" for n, goal in goals.items())
    met = all(percentile(each, n) <= goal for n, goal in goals.items())
    return Figure(name, measured, f"{wanted} {unit} of {median(baselines):.2f} ms", met)
