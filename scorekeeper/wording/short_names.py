"""Names as narrow columns need them: how wide they are, and cut to a few letters."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

_ROOM = 4


def width(text: str) -> int:
    """In Latin letters. A Chinese character or an emoji takes two, and an accent none."""
    return sum(
        0
        if unicodedata.category(it) in ("Mn", "Cf")
        else 1 + (unicodedata.east_asian_width(it) in "WF")
        for it in text
    )


def longest_word(name: str) -> int:
    return max(map(width, name.replace("-", "- ").split()), default=0)


def shortened(names: Sequence[str]) -> list[str]:
    """No two are alike: those that would be take their next form."""
    forms = [_forms(name, seat) for seat, name in enumerate(names, 1)]
    while True:
        uses = Counter(each[0] for each in forms)
        alike = [each for each in forms if uses[each[0]] > 1 and each[1:]]
        if not alike:
            return [each[0] for each in forms]
        for each in alike:
            del each[0]


def _forms(name: str, seat: int) -> list[str]:
    if width(name) <= _ROOM:
        return [name]
    words = name.split()
    initials = "".join(_start(word, 1) for word in words)
    first = initials if words[1:] and width(initials) <= _ROOM else _start(name, _ROOM - 1)
    return [first, _start(name, _ROOM), f"{_start(name, 2)}{seat}"]


def _start(text: str, room: int) -> str:
    end = 1
    while end < len(text) and width(text[: end + 1]) <= max(room, width(text[0])):
        end += 1
    return text[:end].strip()
