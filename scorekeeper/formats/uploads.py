"""Tells what kind of file was sent. It goes by the contents, since phones rename files freely."""

import re
from contextlib import suppress

from scorekeeper.formats.documents import TABLE, read_document
from scorekeeper.formats.game_file import GAME_FILE, GameFile
from scorekeeper.formats.lines import MAX_BYTES, read_lines
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.formats.spreadsheet.delimited import read_delimited
from scorekeeper.formats.spreadsheet.grid import Spreadsheet
from scorekeeper.formats.spreadsheet.own_export import sheet_with_rules
from scorekeeper.formats.spreadsheet.reader import read_spreadsheet
from scorekeeper.formats.spreadsheet.workbook import OpenWorkbook, is_workbook, read_workbook
from scorekeeper.formats.spreadsheet.workbook_cells import parts_of
from scorekeeper.formats.table_file.reader import read_table
from scorekeeper.rummy.problems import UnreadableError, require
from scorekeeper.rummy.rules import Rules
from scorekeeper.storage.contents import Contents

MAX_UPLOAD_BYTES = 20_000_000
_SHEET_KEY = re.compile(r"players|rules|.+ (?:table|hand|melds|total)")
_NO_SPREADSHEET = re.compile(rb"\xfd7zXZ|\W{0,20}\{|(?:.*\n){0,20}\W*players ?:", re.IGNORECASE)

Upload = GameFile | Spreadsheet | Contents


def read_upload(data: bytes, open_workbook: OpenWorkbook = parts_of) -> Upload:
    require(data and not data.isspace(), "Choose a file that has something in it.")
    if is_workbook(data):
        return Spreadsheet(read_workbook(data, open_workbook))
    if len(data) > MAX_BYTES and not _NO_SPREADSHEET.match(data[:2000]):
        return Spreadsheet((read_delimited(data),))  # No other text may be so long.
    if document := read_document(data):
        return read_table(document) if document["format"] == TABLE else GAME_FILE.check(document)
    keys = [it.key for it in read_lines(data) if it.has_colon and _SHEET_KEY.fullmatch(it.key)]
    if not keys:
        sheet = sheet_with_rules(grid := read_delimited(data))
        return GameFile(sheet) if sheet else Spreadsheet((grid,))
    try:
        return GameFile(read_sheet(data))
    except UnreadableError:
        with suppress(UnreadableError):  # A spreadsheet's title may look like a scoresheet's line.
            file = Spreadsheet((read_delimited(data),))
            games = read_spreadsheet(file, Rules(), {}).games
            if games and all(key in ("players", "rules", "grand total") for key in keys):
                return file
        raise
