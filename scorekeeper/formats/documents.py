"""The outside of a JSON file: its compression, its lines, and the format that it says it has."""

import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any

from pydantic_core import from_json

from scorekeeper.formats.lines import decode
from scorekeeper.rummy.problems import require
from scorekeeper.storage.shaping import DamagedError

GAME, TABLE = "scorekeeper-game", "scorekeeper-table"
VERSIONS = {GAME: 1, TABLE: 2}
MAX_UNPACKED = 50_000_000
# A table file is one JSON document, in which each game and each change has a line to itself.
GAMES_BEGIN, HISTORY_BEGINS, END = b'"games":[\n', b'],"history":[\n', b"]}\n"
_XZ = b"\xfd7zXZ\0"


def read_document(data: bytes) -> dict[str, Any] | None:
    """None for a file that is neither compressed nor JSON."""
    if data.startswith(_XZ):
        document = _unpacked(data)
    elif re.match(r'\s*\{\s*["}]', text := decode(data)):
        document = _parsed(text)
    else:
        return None
    require(
        isinstance(document, dict) and document.get("format") in (GAME, TABLE),
        "This JSON is not a game or a table that Scorekeeper exported.",
    )
    if type(version := document.get("version")) is not int or version < 1:
        raise DamagedError("expected a whole number", "version")
    require(
        version <= VERSIONS[document["format"]],
        f"This file has format {version}, from a newer release. Upgrade Scorekeeper to open it.",
    )
    return dict(document)


def _unpacked(data: bytes) -> Any:
    """Laid out as we write it, its games and history are parsed only as they are taken."""
    if not _has_our_layout(data):
        return _parsed(b"".join(_lines(data)).removeprefix(BOM_UTF8))
    lines = _lines(data)
    head = _parsed(next(lines).removeprefix(BOM_UTF8) + END)
    return head | {"games": _items(lines, HISTORY_BEGINS), "history": _items(lines, END)}


def _has_our_layout(data: bytes) -> bool:
    lines = _lines(data)
    if not next(lines, b"").endswith(GAMES_BEGIN):
        return False
    others = (
        line for line in lines if not (line.startswith((b"{", b",{")) and line[-2:] == b"}\n")
    )
    return list(islice(others, 3)) == [HISTORY_BEGINS, END]


def _items(lines: Iterator[bytes], end: bytes) -> Iterator[Any]:
    yield from (_parsed(line.removeprefix(b",")) for line in takewhile(end.__ne__, lines))
    if end == END and next(lines, None):
        raise DamagedError("something follows its end")


def _lines(data: bytes) -> Iterator[bytes]:
    import lzma  # Some Pythons are built without it, and must still keep score.

    left = MAX_UNPACKED
    try:
        with lzma.open(io.BytesIO(data)) as file:
            while line := file.readline(left + 1):
                # A bracket costs far more memory than its byte; real tables have few enough.
                left -= max(len(line), 15 * sum(map(line.count, b"[{")))
                require(
                    left >= 0,
                    f"The table is too large. The limit is {MAX_UNPACKED:,} bytes unpacked.",
                )
                yield line
    except EOFError:
        raise DamagedError("its end is missing") from None
    except lzma.LZMAError:
        raise DamagedError("it cannot be unpacked") from None


def _parsed(text: bytes | str) -> Any:
    try:
        return from_json(text)
    except ValueError:
        raise DamagedError("it is not complete JSON") from None
