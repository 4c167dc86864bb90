"""Reads an xz-packed JSON object in pieces, since a few kB of it may hold millions of values.

ijson would not bound the memory: it holds a string whole, and 30 kB of nested lists cost it 550 MB.
"""

import codecs
import io
import json
import re
from collections.abc import Collection, Iterator
from typing import Any

from scorekeeper.rummy.problems import require
from scorekeeper.storage.codec import DamagedError

MAX_UNPACKED = 1_000_000_000
# Of one game or one change. The largest real one, 500 rounds of eight players, has a quarter less.
MAX_PIECE, MAX_MARKS = 3_600_000, 450_000
_MOST_PIECES = 1_100_000
_MOST_XZ_MEMORY = 10_000_000  # enough for xz’s default
_CHUNK = 100_000
_SPACE = re.compile(r"[ \t\r\n]*")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]+")
_decode = json.JSONDecoder().raw_decode


def unpacked(data: bytes, long_lists: Collection[str]) -> dict[str, Any]:
    """The items of the long lists are not kept, and are parsed again as they are taken."""
    text, document, size, marks = _Text(data), dict[str, Any](), 0, 0
    for _ in text.members("{", "}"):
        if not isinstance(key := text.value(), str):
            raise _incomplete()
        text.expect(":")
        if key in long_lists and text.peek() == "[":
            document[key] = _items(data, text.place)
            for _ in text.members("[", "]"):
                text.value()
        else:
            document[key] = text.value()
            size, marks = size + len(key) + len(text.last), marks + _marks(text.last) + 1
            _check_piece(size, marks)
    if text.peek():
        raise DamagedError("something follows its end")
    return document


def _items(data: bytes, place: int) -> Iterator[Any]:
    text = _Text(data)
    text.skip_to(place)
    yield from (text.value() for _ in text.members("[", "]"))


def _marks(text: str) -> int:
    """A value costs far more memory than its characters, and each comes with one of these."""
    return sum(map(text.count, ",:[{"))


def _check_piece(size: int, marks: int) -> None:
    require(
        size <= MAX_PIECE and marks <= MAX_MARKS,
        "The file is damaged, or one game or change in it is too large.",
    )


def _incomplete() -> DamagedError:
    return DamagedError("it is not complete JSON")


class _Text:
    """A window that moves through the unpacked text."""

    def __init__(self, data: bytes) -> None:
        self._chunks = _chunks(data)
        self._window, self._at, self._passed = "", 0, 0
        self._pieces = 0
        self.last = ""  # the text of the last value

    @property
    def place(self) -> int:
        return self._passed + self._at

    def skip_to(self, place: int) -> None:
        while self._passed + len(self._window) < place:
            self._at = len(self._window)
            self._widen(1)
        self._at = place - self._passed

    def peek(self) -> str:
        """The next character that is no space, if there is one."""
        while True:
            self._at = _SPACE.match(self._window, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._window) or not self._widen(1):
                return self._window[self._at : self._at + 1]

    def expect(self, mark: str) -> None:
        if self.peek() != mark:
            raise _incomplete()
        self._at += 1

    def members(self, opening: str, closing: str) -> Iterator[None]:
        """Stops at each member of a list or an object, for the caller to read it."""
        self.expect(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self._at += 1
                yield
        self.expect(closing)

    def value(self) -> Any:
        self._pieces += 1
        require(self._pieces <= _MOST_PIECES, "The table has too many games or changes.")
        self.peek()
        while not self._is_whole(found := self._try_value()):
            found, rest = None, self._window[self._at :]
            _check_piece(len(rest), _marks(rest))
            # By a quarter, so that the window never holds much more than a piece may.
            if not self._widen(1 + len(rest) // 4):
                raise _incomplete()
        assert found
        self.last, self._at = self._window[self._at : found[1]], found[1]
        return found[0]

    def _try_value(self) -> tuple[Any, int] | None:
        try:
            return _decode(self._window, self._at)
        except (ValueError, RecursionError):
            return None

    def _is_whole(self, found: tuple[Any, int] | None) -> bool:
        """A number at the window's edge may go on."""
        return found is not None and self._window[found[1] : found[1] + 1] not in ".eE"

    def _widen(self, least: int) -> bool:
        parts, added = [self._window[self._at :]], 0
        for chunk in self._chunks:
            parts.append(chunk)
            if (added := added + len(chunk)) >= least:
                break
        self._window, self._at, self._passed = "".join(parts), 0, self.place
        return added > 0


def _chunks(data: bytes) -> Iterator[str]:
    import lzma  # Some Pythons are built without it, and must still keep score.

    unpacker = lzma.LZMADecompressor(lzma.FORMAT_XZ, memlimit=_MOST_XZ_MEMORY)
    decoder, size = codecs.getincrementaldecoder("utf-8-sig")(), 0
    packed = io.BytesIO(data)
    while not unpacker.eof:
        fed = packed.read(_CHUNK) if unpacker.needs_input else b""  # It copies what it is given.
        try:
            chunk = unpacker.decompress(fed, _CHUNK)
            text = decoder.decode(chunk, unpacker.eof)
        except (lzma.LZMAError, UnicodeError):
            raise DamagedError("it cannot be unpacked") from None
        if not (fed or chunk or unpacker.eof or packed.tell() < len(data)):
            raise DamagedError("its end is missing")
        require(
            (size := size + len(chunk)) <= MAX_UNPACKED,
            f"The table is too large. The limit is {MAX_UNPACKED:,} bytes unpacked.",
        )
        # One emoji would make the whole window four bytes a character.
        yield _ASTRAL.sub(lambda found: json.dumps(found[0])[1:-1], text)
