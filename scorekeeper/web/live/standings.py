"""The race, in the shape in which pages show it."""

from typing import NamedTuple

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.outcome import Outcome, outcome_of
from scorekeeper.rummy.round import Side
from scorekeeper.web.live.chart import chart_of
from scorekeeper.wording.names import Names


class Bar(NamedTuple):
    side: Side
    seat: int
    total: int
    to_go: int | None
    progress: int  # out of 100


def bars(outcome: Outcome) -> list[Bar]:
    """Best first."""
    target = None if outcome.rules.target == "none" else outcome.rules.target
    finish = target or max(1, *(each.total for each in outcome.standings))
    return [
        Bar(
            side=each.side,
            seat=outcome.standings.index(each),
            total=each.total,
            to_go=target and max(0, target - each.total),
            progress=min(100, max(0, 100 * each.total // finish)),
        )
        for each in outcome.ranked
    ]


def picture_of(game: Game, names: Names) -> dict[str, object]:
    """What the templates in scorecard/ need to draw a game."""
    outcome = outcome_of(game)
    return {
        "game": game,
        "names": names,
        "outcome": outcome,
        "bars": bars(outcome),
        "columns": [player for side in game.sides for player in side],  # partners side by side
        "chart": chart_of(game),
    }
