"""The outside of a JSON file: its compression, and the format that it says it has."""

import json
import re
from typing import Any

from scorekeeper.formats.lines import decode
from scorekeeper.services.errors import RefusedError
from scorekeeper.services.transfer.shapes import DamagedError, number, require, within
from scorekeeper.storage.rows import Json

GAME, TABLE = "scorekeeper-game", "scorekeeper-table"
VERSION = 1
MAX_UNPACKED = 50_000_000
_MAX_MEMORY = 70_000_000  # enough for `xz -9`
_XZ = b"\xfd7zXZ\0"


def pack(document: Json) -> bytes:
    import lzma  # Some Pythons are built without it, and must still keep score.

    return lzma.compress(json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode())


def unpack(data: bytes) -> Json | None:
    """None for a file that is neither compressed nor JSON."""
    source = _decompressed(data) if data.startswith(_XZ) else decode(data)
    if isinstance(source, str) and not re.match(r'\s*\{\s*["}]', source):
        return None
    try:
        document: Any = json.loads(source)
    except (ValueError, RecursionError):
        raise DamagedError("it is not complete JSON") from None
    if not isinstance(document, dict) or document.get("format") not in (GAME, TABLE):
        raise RefusedError("This JSON is not a game or a table that Scorekeeper exported.")
    with within("version"):
        version = number(1, 1_000_000)(document.get("version"))
    if version > VERSION:
        raise RefusedError(
            f"This file has format {version}, from a newer release. Upgrade Scorekeeper to open it."
        )
    return document


def _decompressed(data: bytes) -> bytes:
    import lzma

    unpacker = lzma.LZMADecompressor(lzma.FORMAT_XZ, memlimit=_MAX_MEMORY)
    try:
        unpacked = unpacker.decompress(data, MAX_UNPACKED + 1)
    except lzma.LZMAError:
        raise DamagedError("it cannot be unpacked") from None
    # Each bracket costs far more memory than its byte; a real table has one in 40 bytes or so.
    if len(unpacked) > MAX_UNPACKED or sum(map(unpacked.count, b"[{")) > MAX_UNPACKED // 15:
        raise RefusedError(f"The table is too large. The limit is {MAX_UNPACKED:,} bytes unpacked.")
    require(unpacker.eof, "its end is missing")
    return unpacked
