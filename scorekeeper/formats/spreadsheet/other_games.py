"""A family's file may have Scrabble between its games of Rummy, or on a worksheet of its own."""

from collections.abc import Iterator, Sequence

from scorekeeper.formats.spreadsheet.cells import Kind
from scorekeeper.formats.spreadsheet.choices import WORKSHEET, Choices, Role
from scorekeeper.formats.spreadsheet.columns import ColumnLayout
from scorekeeper.formats.spreadsheet.grid import Grid
from scorekeeper.formats.spreadsheet.headings import read_heading
from scorekeeper.formats.spreadsheet.rules_cell import is_rules
from scorekeeper.formats.spreadsheet.score_lines import ScoreLine
from scorekeeper.formats.spreadsheet.vocabulary import Word, is_other_game, is_rummy
from scorekeeper.rummy.words import quoted

_KEPT = {"omit": "Leave them out", "keep": "Import them too"}


def kept_worksheets(grids: Sequence[Grid], choices: Choices) -> Iterator[Grid]:
    filled = [grid for grid in grids if any(_has_numbers(row.cells) for row in grid.rows)]
    ours = [grid for grid in filled if not grid.is_hidden and not is_other_game(grid.name)]
    is_named = any(is_rummy(grid.name) for grid in ours)
    for grid in filled:
        name = read_heading(grid.name)
        is_unknown = name.is_name and name.number is None and not is_rummy(grid.name)
        doubt = ""
        if grid.is_hidden:
            doubt = f"Sheet {quoted(grid.name)} is hidden. Should it be left out?"
        elif is_other_game(grid.name) or (is_named and is_unknown):
            doubt = f"Sheet {quoted(grid.name)} may be of another game than Rummy."
        guess = "omit" if ours and not any(grid is it for it in ours) else "keep"
        if choices.settle(grid.key, guess, WORKSHEET, doubt) == "keep":
            yield grid


def _has_numbers(cells: Sequence[str]) -> bool:
    return any(map(str.isdecimal, "".join(cells)))


def without_other_games(
    lines: list[ScoreLine], layout: ColumnLayout, choices: Choices
) -> list[ScoreLine]:
    """As a title says, or a column that names the game."""
    names = {line.place.row: line.title for line in lines if is_other_game(line.title)}
    guess = "keep"
    for column in layout.having(Role.GAME, Role.IGNORE):
        if column.kind is Kind.TEXT and column.heading.words & {Word.GAME, Word.RULES}:
            others = {it for it in set(column.filled) if not is_rummy(it) and not is_rules(it)}
            guess = "omit" if others and any(map(is_rummy, set(column.filled))) else guess
            others = others if guess == "omit" else set(filter(is_other_game, others))
            rows = ((number, cells[column.index]) for number, cells in layout.block.body)
            names |= {number: name for number, name in rows if name in others}
    if not (odd := [line for line in lines if line.place.row in names]):
        return lines
    place = odd[0].place
    doubt = f"{place}: some rows are of other games than Rummy, such as {quoted(names[place.row])}."
    if choices.settle(f"other-games-{guess}", guess, _KEPT, doubt) == "keep":
        return lines
    choices.omit(cell for line in odd for cell in line.cells)
    return [line for line in lines if line.place.row not in names]
