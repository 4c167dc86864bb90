"""The geometry of the race chart.

Positions are percentages of the plot, so the lines stretch to any screen while the text keeps
the reader's own size.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from statistics import fmean
from typing import NamedTuple

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.round import Side

_TEXT_HEIGHT = 10  # chart.css makes the plot tall enough for this to hold a line of text
_MARKS_PER_LINE = 8
# A circle, square, triangle, diamond, falling triangle, plus, hourglass and star.
_SHAPES = (
    "M-4 0a4 4 0 108 0a4 4 0 10-8 0",
    "M-4-4h8v8h-8z",
    "M0-5l5 9h-10z",
    "M0-5l5 5-5 5-5-5z",
    "M0 5l5-9h-10z",
    "M-2-5h4v3h3v4h-3v3h-4v-3h-3v-4h3z",
    "M-4-5h8l-3 5 3 5h-8l3-5z",
    "M0-6l2 4h4l-3 3 1 4-4-2-4 2 1-4-3-3h4z",
)

Point = tuple[float, float]


class Line(NamedTuple):
    side: Side  # partners have a line of text each
    seat: int
    shape: str
    points: list[Point]
    marks: list[Point]
    label_y: float

    @property
    def polyline(self) -> str:
        return " ".join([f"{x},{y}" for x, y in self.points])


class Tick(NamedTuple):
    value: int
    at: float


class Chart(NamedTuple):
    lines: list[Line]
    levels: list[Tick]
    rounds: list[Tick]
    target: Tick | None
    label_height: int


def chart_of(game: Game) -> Chart | None:
    """One round is no race yet: the totals say all."""
    if len(game.posted) < 2:
        return None
    numbers = [0, *(scored.number for scored in game.posted)]
    # A line ends on the side's total, which includes any closing bonus.
    series = [[*game.running[side][:-1], total] for side, total in game.race.totals.items()]
    target = None if game.rules.target == "none" else game.rules.target
    values = [target or 0, *(total for totals in series for total in totals)]
    low, high = min(0, *values), max(*values, 10)

    def x(number: int) -> float:
        return round(1000 * number / numbers[-1]) / 10

    def y(total: int) -> float:
        return round(950 - 860 * (total - low) / (high - low)) / 10

    height = _TEXT_HEIGHT * len(game.sides[0])
    labels = spread([y(totals[-1]) for totals in series], height)
    stride = -(-len(game.posted) // _MARKS_PER_LINE)
    lines, places = [], [*map(x, numbers)]
    for seat, (side, totals) in enumerate(zip(game.sides, series, strict=True)):
        points = [*zip(places, map(y, totals), strict=True)][game.first_steps[side] - 1 :]
        # Staggered, so that lines which run together still show each one's mark.
        marks = [*points[1 + seat % stride : -1 : stride], points[-1]]
        shape = _SHAPES[seat % len(_SHAPES)]
        lines.append(Line(side, seat, shape, points, marks, labels[seat]))
    return Chart(
        lines=lines,
        levels=[Tick(value, y(value)) for value in round_numbers(low, high, most=7)],
        rounds=[Tick(number, x(number)) for number in round_numbers(1, numbers[-1], most=5)],
        target=Tick(target, y(target)) if target else None,
        label_height=height,
    )


def spread(wanted: Sequence[float], height: int) -> list[float]:
    """The middles of labels that keep their order, as near as they can be without overlapping."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    # Less the room for the labels above, the places must not decrease: pool those that would.
    pools: list[list[float]] = []
    for rank, index in enumerate(order):
        pools.append([wanted[index] - rank * height])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    first, last = height / 2, 100 - (len(wanted) - 0.5) * height
    tops = [round(min(max(fmean(pool), first), last)) for pool in pools for _ in pool]
    placed = {index: float(tops[rank] + rank * height) for rank, index in enumerate(order)}
    return [placed[index] for index in range(len(wanted))]


def round_numbers(low: int, high: int, most: int) -> range:
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if high - low < step * most)
    return range(-(-low // step) * step, high + 1, step)
