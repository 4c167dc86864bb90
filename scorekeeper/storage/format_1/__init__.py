"""The one boundary at which format 1, from a database or a table file, becomes today's values."""

from typing import Any

from scorekeeper.storage.contents import Contents


def converted(document: dict[str, Any]) -> Contents:
    raise NotImplementedError
