"""Asks about games that can be read, but that were probably not meant."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median_low

from scorekeeper.formats.spreadsheet.cells import is_number
from scorekeeper.formats.spreadsheet.choices import Choices
from scorekeeper.formats.spreadsheet.imported_games import ImportedGame
from scorekeeper.formats.spreadsheet.patterns import share
from scorekeeper.formats.spreadsheet.row_roles import Divider
from scorekeeper.rummy.words import quoted, shown

_OPTIONS = {"keep": "Import it as it is", "omit": "Leave the game out"}
_FAR = 4  # times what is usual
_TWO_GAMES = 1.7  # times the target
_NO_NAME = re.compile(r"(?<!\S)-?\d\d|\?\?|\ufffd|^(?i:true|false|yes|no)$")


def plausible(games: Sequence[ImportedGame], target: int, choices: Choices) -> list[ImportedGame]:
    usual = max(target, median_low(map(_top, games)) if len(games) > 1 else 0)
    # Rows that name their rules are the product's own, and may hold anything.
    names = {name: game for game in reversed(games) if not game.rules for name in game.players}
    for name, game in names.items():
        if is_number(name) or _NO_NAME.search(name):
            doubt = f"{game.place}: is {quoted(name)} a player’s name? It can be retyped."
            choices.settle("odd-names", "keep", {"keep": "Yes"}, doubt)
    if len(games) > 2 and share(target <= _top(it) < _TWO_GAMES * target for it in games) >= 0.6:
        for game in (it for it in games if not (it.is_final and it.labels[0].is_row)):
            is_short = _top(game) < target and game is not games[-1] and game is not games[0]
            if is_short or _top(game) >= _TWO_GAMES * target:
                doubt = f"{game.place}: this game ends at {shown(_top(game))}, unlike the others."
                choices.settle("odd-ends", "keep", {"keep": _OPTIONS["keep"]}, doubt)
    kept = []
    for before, game in zip([None, *games], games, strict=False):
        if cause := _cause(game, before, usual, is_alone=len(games) == 1):
            options = _OPTIONS if len(games) > 1 else {"keep": _OPTIONS["keep"]}
            key, doubt = f"game-{game.place.id}", f"{game.place}: {cause}"
            if choices.settle(key, "keep", options, doubt) == "omit":
                choices.omit(game.cells)
                continue
        kept.append(game)
    return kept


def _top(game: ImportedGame) -> int:
    return max(map(abs, game.totals.values()))


def _cause(game: ImportedGame, before: ImportedGame | None, usual: int, *, is_alone: bool) -> str:
    first, last = game.labels[0], (before or game).labels[-1]
    is_unmarked = (first.day, first.game, first.title) == (last.day, last.game, last.title)
    is_unmarked = is_unmarked and first.divider <= (Divider.GAP if first.title else Divider.NOTHING)
    is_listed = not first.is_row and first.place.row > last.place.row
    if before and is_unmarked and is_listed and {*game.players} != {*before.players}:
        return "the players change here, and nothing else says that a new game begins."
    rounds = Counter(name for each in game.rounds if len(each) > 1 for name in each)
    if len(game.rounds) > 3 and max(rounds.values(), default=0) > 3 and min(rounds.values()) == 1:
        return f"{min(rounds, key=rounds.__getitem__)} has a score in only one round of this game."
    if not game.is_final or game.rules:
        return ""
    is_same_day = before and game.day and game.day == before.day
    is_same_game = before and game.labels[0].game == before.labels[0].game
    if before and is_same_day and is_same_game and game.totals == before.totals and _top(game) > 1:
        return "this game has the same day and scores as the one before. Was it typed twice?"
    if _top(game) <= _FAR * usual:
        return ""
    if not is_alone:
        return f"{shown(_top(game))} is far more than the other games’ scores."
    is_one_game = game.day or game.labels[0].game
    return "" if is_one_game else "these may be the points of many games, and not of one."
