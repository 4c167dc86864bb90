"""Whether numbers are each round's scores or running totals."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.formats.spreadsheet.choices import Choices, Role
from scorekeeper.formats.spreadsheet.columns import ColumnLayout
from scorekeeper.formats.spreadsheet.game_ends import GameLines, looks_running, rises
from scorekeeper.formats.spreadsheet.headings import read_heading
from scorekeeper.formats.spreadsheet.imported_games import added, differences
from scorekeeper.formats.spreadsheet.vocabulary import Word

MEANINGS = {"scores": "Each round’s scores", "running": "Running totals"}
_MIXED = {"mixed": "Some games one way and some the other, as they look"}
_NEARLY_ALWAYS = 0.75


class _Guess(NamedTuple):
    is_running: bool
    is_doubtful: bool = False
    is_settled: bool = False  # No answer can change it.


def find_running(
    blocks: Sequence[tuple[ColumnLayout, list[GameLines]]], target: int, choices: Choices
) -> list[list[bool]]:
    """For each run of each block, whether it holds running totals. One question covers them all."""
    guesses = [_guesses(layout, runs, target) for layout, runs in blocks]
    unsettled = [
        (guess, run)
        for (_, runs), found in zip(blocks, guesses, strict=True)
        for run, guess in zip(runs, found, strict=True)
        if not guess.is_settled
    ]
    ways = {"running" if guess.is_running else "scores" for guess, _ in unsettled}
    answer = "mixed"
    if ways:
        place = next((run.first.place for guess, run in unsettled if guess.is_doubtful), None)
        doubt = f"{place}: are the numbers each round’s scores, or running totals?" if place else ""
        options = MEANINGS | _MIXED if len(ways) > 1 else MEANINGS
        answer = choices.settle("meaning", "mixed" if len(ways) > 1 else min(ways), options, doubt)
    return [
        [
            it.is_running if it.is_settled or answer == "mixed" else answer == "running"
            for it in each
        ]
        for each in guesses
    ]


def _guesses(layout: ColumnLayout, runs: list[GameLines], target: int) -> list[_Guess]:
    shown = [_as_totals_show(run) for run in runs]
    rest = [run for run, guess in zip(runs, shown, strict=True) if not guess]
    common = _as_headings_say(layout, rest) or _as_they_look(rest, target)
    return [guess or common for guess in shown]


def _as_totals_show(run: GameLines) -> _Guess | None:
    """A row of totals either adds the numbers up or repeats the last of them."""
    steps = [line.scores for line in run.lines]
    summed, last = added(steps), added(differences(steps))
    if summed == last or any(line.running for line in run.lines):
        return _Guess(False, is_settled=True)
    stated = added([run.total.scores]).items() if run.total else ()
    as_scores, as_running = (sum(it.get(p, 0) == n for p, n in stated) for it in (summed, last))
    return _Guess(as_running > as_scores, is_settled=True) if as_scores != as_running else None


def _as_headings_say(layout: ColumnLayout, runs: list[GameLines]) -> _Guess | None:
    """`Ann total` may also be the total of her melds and her hand."""
    headings = [column.heading for column in layout.having(Role.PLAYER, Role.SCORES)]
    top = layout.block.place.row
    titles = [" ".join(row.cells) for row in layout.block.rows[:5] if row.number < top]
    if any(each.says(Word.RUNNING) for each in headings):
        return _Guess(True)
    if any(Word.RUNNING in read_heading(title).words for title in titles):
        return _Guess(rises(runs) > 0.5, is_doubtful=rises(runs) < _NEARLY_ALWAYS)
    if all(each.says(Word.TOTAL) for each in headings):
        return _Guess(rises(runs) > 0.6, is_doubtful=rises(runs) < _NEARLY_ALWAYS)
    return None


def _as_they_look(runs: list[GameLines], target: int) -> _Guess:
    has_end = any(run.lines[-1].top >= target > run.lines[0].top for run in runs)
    is_running = looks_running(runs, target)
    is_rising = rises([run for run in runs if len(run.lines) > 3]) >= _NEARLY_ALWAYS
    is_long = has_end or sum(len(run.lines) for run in runs) > 5
    return _Guess(
        is_running and is_long, is_running or is_rising or (has_end and rises(runs) > 0.5)
    )
