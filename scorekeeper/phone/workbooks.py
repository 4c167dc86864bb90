"""Opens a workbook in a worker of its own, since a few kilobytes can ask for gigabytes."""

import json
from functools import lru_cache

from scorekeeper.formats.spreadsheet.workbook_cells import Part, parts_of
from scorekeeper.phone import errands


def open_in_worker(data: bytes, cells: int, characters: int) -> list[Part]:
    try:
        parts: list[Part] = json.loads(_opened(b"%d %d %b" % (cells, characters, data)))
    except MemoryError:
        return []
    return parts


@lru_cache(1)  # The import page reads its file again after each choice.
def _opened(errand: bytes) -> bytes:
    if (result := errands.run("workbook", errand)) is None:
        raise MemoryError
    return result


def open_here(errand: memoryview) -> bytes:
    """What static/app/workbook-worker.js calls."""
    cells, characters, data = bytes(errand).split(b" ", 2)
    return json.dumps([*parts_of(data, int(cells), int(characters))]).encode()
