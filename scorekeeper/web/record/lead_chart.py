"""The geometry of the chart of one person's lead over another, in percentages of the plot."""

from typing import NamedTuple

from scorekeeper.services.statistics import Lead
from scorekeeper.web.live.chart import Point, Tick, round_numbers

_MOST_POINTS = 200
_YEAR_WIDTH = 17  # so that no two years' labels touch


class LeadChart(NamedTuple):
    lead: Lead
    points: list[Point]
    levels: list[Tick]
    years: list[Tick]


def lead_chart(lead: Lead) -> LeadChart | None:
    """Each game is one step across."""
    if (games := len(lead.years)) < 2:
        return None
    low, high = min(-1, *lead.leads), max(1, *lead.leads)

    def x(game: int) -> float:
        return round(100 * game / games, 1)

    def y(value: int) -> float:
        return round(88 - 76 * (value - low) / (high - low), 1)

    extremes = lead.leads.index(min(lead.leads)), lead.leads.index(max(lead.leads))
    drawn = sorted({*range(0, games, -(-games // _MOST_POINTS)), *extremes, games})
    years: list[Tick] = []
    for year in sorted({*lead.years} - {0}):
        at = x(lead.years.index(year))
        if at > 100 - _YEAR_WIDTH and year < max(lead.years):
            continue
        if not years or min(at, 100 - _YEAR_WIDTH) - years[-1].at >= _YEAR_WIDTH:
            # The latest year's label ends at the edge if it has no room to begin at its first game.
            years.append(Tick(year, 100 if at > 100 - _YEAR_WIDTH else at))
    levels = [Tick(abs(value), y(value)) for value in round_numbers(low, high, most=6)]
    return LeadChart(lead, [(x(game), y(lead.leads[game])) for game in drawn], levels, years)
