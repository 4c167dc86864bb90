"""From the bytes of a file to its numbered `key: value` lines."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import chardet

from scorekeeper.rummy.problems import Misprint, UnreadableError, unreadable
from scorekeeper.rummy.words import folded, tidy

MAX_BYTES = 1_000_000
WORKBOOK = rb"PK\x03\x04.*(xl/|opendocument\.spreadsheet)|\xd0\xcf\x11\xe0"
_MOST_PROBLEMS = 20
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_AS_TEXT = "Save it as plain text."
# Other files that people take for their scores, by how they begin.
_NOT_TEXT = {
    rb"PK\x03\x04.*(word/document|opendocument\.text)": f"a word processor’s document. {_AS_TEXT}",
    WORKBOOK: "a workbook. Import it on the web page, or try “scorekeeper preview”.",
    rb"PK\x03\x04.*\.iwa": "a Numbers or Pages file. Export it for Excel, or as CSV.",
    rb"PK\x03\x04|\x1f\x8b": "a compressed archive. Unpack it first.",
    rb"\{\\rtf": f"a rich text document. {_AS_TEXT}",
    rb"%PDF-": "a PDF document. Type its scores into a scoresheet or a spreadsheet.",
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF.{4}WEBP|\0.{3}ftyp": "a picture, and not a scoresheet.",
    rb"SQLite format 3": "a database. If it is a backup, use “scorekeeper restore”.",
    rb"\xfd7zXZ": "a table file. Import it on the web page.",
    # No encoding of ours has eight zero bytes in a row, unless as padding at the end.
    rb".*?\0{8}[^\0]": "not text, and so not a scoresheet.",
}


class TextLine(NamedTuple):
    number: int
    key: str  # folded
    value: str
    text: str
    has_colon: bool


def decode(data: bytes | str, limit: int = MAX_BYTES) -> str:
    """Text as saved by a phone, Notepad or Excel."""
    for start, kind in _NOT_TEXT.items():
        if isinstance(data, bytes) and re.match(start, data, re.DOTALL):
            raise unreadable("bad_line", f"This is {kind}")
    if len(data) > limit:
        raise unreadable("too_large", f"The file is too large. The limit is {limit:,} bytes.")
    if isinstance(data, str):
        return data
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=limit)["encoding"]
    if not found:
        raise unreadable("bad_line", "This file is not text. Save it as UTF-8.")
    return data.decode(found, errors="replace")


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
        self.problems: list[Misprint] = []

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
