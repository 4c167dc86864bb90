"""Finds the lines that only add up others, although no label says so."""

from collections import Counter
from collections.abc import Iterator, Sequence

from scorekeeper.formats.spreadsheet.choices import Choices, Role
from scorekeeper.formats.spreadsheet.dates import NO_DATE
from scorekeeper.formats.spreadsheet.headings import read_heading
from scorekeeper.formats.spreadsheet.patterns import share
from scorekeeper.formats.spreadsheet.row_roles import Divider
from scorekeeper.formats.spreadsheet.score_lines import ScoreLine
from scorekeeper.formats.spreadsheet.vocabulary import Word

_OPTIONS = {
    Role.SCORES.value: "Scores that count",
    Role.TOTAL.value: "The totals",
    Role.IGNORE.value: "Something else",
}
_SLIP = 20  # points by which a sum done in the head may be out


class _Sum:
    def __init__(self) -> None:
        self.points, self.terms, self.lines = Counter[str](), Counter[str](), 0

    def add(self, line: ScoreLine) -> None:
        self.lines += 1
        for player, score in line.scores.items():
            self.points[player] += score or 0
            self.terms[player] += bool(score)

    def errors(self, line: ScoreLine) -> dict[str, int]:
        players = self.points.keys() | line.scores.keys()
        return {it: abs((line.scores.get(it) or 0) - self.points[it]) for it in players}

    def equals(self, line: ScoreLine) -> bool:
        return self.lines > 1 and line.top != 0 and not any(self.errors(line).values())


def mark_sums(lines: Sequence[ScoreLine], choices: Choices) -> list[ScoreLine]:
    """Gives each sum its role. Subtotals and grand totals are left out."""
    labelled = _usually_labelled(lines)
    # Since the last total, since the last parting, and since the top.
    game, page, whole = _Sum(), _Sum(), _Sum()
    kept: list[ScoreLine] = []
    last_total: ScoreLine | None = None
    for before, line, after in _with_neighbours(lines):
        is_bare = not _is_labelled_anew(line, before)
        if _is_fresh(line, before) or (line.divider and not is_bare and line.number is None):
            game, page, last_total = _Sum(), _Sum(), None
        if line.role is Role.SCORES and is_bare:
            is_last = not after or bool(after.divider) or _is_fresh(after, line)
            exact = next((each for each in (game, page, whole) if each.equals(line)), None)
            line.role = _role(line, game, choices, exact, is_last, labelled)
            (choices.explained if exact else choices.omitted).update(
                line.cells if line.role is not Role.SCORES else ()
            )
        if line.role is Role.TOTAL:
            if last_total and game.lines and page.equals(line):
                last_total.role = Role.IGNORE
                choices.explained.update(last_total.cells)
            game, last_total = _Sum(), line
        elif line.role is not Role.IGNORE:
            if line.divider and (last_total or (game.lines > 1 and line.number is None)):
                game, page, last_total = _Sum(), _Sum(), None
            for each in (game, page, whole):
                each.add(line)
        kept.append(line)
    return _without_ignored(kept)


def _with_neighbours(
    lines: Sequence[ScoreLine],
) -> Iterator[tuple[ScoreLine | None, ScoreLine, ScoreLine | None]]:
    return zip([None, *lines], lines, [*lines[1:], None], strict=False)


def _usually_labelled(lines: Sequence[ScoreLine]) -> bool:
    """Whether a line without a number or a date stands out."""
    scores = [line for line in lines if line.role is Role.SCORES]
    is_numbered = share(line.number is not None for line in scores) >= 0.6
    return is_numbered or share(_has_digits(line.date + line.game) for line in scores) >= 0.75


def _has_digits(text: str) -> bool:
    return any(map(str.isdecimal, text))


def _is_labelled_anew(line: ScoreLine, before: ScoreLine | None) -> bool:
    """A line with a round, a date or a game of its own is no sum."""
    if not before or line.number is not None or line.divider >= Divider.TITLE:
        return True
    has_day = _has_digits(line.date) and line.day != before.day
    return has_day or (_has_digits(line.game) and line.game != before.game)


def _is_fresh(line: ScoreLine, before: ScoreLine | None) -> bool:
    """Whether a game plainly begins here."""
    if line.role is Role.TOTAL or not before:
        return False
    is_first_round = line.number is not None and line.number <= 1 and before.number != 0
    is_other = _has_digits(line.game) and bool(before.game) and before.game != line.game
    return line.divider >= Divider.TITLE or is_first_round or is_other


def _role(
    line: ScoreLine,
    above: _Sum,
    choices: Choices,
    exact: _Sum | None,
    is_last: bool,
    labelled: bool,
) -> Role:
    label = line.round or line.date or line.game
    stands_out = labelled and not _has_digits(label) and (bool(label) or is_last)
    is_extra = read_heading(label).says(Word.GAIN, Word.LOSS) or label == NO_DATE
    guess, is_doubtful = Role.SCORES, False
    if exact:
        guess, is_doubtful = Role.TOTAL, max(exact.terms.values()) == 1
    elif is_last and above.lines > 1 and (verdict := _if_nearly(line, above)):
        guess, is_doubtful = verdict, True
    elif stands_out and not is_extra:
        is_aside = label and line.top > 0 and (is_last or not above.lines)  # and no penalty
        guess, is_doubtful = Role.IGNORE if is_aside else guess, True
    grid, row, column = line.place
    key = grid.row_key(row) if line.is_row else f"sum-{grid.sheet}-{grid.letter(column)}{row}"
    if choices.answers.get(key) == Role.OPENING:
        return Role.SCORES
    doubt = f"{line.place}: what are these numbers? They may not be scores." if is_doubtful else ""
    return Role(choices.settle(key, guess, _OPTIONS, doubt))


def _if_nearly(line: ScoreLine, above: _Sum) -> Role | None:
    """The likelier role of a line that would be the totals but for a slip."""
    errors = above.errors(line)
    exact = sum(not error and above.terms[it] > 1 for it, error in errors.items())
    is_close = all(error <= max(_SLIP, abs(above.points[it]) // 10) for it, error in errors.items())
    if exact * 2 >= len(errors):
        return Role.TOTAL if is_close or above.lines > 2 else Role.SCORES
    is_large = above.lines > 2 and line.top > 5 * _SLIP
    return Role.TOTAL if is_close and is_large else None


def _without_ignored(lines: list[ScoreLine]) -> list[ScoreLine]:
    kept, divider = [], Divider.NOTHING
    for line in lines:
        divider = max(divider, line.divider)
        if line.role is not Role.IGNORE:
            line.divider, divider = divider, Divider.NOTHING
            kept.append(line)
    return kept
