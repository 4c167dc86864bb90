"""A file's games in the few figures that a family can check against its memory."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.spreadsheet.dates import local_day
from scorekeeper.rummy.round import Side


class Summary(NamedTuple):
    first: str  # a day or a year, if any game has one
    last: str
    undated: int
    wins: list[tuple[str, int]]  # the most first
    unfinished: int


def summary_of(files: Sequence[GameFile]) -> Summary:
    times = sorted(filter(None, map(_when, files)))
    first, last = (times[0][1], times[-1][1]) if times else ("", "")
    winners = [_winners(file) for file in files]
    wins = Counter(dict.fromkeys((name for file in files for name in file.sheet.players), 0))
    wins.update(name for sides in winners for side in sides for name in side)
    return Summary(first, last, len(files) - len(times), wins.most_common(), winners.count([]))


def _when(file: GameFile) -> tuple[str, str] | None:
    """To sort by, and in words."""
    if file.started_at:
        day = local_day(file.started_at)
        return day.isoformat(), f"{day.day} {day:%b %Y}"
    return (str(file.year), str(file.year)) if file.year else None


def _winners(file: GameFile) -> list[Side]:
    """Thousands of games are too many to score, so a plain win is told from the totals."""
    rules, totals = file.sheet.rules, file.totals()
    best, second, *_ = sorted(totals, key=totals.__getitem__, reverse=rules.best == "highest")
    has_ended = file.stopped or (rules.target != "none" and max(totals.values()) >= rules.target)
    if has_ended and rules.winner == "highest" and totals[best] != totals[second]:
        return [best]
    return list(file.game(file.sheet.players).race.winners)
