"""Leaves out the blocks that only sum up, or list again, the games of others."""

from collections import Counter, defaultdict

from scorekeeper.formats.spreadsheet.choices import Choices
from scorekeeper.formats.spreadsheet.earlier_wins import games_led
from scorekeeper.formats.spreadsheet.headings import read_heading
from scorekeeper.formats.spreadsheet.imported_games import ImportedGame, added
from scorekeeper.formats.spreadsheet.patterns import share
from scorekeeper.formats.spreadsheet.vocabulary import Word

_OPTIONS = {"game": "Import it", "summary": "Leave it out"}


def without_summaries(
    blocks: list[list[ImportedGame]], target: int, choices: Choices
) -> list[ImportedGame]:
    blocks = [block for block in _without_repeats(blocks, choices) if block]
    everything = [game for block in blocks for game in block]
    points, wins = Counter(added(game.totals for game in everything)), games_led(everything)
    are_games = share(_looks_played(game, target) for game in everything) >= 0.5
    kept = []
    for block in blocks:
        own, rest = added(game.totals for game in block), wins - games_led(block)
        others, cells = len(everything) - len(block), (it for game in block for it in game.cells)
        is_points = all(total * 2 == points[player] for player, total in own.items())
        is_wins = all(total == rest[player] for player, total in own.items())
        if others > 1 and (is_points or is_wins) and not any(game.day for game in block):
            choices.explained.update(cells)
        elif others and _is_summary(block, are_games, target, choices):
            choices.omit(cells)
        else:
            kept += block
    return kept


def _without_repeats(
    blocks: list[list[ImportedGame]], choices: Choices
) -> list[list[ImportedGame]]:
    """A list of results may repeat the games whose rounds are elsewhere, and add their dates."""
    detailed = defaultdict[object, list[tuple[int, ImportedGame]]](list)
    for at, block in enumerate(blocks):
        for game in (game for game in block if not game.is_final):
            detailed[frozenset(game.totals.items())].append((at, game))

    def is_repeat(game: ImportedGame, at: int) -> bool:
        twins = detailed.get(frozenset(game.totals.items())) if len(game.rounds) < 2 else None
        for home, twin in twins[:1] if twins else ():
            is_same_day = not game.day or twin.day in (None, game.day)
            if home != at and is_same_day and len(twin.rounds) > len(game.rounds):
                twin.day = twin.day or game.day
                choices.explained.update(game.cells)
                return True
        return False

    return [[it for it in block if not is_repeat(it, at)] for at, block in enumerate(blocks)]


def _looks_played(game: ImportedGame, target: int) -> bool:
    return bool(game.day) or target <= max(game.totals.values()) < 2 * target


def _is_summary(
    block: list[ImportedGame], among_games: bool, target: int, choices: Choices
) -> bool:
    """Asks about a block that is unlike the games around it."""
    first = block[0]
    if any(_looks_played(game, target) for game in block) or len(first.labels[0].round) > 0:
        return False
    is_called_so = read_heading(first.place.grid.name).says(Word.STATISTIC, Word.TOTAL)
    is_one_line = len(block) == len(first.labels) == 1 and not first.labels[0].game
    if not (is_called_so or is_one_line or among_games):
        return False
    grid, row, _ = first.place
    key, guess = f"part-{grid.row_key(row)}", "summary" if is_called_so or is_one_line else "game"
    doubt = f"{first.place}: this is unlike the other games, and may be a summary of them."
    return choices.settle(key, guess, _OPTIONS, doubt) == "summary"
