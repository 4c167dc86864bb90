"""Recognises the CSV of one game as any release exported it. Its players may have any name."""

import re
from dataclasses import replace
from itertools import dropwhile

from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.formats.spreadsheet.blocks import Block, Header
from scorekeeper.formats.spreadsheet.escaping import escaped, unescaped
from scorekeeper.formats.spreadsheet.grid import Grid
from scorekeeper.formats.spreadsheet.headings import read_heading
from scorekeeper.formats.spreadsheet.rules_cell import read_rules_cell
from scorekeeper.formats.spreadsheet.vocabulary import RARELY_NAMES, plain
from scorekeeper.formats.spreadsheet.writer import RULES
from scorekeeper.rummy.game.validity import check_round
from scorekeeper.rummy.limits import MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS
from scorekeeper.rummy.names import checked_names
from scorekeeper.rummy.round import Entry, Round
from scorekeeper.rummy.rules.compose import check_player_count
from scorekeeper.rummy.words import read_number

_SCORE = re.compile(r"-?[0-9]{1,10}|away")


def as_own_export(grid: Grid) -> Block | None:
    if not (1 < len(grid.rows) <= MAX_ROUNDS + 3 and MIN_PLAYERS < grid.width <= MAX_PLAYERS + 1):
        return None
    header, *rounds, totals = grid.rows
    if (header.cells[0], totals.cells[0]) != ("Round", "Total"):
        return None
    labels = [row.cells[0] for row in rounds if row.cells[0] != "Start"]
    numbers = [int(label) for label in labels if re.fullmatch("[0-9]{1,3}", label)]
    if len(numbers) < len(labels) or numbers != sorted(set(numbers)):
        return None
    for name, *cells, total in list(zip(*(row.cells for row in grid.rows), strict=True))[1:]:
        if not _is_name(name, grid) or not all(map(_SCORE.fullmatch, cells)):
            return None
        if total != str(sum(int(cell) for cell in cells if cell != "away")):
            return None
    headers = {header.number: Header(header.cells)}
    return Block(grid, header.cells, list(grid.rows), headers, is_export=True)


def sheet_with_rules(grid: Grid) -> Sheet | None:
    """An export that ends with its rules leaves nothing to guess or to ask."""
    untitled = dropwhile(lambda row: not any(row.cells[1:]), grid.rows)
    grid = replace(grid, rows=tuple(untitled))
    rest = replace(grid, rows=grid.rows[:-1], has_mark=True)
    if not (as_own_export(rest) and grid.rows[-1].cells[0] == RULES):
        return None
    (_, *names), *rows, _, (_, cell, *_) = (row.cells for row in grid.rows)
    rules, players = read_rules_cell(cell), checked_names(map(unescaped, names))
    check_player_count(rules, len(players))
    starts: dict[str, int] = {}
    rounds: list[Round] = []
    for label, *cells in rows:
        scores = {p: read_number(it) for p, it in zip(players, cells, strict=True) if it != "away"}
        if label == "Start":
            starts |= {player: score for player, score in scores.items() if score}
            continue
        entries = {player: Entry(total=score) for player, score in scores.items()}
        away = frozenset(players - scores.keys())
        rounds.append(Round(rules, players, len(rounds) + 1, entries, away=away))
        check_round(rounds[-1])
    return Sheet(rules, players, tuple(rounds), starts)


def _is_name(cell: str, grid: Grid) -> bool:
    """A file without our byte order mark may be anyone's, and gets less benefit of the doubt."""
    is_likely = grid.has_mark or read_heading(cell).is_name or plain(cell) in RARELY_NAMES
    return bool(cell) and is_likely and escaped(unescaped(cell)) == cell
