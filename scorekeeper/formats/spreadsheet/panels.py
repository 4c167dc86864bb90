"""Cuts a worksheet into the panels that stand side by side on it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from scorekeeper.formats.spreadsheet.blocks import find_blocks
from scorekeeper.formats.spreadsheet.cells import Kind, is_label, is_number, kind_of
from scorekeeper.formats.spreadsheet.choices import Choices, Role
from scorekeeper.formats.spreadsheet.column_roles import lay_out
from scorekeeper.formats.spreadsheet.columns import Column, ColumnLayout
from scorekeeper.formats.spreadsheet.grid import Grid, Place
from scorekeeper.formats.spreadsheet.patterns import accumulates
from scorekeeper.formats.spreadsheet.vocabulary import Word, plain

_SAMPLE_ROWS = 30
_WIDEST_JOINED = 60
_TOGETHER = {"one": "They played one game", "two": "They played two games"}


def find_panels(grid: Grid, choices: Choices) -> list[Grid]:
    spans: list[tuple[int, int]] = []
    for start, end in _between_empty_columns(grid):
        if spans and _belong_together(grid, spans[-1], (start, end), choices):
            start = spans.pop()[0]
        spans.append((start, end))
    return [panel for span in spans for panel in _between_repeated_names(grid.columns(*span))]


def _between_empty_columns(grid: Grid) -> Iterator[tuple[int, int]]:
    used = [any(row.cells[at] for row in grid.rows) for at in range(grid.width)]
    for is_used, columns in groupby(range(grid.width), used.__getitem__):
        if is_used:
            span = list(columns)
            yield span[0], span[-1] + 1


def _top_layout(grid: Grid) -> ColumnLayout | None:
    """Of its first block that has players."""
    top, unasked = replace(grid, rows=grid.rows[:_SAMPLE_ROWS]), Choices({})
    layouts = (lay_out(block, unasked) for block in find_blocks(top, unasked))
    return next((layout for layout in layouts if layout.has_players), None)


def _belong_together(
    grid: Grid, first: tuple[int, int], second: tuple[int, int], choices: Choices
) -> bool:
    if first[1] - first[0] > _WIDEST_JOINED:
        return False
    left, right = grid.columns(*first), grid.columns(*second)
    ours, theirs = _top_layout(left), _top_layout(right)
    if not (ours and theirs):
        whole = ours or theirs
        return not whole or _adds_columns(right if ours else left, whole)
    players, others = ours.having(Role.PLAYER), theirs.having(Role.PLAYER)
    if others and all(_is_running_total(column, players) for column in others):
        return True
    names = {plain(column.player) for column in players}
    are_strangers = names and others and not any(plain(it.player) in names for it in others)
    is_level = [row.number for row in ours.block.body] == [row.number for row in theirs.block.body]
    seats = {it.heading.number for each in (ours, theirs) for it in each.having(Role.NAME)}
    if is_level and len(seats - {None}) > 1:  # `Player 1` and `Player 2`
        return True
    if not are_strangers or not is_level or theirs.having(Role.ROUND, Role.DATE, Role.GAME):
        return False
    doubt = f"{theirs.block.place}: did these players play with those to their left?"
    key = f"beside-{grid.sheet}-{right.letter(0)}"
    return choices.settle(key, "one", _TOGETHER, doubt) == "one"


def _adds_columns(strip: Grid, layout: ColumnLayout) -> bool:
    """Whether a strip without players is more of the same rows, and no box of statistics."""
    kinds = [[kind_of(cell) for cell in row.cells] for row in strip.rows[:_SAMPLE_ROWS]]
    is_left = strip.left < layout.block.grid.left
    if is_left and sum(Kind.DATE in row for row in kinds) * 2 >= len(kinds):
        return True
    if sum((Kind.TEXT, Kind.NUMBER) in pairwise(row) for row in kinds) > 1:
        return False
    top = Place(strip, layout.block.place.row)
    headings = next((row.cells for row in strip.rows if row.number == top.row), ())
    return not any(map(is_number, headings)) and (is_left or any(map(is_label, headings)))


def _is_running_total(column: Column, others: list[Column]) -> bool:
    return any(accumulates(column.numbers, other.numbers) for other in others)


def _between_repeated_names(grid: Grid) -> list[Grid]:
    """`Ann | Bob | Ann | Bob` is two panels, though no empty column parts them."""
    layout = _top_layout(grid)
    if not layout or layout.block.is_export:
        return [grid]
    cuts, names = [0], set[str]()
    players = [it for it in layout.having(Role.PLAYER) if it.heading.word in (None, Word.NAME)]
    for before, column in pairwise(players[:-1]):
        names.add(plain(before.player))
        if plain(column.player) in names and len(names) > 1:
            labels = layout.having(Role.ROUND, Role.DATE, Role.GAME)
            own = (each.index for each in labels if before.index < each.index < column.index)
            cuts.append(min(own, default=column.index))
            names.clear()
    if not cuts[1:]:
        return [grid]
    first, *others = (grid.columns(*span) for span in pairwise([*cuts, grid.width]))
    return [first, *(replace(panel, shares_rows=True) for panel in others)]
