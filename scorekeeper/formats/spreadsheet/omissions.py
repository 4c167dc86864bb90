"""Asks about rows that look like games, before they are left out."""

import re
from itertools import filterfalse

from scorekeeper.formats.spreadsheet.cells import Kind, is_number
from scorekeeper.formats.spreadsheet.choices import Choices, Role
from scorekeeper.formats.spreadsheet.columns import Layout
from scorekeeper.formats.spreadsheet.grid import Place
from scorekeeper.formats.spreadsheet.lines import Line
from scorekeeper.formats.spreadsheet.rules_cell import is_rules
from scorekeeper.formats.spreadsheet.vocabulary import Word, plain
from scorekeeper.rummy.words import quoted

_RUMMY = re.compile(r"rumm?[iy]|romme|\bram(?:i|ino)\b|\b(?:remi|gin)\b|^500$")
_KEPT = {"omit": "Leave them out", "keep": "Import them too"}


def without_other_games(lines: list[Line], layout: Layout, choices: Choices) -> list[Line]:
    """A family's log may have Scrabble between its games of Rummy."""
    for column in layout.having(Role.GAME, Role.IGNORE):
        if column.kind is not Kind.TEXT or not column.heading.words & {Word.GAME, Word.RULES}:
            continue
        rummies = {cell for cell in set(column.filled) if _RUMMY.search(plain(cell))}
        others = set(filterfalse(is_rules, set(column.filled) - rummies)) if rummies else set()
        if not others:
            continue
        rows = {row.number: row.cells[column.index] for row in layout.block.body}
        rows = {number: cell for number, cell in rows.items() if cell in others}
        row, name = next(iter(rows.items()))
        place = Place(layout.block.grid, row, column.index)
        doubt = f"{place}: some rows are of other games than Rummy, such as {quoted(name)}."
        if choices.settle("other-games", "omit", _KEPT, doubt) == "omit":
            return [line for line in lines if line.place.row not in rows]
    return lines


def ask_about_unscored(lines: list[Line], layout: Layout, choices: Choices) -> None:
    """A win whose scores were lost would go missing from the series."""
    scores = layout.having(Role.PLAYER, Role.SCORES)
    labels = layout.having(Role.DATE, Role.GAME)
    winners = layout.having(Role.WINNER)[:1]
    players = {player for line in lines for player in line.scores} if winners else set()
    for number, cells in layout.block.rows:
        is_won = any(cells[it.index] in players for it in winners)
        is_game = is_won and any(cells[it.index] for it in labels)
        if is_game and not any(is_number(cells[it.index]) for it in scores):
            doubt = (
                f"{Place(layout.block.grid, number)}: this game has a winner but no scores. "
                "The opening tally can count it."
            )
            choices.settle("unscored", "omit", {"omit": "Leave the game out"}, doubt)


def ask_about_unread(layouts: list[Layout], choices: Choices) -> None:
    """Rows of numbers that nothing explains may be games."""
    for layout in (layout for layout in layouts if not layout.has_players):
        rows = [row for row in layout.block.body if sum(map(is_number, row.cells)) > 1]
        is_explained = any(column.heading.says(Word.STATISTIC) for column in layout.roles)
        if len(rows) > 1 and not is_explained:
            doubt = f"{layout.block.place}: these numbers have no players’ names."
            choices.settle("nameless", "omit", {"omit": "Leave them out"}, doubt)
