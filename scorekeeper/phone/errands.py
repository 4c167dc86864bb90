"""Work that the browser does for Python, which cannot wait for anything.

A request that needs some is abandoned. static/app/errands.js does the work, and the request is
then made again, with the result. So ask before changing anything.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

_results: dict[tuple[str, bytes], bytes | None] = {}


class Needed(BaseException):
    """No `Exception`, so that nothing on the way takes it for a failure."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data = name, data


def run(name: str, data: bytes) -> bytes | None:
    """None if it failed."""
    if (name, data) not in _results:
        raise Needed(name, data)
    return _results[name, data]


@contextmanager
def done(errands: Iterable[Mapping[str, Any]]) -> Iterator[None]:
    for each in errands:
        _results[each["name"], bytes(each["data"])] = bytes(it) if (it := each["result"]) else None
    try:
        yield
    finally:
        _results.clear()
