"""Tells what kind of file was sent. It goes by the contents, since phones rename files freely."""

import re
from contextlib import suppress

from scorekeeper.formats.documents import TABLE, read_document
from scorekeeper.formats.game_file import GAME_FILE, GameFile
from scorekeeper.formats.lines import read_lines
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.formats.spreadsheet.grid import Grid
from scorekeeper.formats.spreadsheet.reader import read_csv
from scorekeeper.formats.table_file.reader import read_table
from scorekeeper.rummy.problems import UnreadableError, require
from scorekeeper.storage.contents import Contents

_SHEET_KEY = re.compile(r"players|rules|.+ (?:table|hand|melds|total)")


def read_upload(data: bytes) -> GameFile | Grid | Contents:
    require(data.strip(), "Choose a file that has something in it.")
    if document := read_document(data):
        return read_table(document) if document["format"] == TABLE else GAME_FILE.check(document)
    if not any(line.has_colon and _SHEET_KEY.fullmatch(line.key) for line in read_lines(data)):
        return read_csv(data)
    try:
        return GameFile(read_sheet(data))
    except UnreadableError:
        with suppress(UnreadableError):  # A spreadsheet's title may look like a scoresheet's line.
            if (grid := read_csv(data)).rows:
                return grid
        raise
