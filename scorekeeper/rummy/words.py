"""Small helpers for reading what people type and for writing to them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from scorekeeper.rummy.limits import MAX_POINTS
from scorekeeper.rummy.problems import unreadable

# Joiners are left alone: emoji and Persian names need them.
_INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−﹣", "-"))
_NUMBER = re.compile(r"([+-]?) ?(\d{1,3}(?:[, ']\d{3})+|\d+)(?:[.,]0{1,2})?", re.ASCII)


def tidy(text: str) -> str:
    """One line of text with single plain spaces and nothing invisible."""
    visible = _CONTROL.sub(" ", _INVISIBLE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def folded(text: str) -> str:
    """Text in the form in which keys, names and cards are compared."""
    return cased(text).casefold()


def cased(text: str) -> str:
    """The same, but with its capitals."""
    plain = unicodedata.normalize("NFKC", tidy(text))  # An accent on its own gains a space.
    return " ".join(plain.split()).translate(_DASHES).replace("’", "'")


def read_number(text: str, code: str = "bad_line") -> int:
    """A whole number of points, with any sign and thousands separators."""
    match = _NUMBER.fullmatch(folded(text))
    if not match:
        raise unreadable(code, f"{quoted(text)} is not a whole number. Write it like 35 or -20.")
    digits = re.sub(r"\D", "", match[2]).lstrip("0") or "0"
    if len(digits) > len(str(MAX_POINTS)) or int(digits) > MAX_POINTS:
        raise unreadable(
            "too_large" if code == "bad_line" else code,
            f"{quoted(text)} is too large. The limit is {MAX_POINTS:,}.",
        )
    return int(match[1] + digits)


def quoted(text: str) -> str:
    text = tidy(text)
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def listed(items: Iterable[str], last: str = "and") -> str:
    """`Ann, Bob and Cal`."""
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def signed(points: int) -> str:
    return f"+{points}" if points > 0 else shown(points)


def shown(points: int) -> str:
    """With a true minus sign, which is harder to overlook than a hyphen."""
    return str(points).replace("-", "−")


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else all of them."""
    choices = list(known)
    if nearest := get_close_matches(word[:40], choices, n=1):
        return f"Did you mean {nearest[0]}?"
    return f"Choose from {listed(choices, 'or')}."


def has_sign(text: str) -> bool:
    """Whether a typed number says for itself which side of zero it is on."""
    return cased(text).startswith(("+", "-"))
