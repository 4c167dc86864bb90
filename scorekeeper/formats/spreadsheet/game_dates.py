"""Gives each game its day."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise

from scorekeeper.formats.spreadsheet.choices import Choices
from scorekeeper.formats.spreadsheet.dates import NO_DATE, Day, Written, read_date, year_in
from scorekeeper.formats.spreadsheet.imported_games import ImportedGame
from scorekeeper.formats.spreadsheet.patterns import share
from scorekeeper.formats.spreadsheet.score_lines import ScoreLine
from scorekeeper.rummy.words import quoted

_BLANKS = {"above": "The date above", "none": "No date"}
_UNREAD = {"none": "Import it without a date"}
_FUTURE = {"keep": "Keep the date", **_UNREAD}
_HALF_A_YEAR = 6  # months
_TIME_ZONES = timedelta(days=1)
_WITHOUT_A_DAY = re.compile(r"\D*(?:\d{4}(?:[-/]\d\d?)?\D*)?|\d\d?[/.]\d{4}")


def give_days(games: Sequence[ImportedGame], choices: Choices) -> None:
    lines = [next((line for line in each.labels if line.date), None) for each in games]
    written = {it for each in games for line in each.labels if (it := read_date(line.date))}
    order = _order([line for line in lines if line], written, choices)
    days = _with_years([line for line in lines if line], order, choices)
    for game, line in zip(games, lines, strict=True):
        game.day = next(days) if line else None
        if line and not read_date(line.date) and not _WITHOUT_A_DAY.fullmatch(line.date):
            doubt = f"{line.place}: the date {quoted(line.date)} cannot be read."
            choices.settle("unread-date", "none", _UNREAD, doubt)
        # Rows that name their rules are the product's own, and come back as they left.
        if line and game.day and game.day > date.today() + _TIME_ZONES and not game.rules:
            doubt = f"{line.place}: the date {quoted(line.date)} is in the future."
            if choices.settle("future-date", "keep", _FUTURE, doubt) == "none":
                game.day = None


def _as_written(line: ScoreLine, order: str) -> Day | None:
    """A date that cannot be in this order is read in the one that it can."""
    written = read_date(line.date)
    return (getattr(written, order) or next(filter(None, written))) if written else None


def _day(line: ScoreLine, order: str) -> date | None:
    day = _as_written(line, order)
    return day.within(line.year) if day else None


def _with_years(lines: list[ScoreLine], order: str, choices: Choices) -> Iterator[date | None]:
    """A date without a year follows the one above it, perhaps into the next year."""
    written = [_as_written(line, order) for line in lines]
    steps = [(b.month, b.day) < (a.month, a.day) for a, b in pairwise(filter(None, written))]
    direction = -1 if len(steps) > 1 and share(steps) > 0.5 else 1
    above: tuple[ScoreLine, date] | None = None
    for line, day in zip(lines, written, strict=True):
        year = line.year
        if day and not day.year and above and _has_same_title(line, above[0]):
            year = above[1].year
            # Under a year's title, a small step back is only disorder.
            if (above[1].month - day.month) * direction > (_HALF_A_YEAR if line.year else 0):
                options = {"turned": str(year + direction), "same": str(year)}
                doubt = f"{line.place}: in which year is {quoted(line.date)}?"
                turned = choices.settle("new-year", "turned", options, doubt) == "turned"
                year += direction * turned
        found = day.within(year) if day else None
        above = (line, found) if found else above
        yield found


def _has_same_title(line: ScoreLine, above: ScoreLine) -> bool:
    return line.place.grid is above.place.grid and line.year == above.year


def _order(lines: list[ScoreLine], written: set[Written], choices: Choices) -> str:
    """All the file's dates together decide whether 1/2 is in January or in February."""
    fitting = [it for it in Written._fields if all(getattr(each, it) for each in written)]
    readings = {it: [_day(line, it) for line in lines] for it in fitting or Written._fields[:2]}
    differing = (
        at for at, days in enumerate(zip(*readings.values(), strict=True)) if len({*days}) > 1
    )
    if (at := next(differing, None)) is None:
        return next(iter(readings))
    options = {it: f"{day.day} {day:%B %Y}" for it, days in readings.items() if (day := days[at])}
    is_dotted = "." in lines[at].date  # Nobody writes the month first with dots.
    guess = min(options, key=lambda it: () if is_dotted else _unlikeliness(readings[it]))
    doubt = f"{lines[at].place}: which day is {quoted(lines[at].date)}? The others follow it."
    return choices.settle("date-order", guess, options, doubt)


def _unlikeliness(days: list[date | None]) -> tuple[int, ...]:
    """Games are in the past, and are listed in order."""
    known = [day for day in days if day]
    steps = [(after - before).days for before, after in pairwise(known)]
    disorder = min(sum(step < 0 for step in steps), sum(step > 0 for step in steps))
    return max(known) > date.today(), disorder


def fill_blank_days(games: Sequence[ImportedGame], choices: Choices) -> None:
    """Some write a date only for an evening's first game, and some have forgotten it."""
    blanks, above, days = [], None, [game.day for game in games if game.day]
    for game in games:
        said = next((line.date for line in game.labels if line.date), "")
        if game.day or said == NO_DATE or not _WITHOUT_A_DAY.fullmatch(said):
            above = game
        elif not said and above and above.day and above.place.grid is game.place.grid:
            blanks.append((game, above.day))
        elif days and (said or not game.labels[0].year):
            doubt = f"{game.place}: this game has no date, although others have. Is it a game?"
            choices.settle("undated", "none", _UNREAD, doubt)
    guess = "above" if len(blanks) > 1 and len(set(days)) == len(days) else "none"
    for game, day in blanks:
        doubt = f"{game.place}: this game has no date of its own. Which does it get?"
        if choices.settle("blank-dates", guess, _BLANKS, doubt) == "above":
            game.day = day
    for game in games:
        game.year = None if game.day else year_in(game.labels[0].date) or game.labels[0].year
