"""Tells what kind of file was sent, shows what it holds, and stores it."""

import re
from contextlib import suppress
from datetime import datetime

from scorekeeper.formats.lines import read_lines
from scorekeeper.formats.result import Report, score_rounds
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.formats.spreadsheet.grid import Grid, Meaning
from scorekeeper.formats.spreadsheet.reader import read_csv
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.race import judge
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import title
from scorekeeper.rummy.words import listed
from scorekeeper.services.errors import RefusedError
from scorekeeper.services.games import add_game
from scorekeeper.services.store import Author, Store
from scorekeeper.services.table import Table
from scorekeeper.services.tables import commit_new_table
from scorekeeper.services.transfer import packing
from scorekeeper.services.transfer.game_files import Game, read_game
from scorekeeper.services.transfer.table_reader import WholeTable, read_table
from scorekeeper.storage.rows import GameRow, TableRow

_SHEET_KEY = re.compile(r"players|rules|.+ (?:table|hand|melds|total)")


def read_file(data: bytes) -> Game | Grid | WholeTable:
    """Goes by the contents, since phones rename files freely."""
    if not data.strip():
        raise RefusedError("Choose a file that has something in it.")
    if document := packing.unpack(data):
        return read_table(document) if document["format"] == packing.TABLE else read_game(document)
    if not any(line.has_colon and _SHEET_KEY.fullmatch(line.key) for line in read_lines(data)):
        return read_csv(data)
    try:
        return Game(read_sheet(data))
    except UnreadableError:
        with suppress(UnreadableError):  # A spreadsheet's title may look like a scoresheet's line.
            if (grid := read_csv(data)).rows:
                return grid
        raise


def game_from(grid: Grid, rules: Rules, answer: str) -> Game:
    answers: dict[str, Meaning] = {"scores": "scores", "running": "running"}
    meaning = grid.certain or answers.get(answer)
    if not meaning:
        raise RefusedError("Say whether the numbers are round scores or running totals.")
    return Game(grid.sheet(rules, meaning))


def scored(game: Game) -> Report:
    sheet = game.sheet
    verdicts = score_rounds(sheet.rounds)
    return Report(verdicts, judge(sheet.rules, sheet.players, verdicts, stopped=game.stopped))


def as_next_game(author: Author, game: Game) -> None:
    report = scored(game)
    author.change(lambda table: _add(table, game, report))


def as_new_table(store: Store, game: Game) -> TableRow:
    report = scored(game)
    with store.session() as session:
        table = Table.create(session)
        summary = _add(table, game, report)
        commit_new_table(table, summary)
        return table.row


def _add(table: Table, game: Game, report: Report) -> str:
    sheet = game.sheet
    row = add_game(table, sheet, report.verdicts)
    _backdate(table, row, game.started_at)
    ids = dict(zip(sheet.players, row.seats, strict=True))
    row.note, row.stopped = game.note, game.stopped
    row.away = [ids[player] for player in sheet.players if player in game.away]
    row.first_dealer = game.first_dealer and ids[game.first_dealer]
    return f"Imported a game of {title(sheet.rules)} for {listed(sheet.players)}"


def _backdate(table: Table, row: GameRow, started_at: datetime) -> None:
    """History cannot hold a date, so the row is added afresh with that date as its start."""
    row.started_at, row.deleted = started_at, True
    table.add(row)
    row.deleted = False


def store_table(store: Store, whole: WholeTable) -> TableRow:
    rounds = [row for game in whole.games for row in game.round_rows]
    games = [game.row for game in whole.games]
    with store.session() as session:
        # Parents first, as the foreign keys require.
        for rows in ([whole.row], whole.people.values(), games, rounds, whole.history):
            session.add_all(rows)
            session.flush()
        session.commit()
    return whole.row
