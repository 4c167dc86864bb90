"""The race, in the shape in which pages show it."""

from typing import NamedTuple

from scorekeeper.rummy.round import sides
from scorekeeper.services.results import result_of
from scorekeeper.services.statistics import comeback
from scorekeeper.services.views import GameView
from scorekeeper.web.live.chart import chart_of


class Standing(NamedTuple):
    name: str
    seat: int
    total: int
    to_go: int | None
    progress: int  # out of 100
    has_won: bool


def standings(game: GameView) -> list[Standing]:
    """Best first."""
    rules, race = game.rules, game.race
    finish = max(1, *race.totals.values()) if rules.target == "none" else rules.target
    rows = [
        Standing(
            name=name,
            seat=seat,
            total=total,
            to_go=None if rules.target == "none" else max(0, rules.target - total),
            progress=min(100, max(0, 100 * total // finish)),
            has_won=name in race.winners,
        )
        for seat, (name, total) in enumerate(race.totals.items())
    ]
    direction = 1 if rules.best == "lowest" else -1
    return sorted(rows, key=lambda row: (not row.has_won, direction * row.total))


def columns(game: GameView) -> list[str]:
    """The players, with partners side by side."""
    return [player for team in sides(game.rules, game.players).values() for player in team]


def picture_of(game: GameView) -> dict[str, object]:
    """What the templates in scorecard/ need to draw a game."""
    result = result_of(game)
    return {
        "game": game,
        "result": result,
        "standings": standings(game),
        "columns": columns(game),
        "chart": chart_of(result),
        "comeback": comeback(result),
    }
