"""Guesses which columns say when and in which game or round, and so hold no scores."""

import re
from collections.abc import Sequence

from scorekeeper.formats.spreadsheet.blocks import Block
from scorekeeper.formats.spreadsheet.cells import Kind, kind_of
from scorekeeper.formats.spreadsheet.choices import Role
from scorekeeper.formats.spreadsheet.columns import Column, Guess, Guesses
from scorekeeper.formats.spreadsheet.dates import date_in, read_date, year_in
from scorekeeper.formats.spreadsheet.headings import Heading, read_heading
from scorekeeper.formats.spreadsheet.patterns import counts, creeps, given, share, starts_again
from scorekeeper.formats.spreadsheet.rules_cell import is_rules
from scorekeeper.formats.spreadsheet.vocabulary import Word

_SAMPLE = 50
_EXCELS_DAYS = range(25_000, 55_000)  # from 1968 to 2050
_HIGHEST_FIRST_ROUND = 20
_STEPS = (Kind.NUMBER, Kind.DATE)


def guess_labels(columns: Sequence[Column]) -> Guesses:
    filled = [it for it in columns if any(it.cells) and not _is_for_people(it.heading)]
    filled = [it for it in filled if not _is_under_a_corner(it, columns)]
    guesses = {column: Guess(Role.DATE) for column in _date_columns(filled)}
    numeric = [column for column in columns if column.kind is Kind.NUMBER]
    if not guesses and len(numeric) > 2 and _may_be_days(first := numeric[0]):
        guesses[first] = Guess(Role.DATE, Role.IGNORE if first.heading.text else None)
    for column in filled:
        if column not in guesses:
            spare = sum(other.index > column.index for other in numeric[-2:])
            has_names = any(other.kind is Kind.TEXT for other in columns[: column.index + 3])
            guess = _by_heading(column) or _by_cells(column, spare > 1 or (spare > 0 and has_names))
            guesses |= {column: guess} if guess else {}
    return _with_one_round(guesses)


def round_number(cell: str) -> int | None:
    """Of `3`, `3rd` or `Round 3`."""
    heading = read_heading(cell)
    is_plain = heading.says(Word.ROUND) or re.fullmatch(r"#?\d+\w{0,2}[.):]?|[^\W\d]+ ?\d+", cell)
    return heading.number if is_plain else None


def _is_for_people(heading: Heading) -> bool:
    return heading.says(Word.WINNER) or (heading.says(Word.NAME) and heading.number is not None)


def _is_under_a_corner(column: Column, columns: Sequence[Column]) -> bool:
    """In `Hand | 1 | 2` or `Date | 2 March | 9 March`, the first word is about the headings."""
    steps = columns[column.index + 1 : column.index + 3]
    if len(steps) < 2 or any(kind_of(it.heading.text) not in _STEPS for it in steps):
        return False
    labels = map(read_heading, column.filled[:_SAMPLE])
    are_names = share(each.is_name and each.number is None for each in labels) > 0.5
    return column.kind is Kind.TEXT and are_names


def _date_columns(columns: Sequence[Column]) -> list[Column]:
    """One of whole dates, or those of their parts, and perhaps one of years."""
    years = [it for it in columns if _is_year(it)][:1]
    whole = [it for it in columns if it not in years and _holds_dates(it)]
    if whole:
        return [max(whole, key=lambda it: it.heading.says(Word.DATE)), *years]
    months = [it for it in columns if it.heading.says(Word.MONTH)][:1]
    days = [it for it in columns if it.heading.says(Word.DAY, Word.DATE) and any(it.numbers)][:1]
    if days and (months or (max(given(days[0].numbers)) <= 31 and _has_months(days[0].block))):
        return [*days, *months, *years]
    unread = [it for it in columns if it.heading.says(Word.DATE) and it.heading.is_caption]
    return [*unread[:1], *years]


def _has_months(block: Block) -> bool:
    return any(date_in(f"1 {row.cells[0]}") for row in block.rows[:3] if not any(row.cells[1:]))


def _may_be_days(column: Column) -> bool:
    """Excel counts them from 1900."""
    numbers = given(column.numbers)
    is_in_range = bool(numbers) and all(number in _EXCELS_DAYS for number in numbers)
    return is_in_range and not column.heading.words and not creeps(numbers)


def _is_year(column: Column) -> bool:
    return column.heading.says(Word.YEAR) and share(map(year_in, column.filled[:_SAMPLE])) > 0.5


def _holds_dates(column: Column) -> bool:
    heading, cells = column.heading, column.filled[:_SAMPLE]
    if column.kind is Kind.DATE:
        return not heading.says(Word.SCORE, Word.STATISTIC, Word.NOTE)
    if heading.says(Word.DATE, Word.DAY):
        return share(map(read_date, cells)) >= 0.5
    return not heading.says(Word.NOTE, Word.NAME) and share(map(date_in, cells)) > 0.8


def _by_heading(column: Column) -> Guess | None:
    heading = column.heading
    if heading.number is not None and not heading.says(Word.COUNTER):
        return None
    is_text = column.kind is Kind.TEXT
    if heading.says(Word.NOTE) and (is_text or heading.is_caption):
        return Guess(Role.NOTE)
    if heading.says(Word.RULES, Word.GAME) and _holds_rules(column):
        return Guess(Role.RULES)
    if heading.says(Word.ROUND) and _holds_rounds(column):
        return Guess(Role.ROUND)
    if heading.says(Word.GAME, Word.SESSION) and (heading.is_caption or is_text):
        return Guess(Role.GAME)
    return None


def _holds_rules(column: Column) -> bool:
    may_be_numbers = column.heading.says(Word.RULES)  # One game is called 5000.
    is_text = column.kind is Kind.TEXT or (may_be_numbers and column.kind is Kind.NUMBER)
    return is_text and all(map(is_rules, set(column.filled)))


def _holds_rounds(column: Column) -> bool:
    """`Ronda` may be a player, and `Hand` what was left in one."""
    numbers = given(column.numbers)
    if counts(numbers, in_groups=True):
        return True
    if not column.heading.is_caption:
        return column.index == 0 and (numbers == [1] or column.kind is Kind.TEXT)
    is_dense = max(numbers, default=0) - min(numbers, default=0) < len(column.cells) + 3
    return column.index == 0 or (is_dense and min(numbers, default=0) < _HIGHEST_FIRST_ROUND)


def _by_cells(column: Column, can_be_spared: bool) -> Guess | None:
    heading = column.heading
    if column.kind is Kind.TEXT:
        labels = [read_heading(cell) for cell in column.filled[:_SAMPLE]]
        for word, role in ((Word.ROUND, Role.ROUND), (Word.GAME, Role.GAME)):
            numbered = share(each.says(word) and each.number is not None for each in labels)
            if numbered >= 0.5:
                return Guess(role)
        return None
    if not can_be_spared or not counts(column.numbers, in_groups=True):
        return None
    is_count = counts(column.numbers) and given(column.numbers)[:2] != [1, 1]
    role = Role.ROUND if is_count or starts_again(column.numbers) else Role.GAME
    if not heading.text or heading.says(Word.COUNTER, Word.GAME, Word.DAY):
        return None if Word.NAME in heading.words else Guess(role)
    if heading.words and column.index:
        return None
    is_sure = len(given(column.numbers)) > 2 and given(column.numbers)[0] == 1
    return Guess(role, None if is_sure or heading.words else Role.PLAYER)


def _with_one_round(guesses: Guesses) -> Guesses:
    """Of several columns that count, the one that is called Round, or else that starts again."""
    counting = [column for column, guess in guesses.items() if guess.role is Role.ROUND]
    counting.sort(key=lambda it: (it.heading.says(Word.ROUND), starts_again(it.numbers)))
    return guesses | {column: Guess(Role.IGNORE) for column in counting[:-1]}
