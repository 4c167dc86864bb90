"""The race, in the shape in which pages show it."""

from collections.abc import Mapping
from itertools import chain
from typing import Any, NamedTuple

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.outcome import Outcome, outcome_of
from scorekeeper.rummy.round import Side
from scorekeeper.services.current import Current
from scorekeeper.services.record import series
from scorekeeper.services.store import Store
from scorekeeper.web.live.chart import chart_of
from scorekeeper.wording.names import Names
from scorekeeper.wording.short_names import longest_word, shortened, width

_MOST_LETTERS = 40
_CHART_LETTERS = 9


class Bar(NamedTuple):
    side: Side
    seat: int
    total: int
    to_go: int | None
    progress: int  # out of 100
    place: int | None  # shared by those who are level; None while all are
    short: str  # for a narrow column

    @property
    def leads(self) -> bool:
        return self.place == 1


def bars(outcome: Outcome, short: Mapping[str, str]) -> list[Bar]:
    """Best first."""
    target = None if outcome.rules.target == "none" else outcome.rules.target
    finish = target or max(1, *(each.total for each in outcome.standings))
    merits = [outcome.merit(each) for each in outcome.ranked]
    is_level = merits[0] == merits[-1] and not outcome.winners
    return [
        Bar(
            side=each.side,
            seat=outcome.standings.index(each),
            total=each.total,
            to_go=target and max(0, target - each.total),
            progress=min(100, max(0, 100 * each.total // finish)),
            place=None if is_level else merits.index(outcome.merit(each)) + 1,
            short=" & ".join(short[player] for player in each.side),
        )
        for each in outcome.ranked
    ]


def letters(count: int) -> int:
    """Rounded up to a width that race.css has a class for."""
    step = 2 if count <= 16 else 4
    return min(_MOST_LETTERS, max(4, -(-count // step) * step))


def widest_number(game: Game) -> int:
    """In characters, so that the pad can size its figures to fit."""
    totals = [*game.race.totals.values(), *chain.from_iterable(game.running.values())]
    scores = [n for each in game.posted if each.posted for n in each.posted.scores.values()]
    extremes = min(totals), max(totals), max(map(abs, scores), default=0)
    return max(3, *(len(str(n)) for n in extremes))


def widest_name(game: Game, names: Names) -> int:
    """In characters, on the two lines that a column's head allows it."""
    shown = [names[player] for player in game.seats]
    return letters(max(max(width(name) * 2 // 3, longest_word(name)) for name in shown))


def live_scorecard_values(store: Store, now: Current) -> dict[str, object]:
    """Of the game on the scorecard, which also has the series score."""
    values = scorecard_values(now.game, now.names)
    return values | {"series": series(store, now.row.id, now.table, values["outcome"])}


def scorecard_values(game: Game, names: Names) -> dict[str, Any]:
    """What the templates in scorecard/ need to draw a game."""
    outcome = outcome_of(game)
    whole = {player: names[player] for player in game.seats}
    short = dict(zip(whole, shortened([*whole.values()]), strict=True))
    return {
        "series": {},
        "game": game,
        "names": names,
        "outcome": outcome,
        "bars": bars(outcome, short),
        "columns": [player for side in game.sides for player in side],  # partners side by side
        "digits": widest_number(game),
        "letters": widest_name(game, names),
        "side_letters": letters(max(width(names.side(side)) for side in game.sides)),
        "chart": chart_of(game),
        "labels": {p: short[p] if width(it) > _CHART_LETTERS else it for p, it in whole.items()},
        "label_letters": letters(max(map(width, whole.values()))),
    }
