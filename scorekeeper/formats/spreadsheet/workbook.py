"""The worksheets of an .xlsx, .xls or .ods file as grids."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from scorekeeper.formats.lines import WORKBOOK
from scorekeeper.formats.spreadsheet.grid import MAX_CELLS, MAX_SPREADSHEET_BYTES, Grid, grid_of
from scorekeeper.formats.spreadsheet.workbook_cells import Part
from scorekeeper.rummy.problems import UnreadableError, unreadable
from scorekeeper.rummy.words import quoted

MAX_UNPACKED = 50_000_000
_CAUSES = {
    "locked": ("bad_line", "has a password. Save a copy without one."),
    "damaged": ("bad_line", "cannot be read. It is damaged, or not a spreadsheet. Save it as CSV."),
    "large": (
        "too_large",
        f"is too large. A workbook has at most {MAX_CELLS:,} cells, counting the empty ones "
        "between the others. Delete any that lie far from the scores.",
    ),
}

# Takes the most cells and characters too. Parts that stop short mean that memory ran out.
OpenWorkbook = Callable[[bytes, int, int], Iterable[Part]]


def is_workbook(data: bytes) -> bool:
    return bool(re.match(WORKBOOK, data, re.DOTALL))


def read_workbook(data: bytes, open_workbook: OpenWorkbook) -> tuple[Grid, ...]:
    _check_size(data)
    grids: list[Grid] = []
    name, is_hidden = "", False
    for part in open_workbook(data, MAX_CELLS, MAX_SPREADSHEET_BYTES):
        match part:
            case ["sheet", name, is_hidden]:
                pass
            case ["rows", rows]:
                grids.append(replace(grid_of(rows, name, len(grids)), is_hidden=is_hidden))
            case ["end", "whole"]:
                return tuple(grids)
            case ["end", cause]:
                raise _refusal(name, cause)
    raise _refusal(name, "large")


def _refusal(sheet: str, cause: str) -> UnreadableError:
    cause, _, cell = cause.partition(" ")
    code, words = _CAUSES[cause]
    words += f" Cell {cell} is past the limit." if cell else ""
    return unreadable(code, f"{f'Sheet {quoted(sheet)}' if sheet else 'The workbook'} {words}")


def _check_size(data: bytes) -> None:
    if len(data) > MAX_SPREADSHEET_BYTES:
        message = f"The file is too large. The limit is {MAX_SPREADSHEET_BYTES:,} bytes."
        raise unreadable("too_large", message)
    # Whatever is no sound archive is left to calamine, and one that lies to the limits.
    with suppress(zipfile.BadZipFile, NotImplementedError, UnicodeError):
        unpacked = sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked > MAX_UNPACKED:
            message = f"The workbook is too large. The limit is {MAX_UNPACKED:,} bytes, unpacked."
            raise unreadable("too_large", message)
