"""From the bytes of a file to its numbered `key: value` lines."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from scorekeeper.rummy.problems import Problem, UnreadableError, unreadable
from scorekeeper.rummy.words import folded, tidy

MAX_BYTES = 1_000_000
_MOST_PROBLEMS = 20
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class TextLine(NamedTuple):
    number: int
    key: str  # folded
    value: str
    text: str
    has_colon: bool


def decode(data: bytes | str) -> str:
    """Text as saved by a phone, Notepad or Excel."""
    if len(data) > MAX_BYTES:
        raise unreadable("too_large", f"The file is too large. The limit is {MAX_BYTES:,} bytes.")
    if isinstance(data, str):
        return data
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return data.decode(encoding, errors="replace")
    # UTF-16 without its mark gives itself away by the zeros beside each plain letter.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) // 8:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def read_lines(data: bytes | str) -> list[TextLine]:
    lines = []
    for number, raw in enumerate(re.split(r"\r*\n|[\r\u2028\u2029]", decode(data)), 1):
        text = tidy(raw) if raw else ""
        if text and not text.startswith("#"):
            key, *value = re.split("[:：]", text, maxsplit=1)
            lines.append(TextLine(number, folded(key), "".join(value).strip(), text, bool(value)))
    return lines


class Collector:
    """Gathers the problems of several lines, so that a file can be mended in one go."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    @contextmanager
    def at(self, line: int | None, round_number: int | None = None) -> Iterator[None]:
        try:
            yield
        except UnreadableError as error:
            self.problems += error.at(line, round_number).problems
            if len(self.problems) >= _MOST_PROBLEMS:
                self.check()

    def check(self) -> None:
        if self.problems:
            raise UnreadableError(*self.problems)
