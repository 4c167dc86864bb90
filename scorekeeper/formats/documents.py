"""The outside of a JSON file: its compression, and the format that it says it has."""

import re
from typing import Any

from pydantic_core import from_json

from scorekeeper.formats.lines import decode
from scorekeeper.formats.packed_json import unpacked
from scorekeeper.rummy.problems import require
from scorekeeper.storage.codec import DamagedError

GAME, TABLE = "scorekeeper-game", "scorekeeper-table"
VERSIONS = {GAME: 1, TABLE: 3}
_XZ = b"\xfd7zXZ\0"


def read_document(data: bytes) -> dict[str, Any] | None:
    """None for a file that is neither compressed nor JSON."""
    if data.startswith(_XZ):
        document = unpacked(data, long_lists=("games", "history"))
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


def _parsed(text: str) -> Any:
    try:
        return from_json(text)
    except ValueError:
        raise DamagedError("it is not complete JSON") from None
