"""Gives each row of a block its role, and notes what the titles above it say."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from scorekeeper.formats.spreadsheet.blocks import has_scores
from scorekeeper.formats.spreadsheet.cells import Kind, is_number, kind_of
from scorekeeper.formats.spreadsheet.choices import ROW_ROLES, SCORING, Choices, Role
from scorekeeper.formats.spreadsheet.columns import ColumnLayout
from scorekeeper.formats.spreadsheet.dates import date_in, year_in
from scorekeeper.formats.spreadsheet.grid import Row
from scorekeeper.formats.spreadsheet.headings import read_heading
from scorekeeper.formats.spreadsheet.label_columns import round_number
from scorekeeper.formats.spreadsheet.vocabulary import Word, is_other_game, plain

_NOT_WHEN_PLAYED = re.compile(r"updated|export|printed|created|generated|saved|as of|since|until")


class Divider(IntEnum):
    """What stands between a row of scores and the one before."""

    NOTHING = 0
    GAP = 1
    TITLE = 2  # or the headings again
    CHOSEN = 3  # Someone has said that a new game begins.


class LabelledRow(NamedTuple):
    row: Row
    role: Role
    divider: Divider
    title: str
    date: str  # from a title
    year: int | None


def labelled_rows(layout: ColumnLayout, choices: Choices) -> Iterator[LabelledRow]:
    block = layout.block
    roles = row_roles(layout, choices)
    titles = {row.number: _title(row, role, layout) for row, role in roles}
    only_date = _date_of_all(block.grid.name, [title for title in titles.values() if title])
    steps = [after.number - before.number for before, after in pairwise(block.rows)]
    spacing = median_low(steps or [1])  # Some files have an empty row after every row.
    divider, date, year, last = Divider.NOTHING, "", year_in(block.grid.name), 0
    title, names = "", {cell for it in layout.having(Role.NAME) for cell in it.filled}
    for row, role in roles:
        if row.number - last > spacing or (role is Role.IGNORE and _is_remark(row, names)):
            divider = max(divider, Divider.GAP)
        last = row.number
        if role in (Role.HEADING, Role.TITLE):
            own = titles[row.number]
            title, date = (f"{title} {own}", date) if divider is Divider.TITLE else (own, "")
            divider, date, year = Divider.TITLE, _date_of(own) or date, year_in(own) or year
        elif role is not Role.IGNORE:
            divider = Divider.CHOSEN if role is Role.OPENING else divider
            role = Role.SCORES if role is Role.OPENING else role
            yield LabelledRow(row, role, divider, title, date or only_date, year)
            divider = Divider.NOTHING


def _is_remark(row: Row, names: set[str]) -> bool:
    """A few words alone may be the next game's title, whatever they say."""
    first, *others = filter(None, row.cells)
    is_words = not others and kind_of(first) is Kind.TEXT and first not in names
    return is_words and not read_heading(first).says(Word.ROUND)


def _title(row: Row, role: Role, layout: ColumnLayout) -> str:
    if role is Role.TITLE:
        return " ".join(filter(None, row.cells))
    return header.title if (header := layout.block.headers.get(row.number)) else ""


def _date_of(title: str) -> str:
    return "" if _NOT_WHEN_PLAYED.search(plain(title)) else date_in(title)


def _date_of_all(sheet: str, titles: list[str]) -> str:
    """A date that is the only one and no single game's, or else the worksheet's name."""
    dated = [title for title in titles if _date_of(title)]
    if dated == titles[:1] and dated and Word.GAME not in read_heading(dated[0]).words:
        return _date_of(dated[0])
    return "" if dated else _date_of(sheet)


def row_roles(layout: ColumnLayout, choices: Choices) -> list[tuple[Row, Role]]:
    block = layout.block
    scores = [it.index for it in layout.having(*SCORING)]
    labels = [
        column.index
        for column, role in layout.roles.items()
        if role in (Role.ROUND, Role.GAME, Role.DATE)
        or (role is Role.NAME and layout.is_stacked)
        or (role is Role.IGNORE and (column.index < min(scores, default=0) or not column.filled))
    ]
    names = {plain(layout.players[column]) for column in layout.having(Role.PLAYER)}
    keys = [it.index for it in layout.having(Role.ROUND, Role.GAME, Role.DATE)]
    roles, is_top, top = [], True, next(iter(block.headers), 0)
    for row in block.rows:
        if row.number in block.headers:
            guess = Role.HEADING
        elif row.number > top and _holds_scores(row, layout, scores, keys):
            guess, is_top = _by_label([row.cells[at] for at in labels], names), False
        else:
            guess = Role.TITLE if is_top or _opens_game(row, layout) else Role.IGNORE
        roles.append((row, Role(choices.settle(block.grid.row_key(row.number), guess, ROW_ROLES))))
    return roles


def _holds_scores(row: Row, layout: ColumnLayout, scores: list[int], keys: list[int]) -> bool:
    """Words under a round's number are slips, which must be reported and not passed over."""
    cells = [row.cells[at] for at in scores]
    if any(map(is_number, cells)):
        return has_scores(row)
    words = [cell for cell in cells if kind_of(cell) is Kind.TEXT]
    slips = sum(bool(re.match(r"\W?\d", word)) for word in words)
    labels = [row.cells[at] for at in keys if row.cells[at]]
    is_full = len({*words}) > 1 or (bool(words) and layout.having(Role.ROUND) != [])
    is_counted = any(kind_of(it) is not Kind.TEXT or round_number(it) for it in labels)
    names = [read_heading(row.cells[it.index]) for it in layout.having(Role.NAME)]
    is_named = any(it.is_name for it in names) and len(words) == len(cells)
    return slips > (0 if labels else 1) or (is_full and is_counted) or is_named


def _by_label(cells: list[str], players: set[str]) -> Role:
    for label in (read_heading(cell) for cell in cells if kind_of(cell) is Kind.TEXT):
        if label.is_name:
            continue
        if label.says(Word.TOTAL) and (label.is_caption or plain(label.text).startswith("total")):
            return Role.TOTAL
        if label.is_caption and Word.START in label.words:
            return Role.START
        is_summary = label.says(Word.STATISTIC, Word.RUNNING, Word.WINNER, Word.TOTAL)
        if is_summary and (label.is_caption or label.unknown in players):
            return Role.IGNORE
    return Role.SCORES


def _opens_game(row: Row, layout: ColumnLayout) -> bool:
    """Rounds that were never played, and dates on which nobody came, open nothing."""
    text = " ".join(filter(None, row.cells))
    words = read_heading(text).words
    if Word.WINNER in words or Word.STATISTIC in words:
        return False
    if any(row.cells[column.index] for column in layout.having(Role.DATE)):
        return bool(year_in(text)) and not date_in(text)
    return bool(Word.GAME in words or _date_of(text) or year_in(text) or is_other_game(text))
