"""The days that a piece of text could mean."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.formats.spreadsheet.vocabulary import MONTHS, plain

NO_DATE = "No date"
_LONGEST = 200
_ORDINAL = r"(?:st|nd|rd|th|er|o)?"
_YEAR = r"\d{4}|\d\d(?![:\d])"
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4}) ?[-/.年] ?(\d\d?|[a-z]{3,}) ?[-/.月] ?(\d\d?)(?!\d)日?")
_NUMERIC = re.compile(rf"(?<![\d.:/-])(\d\d?)([-/.]) ?(\d\d?)(?:\2 ?({_YEAR})?)?(?![\d/-])")
_DAY_AND_MONTH = re.compile(
    rf"(?<![\d:])(?P<day>\d\d?){_ORDINAL}[ ./-]*(?:of |de )?(?P<month>[^\W\d]{{3,}})"
    rf"(?:[ ,./'-]*(?:del? )?(?P<year>{_YEAR}))?"
)
_MONTH_AND_DAY = re.compile(
    rf"\b(?P<month>[^\W\d]{{3,}})[ ./-]*(?P<day>\d\d?)(?![\d:]){_ORDINAL}"
    rf"(?:[ ,./'-]+(?P<year>{_YEAR}))?"
)
_CLOCK = r"t?\d\d?[:h]\d\d[\d:.+ z-]*(?:[ap]m)?(?: ?[a-z]{3}\b)?|\d\d? ?[ap]m"
_TIME_OR_YEAR = re.compile(
    r"\d\d?[:h]\d\d[\d:.+z-]*|\d\d?(?:\.\d\d)? ?[ap]m|\b(?:19|20)\d\d(?:[-/]\d\d?)*\b"
)
_TRIMMINGS = re.compile(rf"(?:[\s,.()'-]|\bat\b|{_CLOCK})+")
_EXCELS_DAY_0 = date(1899, 12, 30)
_LEAP_YEAR = 2000
_ALSO_WORDS = ("set", "sett", "out", "ago", "gen", "sie", "list")


class Day(NamedTuple):
    year: int | None
    month: int
    day: int

    def within(self, year: int | None) -> date | None:
        """Its own year comes first."""
        with suppress(ValueError):
            return date(self.year or year or 0, self.month, self.day)
        return None


class Written(NamedTuple):
    """What a date means in each order, or None where it cannot be read so."""

    day_first: Day | None
    month_first: Day | None
    year_first: Day | None


def is_date(cell: str) -> bool:
    """Whether it holds a date and at most a weekday and a time. `10-5` and `2.5` are numbers."""
    text = plain(cell)
    if re.fullmatch(r"\d+[.-]\d+", text) or not (found := _found(text)):
        return False
    return bool(re.fullmatch(r"[^\W\d]*", _TRIMMINGS.sub("", text.replace(found[0], " "))))


@lru_cache(16_384)
def read_date(cell: str) -> Written | None:
    """For a cell that is known to hold a date, which may then be a mere number."""
    text = plain(cell)
    if number := re.fullmatch(r"(\d{5}|\d{8}|\d{10}|\d{13})(?:[.,]\d+)?", text):
        return _certain(_from_number(number[1]))
    return found[1] if (found := _found(text)) else None


def date_in(title: str) -> str:
    """The one date that a title holds, or nothing. Bare numbers there need a year to be a date."""
    text = plain(title).replace("_", "-")
    found = _found(text)
    if not found or re.fullmatch(r"\d+[./-] ?\d+", found[0]):
        return ""
    return "" if _found(text.replace(found[0], " ")) else found[0]


def without_dates(text: str) -> str:
    """Or times, or years."""
    text = plain(text).replace("_", "-")
    while (found := _found(text)) and not re.fullmatch(r"\d+[.-] ?\d+", found[0]):
        text = text.replace(found[0], " ")
    return _TIME_OR_YEAR.sub(" ", text)


def year_in(title: str) -> int | None:
    years = set(re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d|[-/]\d\d(?![-/.\d]))", title))
    return int(years.pop()) if len(years) == 1 else None


def noon(day: date) -> datetime:
    """In this computer's zone. Windows knows nothing of its zone before 1970."""
    known = day if day.year > 1970 else day.replace(year=_LEAP_YEAR)
    zone = datetime.combine(known, time(12)).astimezone().tzinfo
    return datetime.combine(day, time(12), zone).astimezone(UTC)


def local_day(moment: datetime) -> date:
    known = moment if moment.year > 1970 else moment.replace(year=_LEAP_YEAR)
    return moment.astimezone(known.astimezone().tzinfo).date()


def _found(text: str) -> tuple[str, Written] | None:
    """The words of a date and their meaning. One with a year is preferred."""
    if len(text) > _LONGEST or not re.search(r"\d", text):
        return None
    found = [(words, written) for words, written in _candidates(text) if written and any(written)]
    return max(found, key=lambda it: (_has_year(it[1]), len(it[0])), default=None)


def _has_year(written: Written) -> bool:
    return any(day and day.year for day in written)


def _candidates(text: str) -> Iterator[tuple[str, Written | None]]:
    for match in _YEAR_FIRST.finditer(text):
        yield match[0], _certain(_day(*match.groups()))
    for pattern in (_DAY_AND_MONTH, _MONTH_AND_DAY):
        start = 0  # Matches may overlap, as in “Game 1 - Thu 28 May”.
        while found := pattern.search(text, start):
            yield found[0], _certain(_day(found["year"], found["month"], found["day"]))
            start = found.start() + 1
    for match in _NUMERIC.finditer(text):
        first, mark, second, last = match.groups()
        may_lead = mark == "-" and len(first) == len(last or "") == 2
        year_first = _day(first, second, last) if may_lead else None
        yield match[0], Written(_day(last, second, first), _day(last, first, second), year_first)


def _certain(day: Day | None) -> Written | None:
    return Written(day, day, day) if day else None


def _day(year: str | None, month: str, day: str) -> Day | None:
    if not year and month in _ALSO_WORDS:
        return None
    full = int(year) if year else None
    if full is not None and full < 100:
        full += 2000 if 2000 + full <= date.today().year + 1 else 1900
    found = Day(full, int(month) if month.isdecimal() else MONTHS.get(month, 0), int(day))
    return found if 1900 < (full or _LEAP_YEAR) < 9000 and found.within(_LEAP_YEAR) else None


def _from_number(digits: str) -> Day | None:
    """Excel's count of days, 20260103, or Unix time in seconds or milliseconds."""
    if len(digits) == 8:
        return _day(digits[:4], digits[4:6], digits[6:])
    if len(digits) == 5:
        day = _EXCELS_DAY_0 + timedelta(int(digits))
    else:
        day = local_day(datetime.fromtimestamp(int(digits[:10]), UTC))
    return Day(day.year, day.month, day.day)
