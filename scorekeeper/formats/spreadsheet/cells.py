"""What one cell of a spreadsheet says, and how a name is kept as text in one."""

import re

from scorekeeper.rummy.words import folded, read_number

_TOTAL = (
    r"(?:grand |final |running )?"
    r"(?:totals?|sum|final(?: scores?)?|summe|gesamt|totaal|totale|σ|∑)(?: scores?| points)?"
)
_ROUND = r"(?:round|rnd|rd|hand|deal|runde|ronde|ronda|manche)s?(?: ?(?:#|no|number))?|#|no|nr"
_OTHER = (
    r"game|dealer|date|day|time|datum|fecha|notes?|comments?|remarks?|winner|(?:went )?out"
    r"|players?|names?"
)
_NUMERIC = re.compile(r"[(+-]? ?\d[\d ']*(?:[.,]\d+)?(?:,\d{3})?[)-]?")
_NO_SCORE = ("", "-", "--", "away", "sat out", "x", "n/a", "na")


def _says(pattern: str, cell: str) -> bool:
    return bool(re.fullmatch(pattern, folded(cell).rstrip(":. ")))


def says_total(cell: str) -> bool:
    return _says(_TOTAL, cell)


def says_start(cell: str) -> bool:
    return _says("start|starting scores?", cell)


def says_round(cell: str) -> bool:
    return _says(_ROUND, cell)


def is_total_of(cell: str, name: str) -> bool:
    """Whether a heading is like `Ann total`."""
    plain, owner = folded(cell), folded(name)
    if read_name(cell) != cell or not plain.startswith((f"{owner} ", f"{owner}'s ")):
        return False
    return _says(rf"(?:'s )?\(?{_TOTAL}\)?", plain[len(owner) :])


def is_caption(cell: str) -> bool:
    """Whether a heading names something other than a player."""
    return _says(f"{_TOTAL}|{_ROUND}|{_OTHER}", cell)


def is_blank(cell: str) -> bool:
    return folded(cell) in _NO_SCORE


def is_numeric(cell: str) -> bool:
    return bool(_NUMERIC.fullmatch(_bare(cell)))


def read_score(cell: str) -> int | None:
    """None for a player who sat out. Accountants' ways of writing a loss are understood."""
    if is_blank(cell):
        return None
    if loss := re.fullmatch(r"\((\d[^()]*)\)|(\d[^-]*)-", _bare(cell)):
        return -read_number(loss[1] or loss[2])
    return read_number(_bare(cell) if is_numeric(cell) else cell)


def _bare(cell: str) -> str:
    plain = re.sub(r"^'|^=\"|\"$", "", folded(cell))
    return re.sub(r" ?(?:points?|pts?)$", "", plain)


def name_cell(name: str) -> str:
    """An apostrophe keeps a name from being taken for a formula, a number or a caption."""
    return f"'{name}" if _needs_apostrophe(name) else name


def read_name(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_apostrophe(cell[1:]) else cell


def _needs_apostrophe(name: str) -> bool:
    name = name.lstrip("'")
    misleads = re.match(rf"[=+@(\d-]|.* \(?{_TOTAL}\)?[:. ]*$", folded(name))
    return bool(misleads) or is_blank(name) or is_caption(name) or is_numeric(name)
