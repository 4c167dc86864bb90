"""Writes a game's posted scores for a spreadsheet."""

import csv
import io

from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.formats.spreadsheet.cells import name_cell
from scorekeeper.rummy.round import Round


def write_csv(sheet: Sheet) -> bytes:
    """The scores are the rounds' awarded ones, so a round that is still open has no row."""
    posted = [round_ for round_ in sheet.rounds if round_.awarded]
    steps = [sheet.starts, *(round_.awarded for round_ in posted)]
    totals = [sum(step.get(player, 0) for step in steps) for player in sheet.players]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["Round", *map(name_cell, sheet.players)])
    if sheet.starts:
        writer.writerow(["Start", *(sheet.starts.get(player, 0) for player in sheet.players)])
    for round_ in posted:
        writer.writerow([round_.number, *(_cell(round_, player) for player in sheet.players)])
    writer.writerow(["Total", *totals])
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel assumes Windows-1252.


def _cell(round_: Round, player: str) -> int | str:
    score = round_.awarded.get(player, 0)
    return "away" if player in round_.away and not score else score
