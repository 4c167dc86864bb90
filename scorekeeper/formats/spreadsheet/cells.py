"""What one cell holds."""

import re
from enum import Enum, auto
from functools import lru_cache

from scorekeeper.formats.spreadsheet.dates import is_date
from scorekeeper.rummy.problems import UnreadableError, unreadable
from scorekeeper.rummy.words import folded, quoted, read_number

_LONGEST = 60  # Anything longer is prose.
_NUMBER = re.compile(r"[(+-]? ?[$€£]?\d[\d ',.]*[)%-]?")
_SUM = re.compile(r"[+-]? ?\d+(?:(?: ?\+ ?|- ?| - )\d+)+")
_SCIENTIFIC = re.compile(r"-?\d(?:[.,]\d+)?e\+?\d\d?")
_LOSS = re.compile(r"\((\d[^()]*)\)|(\d[^-]*)-")
_DRESSING = re.compile(r"^'|^=\"?|\"$|(?<=\d) ?(?:points?|pts?\.?|\.|\([^\d()]+\))$|[*!†✓✔★🏆]")
_AWAY = re.compile(r"away|sat out|absent|dnp|did not play|didn't play")
_NOTHING = re.compile(r"[-:./_]+|x|n/?a|n\.a\.|nan|null|none|bye")
_ERROR = re.compile(r"#[A-ZÄÖÜ¡¿/0_ ]+[!?]|#N/?[ADV]|#{3,}|Err:\d+|=(?![\d +-]+$|\").*")


class Kind(Enum):
    EMPTY = auto()  # or a dash, or a word for sitting out
    NUMBER = auto()
    DATE = auto()
    TEXT = auto()


def kind_of(cell: str) -> Kind:
    return _kind_of(cell) if len(cell) <= _LONGEST else Kind.TEXT


def is_number(cell: str) -> bool:
    return kind_of(cell) is Kind.NUMBER


def is_label(cell: str) -> bool:
    return kind_of(cell) in (Kind.TEXT, Kind.DATE)


def is_error(cell: str) -> bool:
    """Or a formula with no value. It stands where a number should, and is taken for one."""
    return cell[:1] in "#=E" and bool(_ERROR.fullmatch(cell))


def says_away(cell: str) -> bool:
    return bool(cell and _AWAY.fullmatch(folded(cell)))


def whole_number(cell: str) -> int | None:
    try:
        return read_score(cell) if is_number(cell) else None
    except UnreadableError:
        return None


def read_score(cell: str) -> int:
    """Sums are added up, and accountants' ways of writing a loss are understood."""
    if is_error(cell):
        unsaved = "is a formula with no saved value. Open the file and save it again."
        cause = (
            unsaved
            if cell[0] == "="
            else "is an error, and no score. Mend the cell, and save the file again."
        )
        raise unreadable("bad_line", f"{quoted(cell)} {cause}")
    return _read_score(cell) if is_number(cell) else read_number(cell)


@lru_cache(16_384)
def _kind_of(cell: str) -> Kind:
    bare = _bare(cell)
    if not bare or _AWAY.fullmatch(bare) or _NOTHING.fullmatch(bare):
        return Kind.EMPTY
    if not bare.isdecimal() and is_date(cell):
        return Kind.DATE
    is_numeric = any(form.fullmatch(bare) for form in (_NUMBER, _SUM, _SCIENTIFIC))
    return Kind.NUMBER if is_numeric or is_error(cell) else Kind.TEXT


@lru_cache(16_384)
def _read_score(cell: str) -> int:
    bare = _bare(cell)
    if _SUM.fullmatch(bare):
        return read_number(str(sum(map(read_number, re.findall(r"[+-]? ?\d+", bare)))))
    if _SCIENTIFIC.fullmatch(bare) and (value := float(bare.replace(",", "."))).is_integer():
        return read_number(str(int(value)))
    loss = _LOSS.fullmatch(bare)
    return -read_number(loss[1] or loss[2]) if loss else read_number(bare)


def _bare(cell: str) -> str:
    return _DRESSING.sub("", folded(cell)).strip()
