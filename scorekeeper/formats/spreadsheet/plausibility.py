"""Asks about games that can be read, but that were probably not meant."""

import re
from collections.abc import Sequence
from statistics import median_low

from scorekeeper.formats.spreadsheet.cells import is_number
from scorekeeper.formats.spreadsheet.choices import Choices
from scorekeeper.formats.spreadsheet.imported_games import ImportedGame
from scorekeeper.formats.spreadsheet.row_roles import Divider
from scorekeeper.rummy.words import quoted, shown

_OPTIONS = {"keep": "Import it as it is", "omit": "Leave the game out"}
_FAR = 4  # times what is usual
_NO_NAME = re.compile(r"(?<!\S)-?\d\d|\?\?|\ufffd")


def plausible(games: Sequence[ImportedGame], target: int, choices: Choices) -> list[ImportedGame]:
    usual = max(target, median_low(map(_top, games)) if len(games) > 1 else 0)
    # Rows that name their rules are the product's own, and may hold anything.
    names = {name: game for game in reversed(games) if not game.rules for name in game.players}
    for name, game in names.items():
        if is_number(name) or _NO_NAME.search(name):
            doubt = f"{game.place}: is {quoted(name)} a player’s name? It can be retyped."
            choices.settle("odd-names", "keep", {"keep": "Yes"}, doubt)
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
    first = game.labels[0]
    if (
        before
        and first.divider is Divider.GAP
        and first.title
        and not {*game.players} & {*before.players}
    ):
        return "an empty row parts these players from those above, as a game of their own."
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
