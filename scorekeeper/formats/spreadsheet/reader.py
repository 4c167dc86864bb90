"""Reads a spreadsheet's games: rightly, or with a doubt."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from scorekeeper.formats.lines import Collector
from scorekeeper.formats.spreadsheet.blocks import Block, find_blocks
from scorekeeper.formats.spreadsheet.cells import is_label
from scorekeeper.formats.spreadsheet.check import Check
from scorekeeper.formats.spreadsheet.choices import Choices, Role
from scorekeeper.formats.spreadsheet.column_roles import lay_out
from scorekeeper.formats.spreadsheet.columns import ColumnLayout
from scorekeeper.formats.spreadsheet.dates import without_dates
from scorekeeper.formats.spreadsheet.earlier_wins import earlier_wins, games_led, unscored_wins
from scorekeeper.formats.spreadsheet.game_dates import fill_blank_days, give_days
from scorekeeper.formats.spreadsheet.game_ends import GameLines, cut, goes_on
from scorekeeper.formats.spreadsheet.grid import Grid, Place, Spreadsheet
from scorekeeper.formats.spreadsheet.headings import read_heading
from scorekeeper.formats.spreadsheet.imported_games import ImportedGame, imported_games
from scorekeeper.formats.spreadsheet.other_games import kept_worksheets, without_other_games
from scorekeeper.formats.spreadsheet.own_export import as_own_export
from scorekeeper.formats.spreadsheet.paired_cells import with_scores_only
from scorekeeper.formats.spreadsheet.panels import find_panels
from scorekeeper.formats.spreadsheet.plausibility import plausible
from scorekeeper.formats.spreadsheet.running_totals import find_running
from scorekeeper.formats.spreadsheet.score_lines import LineReader, ScoreLine, Spellings
from scorekeeper.formats.spreadsheet.summaries import without_summaries
from scorekeeper.formats.spreadsheet.total_rows import mark_sums
from scorekeeper.rummy.problems import Misprint, UnreadableError, unreadable
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.words import folded, quoted

MAX_GAMES = 5000
MAX_SCORES = 200_000
_NO_TARGET = 300  # Where no target ends a game, a round seldom brings this much.
_NO_PLAYERS = (
    "No row names the players. A spreadsheet needs their names above or beside their scores. "
    "A scoresheet needs a line like “players: Ann, Bob”."
)


@dataclass
class SpreadsheetReading:
    """If there are problems there are no games, but the layouts show what was made of the file."""

    choices: Choices
    layouts: list[ColumnLayout] = field(default_factory=list)
    games: list[ImportedGame] = field(default_factory=list)
    wins: Mapping[str, int] = field(default_factory=dict)  # of games that the file does not give
    check: Check | None = None
    problems: tuple[Misprint, ...] = ()


def read_spreadsheet(
    file: Spreadsheet, rules: Rules, answers: Mapping[str, str], people: Iterable[str] = ()
) -> SpreadsheetReading:
    """The rules' target helps to tell rounds from final scores. `people` are the table's."""
    reading, known = SpreadsheetReading(choices := Choices(answers)), set(map(folded, people))
    try:
        for grid in kept_worksheets(file.grids, choices):
            for block in _blocks(grid, choices):
                _check_count(len(reading.layouts), MAX_GAMES, "games", block.place)
                reading.layouts.append(lay_out(block, choices, known))
        _find_games(reading, rules)
    except UnreadableError as error:
        reading.problems = error.problems
    return reading


def _blocks(grid: Grid, choices: Choices) -> Iterator[Block]:
    if export := as_own_export(grid):
        yield export
    else:
        for panel in find_panels(with_scores_only(grid), choices):
            yield from find_blocks(panel, choices)


def _find_games(reading: SpreadsheetReading, rules: Rules) -> None:
    target = _NO_TARGET if rules.target == "none" else rules.target
    layouts, choices = reading.layouts, reading.choices
    blocks, counts = _runs(layouts, target, choices)
    meanings = find_running(blocks, target, choices)
    found = [
        imported_games(runs, running, layout, choices)
        for (layout, runs), running in zip(blocks, meanings, strict=True)
    ]
    give_days([each for block in found for each in block], choices)
    games = without_summaries(found, target, choices)
    fill_blank_days(games, choices)  # With a day, a summary would pass for a game.
    if not any(layout.block.is_export for layout in layouts):
        games = _in_reading_order(plausible(games, target, choices))
    wins = earlier_wins(
        counts, layouts, games_led(games, is_lowest=rules.best == "lowest"), choices
    )
    if not games and not wins:
        raise _refusal(layouts, has_players=bool(blocks))
    reading.games, reading.wins, reading.check = games, wins, Check(games, choices)
    for layout in layouts:
        reading.check.go_through(layout)


def _refusal(layouts: list[ColumnLayout], *, has_players: bool) -> UnreadableError:
    """Why there are no games."""
    if not layouts:
        return unreadable("bad_players", _NO_PLAYERS)
    block = max((layout.block for layout in layouts), key=lambda it: len(it.rows))
    crowded = [
        (Place(block.grid, number, at), cell)
        for number, cells in block.rows[:10]
        for at, cell in enumerate(cells)
        if is_label(cell) and re.search(r"\d\d", without_dates(cell)) and read_heading(cell).is_name
    ]
    for place, cell in crowded[:1] if crowded[1:] else ():
        return place.refusal(f"{quoted(cell)} is more than a score. Give each a cell of its own.")
    cause = "No game here has scores for two players." if has_players else _NO_PLAYERS
    return block.place.refusal(cause, "bad_players")


def _runs(
    layouts: list[ColumnLayout], target: int, choices: Choices
) -> tuple[list[tuple[ColumnLayout, list[GameLines]]], list[ScoreLine]]:
    """Each block's games, and all the lines that count games won."""
    spellings, problems = Spellings(), Collector()
    blocks: list[tuple[ColumnLayout, list[GameLines]]] = []
    dated: dict[tuple[int, int], ScoreLine] = {}
    games, scores, counts = 0, 0, list[ScoreLine]()
    for layout in (layout for layout in layouts if layout.has_players):
        _check_names_differ(layout)
        lines = LineReader(layout, spellings, problems).read(choices)
        scores += sum(len(line.scores) for line in lines)
        _check_count(scores - 1, MAX_SCORES, "scores", layout.block.place)
        _share_dates(lines, layout, dated)
        counts += unscored_wins(lines, layout)
        lines = without_other_games(lines, layout, choices)
        runs, won = cut(mark_sums(lines, choices), layout, target, choices)
        counts += won
        earlier = blocks[-1][1] if blocks else []
        if earlier and runs and goes_on(earlier[-1], runs[0], target):
            rest = runs.pop(0)
            earlier[-1] = GameLines([*earlier[-1].lines, *rest.lines], rest.total)
        games += len(runs)
        _check_count(games - 1, MAX_GAMES, "games", layout.block.place)
        blocks.append((layout, runs))
    problems.check()
    return blocks, counts


def _share_dates(
    lines: list[ScoreLine], layout: ColumnLayout, dated: dict[tuple[int, int], ScoreLine]
) -> None:
    """One column of dates serves all the games that stand in a row. `dated` remembers it."""
    grid, has_dates = layout.block.grid, bool(layout.having(Role.DATE))
    for line in lines:
        if has_dates:
            dated[grid.sheet, line.place.row] = line
        elif grid.shares_rows and (left := dated.get((grid.sheet, line.place.row))):
            line.date, line.year = left.date, left.year


def _check_count(before: int, limit: int, things: str, place: Place) -> None:
    if before >= limit:
        raise place.refusal(f"A file holds at most {limit:,} {things}. Split it.", "too_large")


def _check_names_differ(layout: ColumnLayout) -> None:
    seen = set()
    for column in layout.having(Role.PLAYER):
        if (heading := folded(column.heading.text)) in seen and heading and "??" not in heading:
            place = layout.block.place._replace(column=column.index)
            cause = f"Two players are called {column.player}. Add an initial to tell them apart."
            raise place.refusal(cause, "bad_players")
        seen.add(heading)


def _in_reading_order(games: list[ImportedGame]) -> list[ImportedGame]:
    """Score pads side by side are read across the worksheet, and lists of games downwards."""
    ordered: list[ImportedGame] = []
    for _, group in groupby(games, lambda each: each.place.grid.sheet):
        sheet = list(group)
        are_across = any(each.place.grid.shares_rows and each.day for each in sheet)
        if are_across or not any(each.is_final for each in sheet):
            sheet.sort(key=lambda each: each.place.row)
        ordered += sheet
    return ordered
