"""Gives each column of a block its role."""

from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise
from statistics import median

from scorekeeper.formats.spreadsheet.blocks import Block
from scorekeeper.formats.spreadsheet.cells import Kind, is_label, is_number, says_away
from scorekeeper.formats.spreadsheet.choices import COLUMN_ROLES, SCORING, Choices, Role
from scorekeeper.formats.spreadsheet.columns import Column, ColumnLayout, Guess, Guesses
from scorekeeper.formats.spreadsheet.escaping import unescaped
from scorekeeper.formats.spreadsheet.grid import Row
from scorekeeper.formats.spreadsheet.headings import Heading, read_heading
from scorekeeper.formats.spreadsheet.label_columns import guess_labels
from scorekeeper.formats.spreadsheet.name_columns import find_names, guess_guests, guess_scores
from scorekeeper.formats.spreadsheet.patterns import counts, given, is_derived, share
from scorekeeper.formats.spreadsheet.player_columns import (
    IGNORE,
    PERHAPS_NOT,
    PERHAPS_PLAYER,
    PLAYER,
    guess_players,
)
from scorekeeper.formats.spreadsheet.vocabulary import Word
from scorekeeper.rummy.words import folded

_HIGHEST_ROUND = 300  # or nearly
_COUNTED = {Word.GAME.name: "Games", Word.ROUND.name: "Rounds"}


def lay_out(block: Block, choices: Choices, known: Collection[str] = ()) -> ColumnLayout:
    """`known` has the names of the table's people, folded."""
    columns = _columns(block)
    columns = columns if block.is_export else _with_numbered_names(columns, block, choices)
    guesses = _as_exported(block, columns) if block.is_export else _guesses(columns, choices)
    scoring = [column for column, guess in guesses.items() if guess.role in SCORING]
    roles, players = {}, {}
    for column in columns:
        guess = guesses.get(column, IGNORE)
        players[column] = guess.player or column.player
        is_stranger = known and len(scoring) > 2 and folded(players[column]) not in known
        if guess.otherwise and scoring:
            column.ask(guess.role, guess.otherwise, choices)
        elif guess.role is Role.PLAYER and is_stranger and not block.is_export:
            column.ask(Role.PLAYER, Role.IGNORE, choices)
        role = choices.settle(column.shared_key, guess.role, COLUMN_ROLES)
        roles[column] = Role(choices.settle(column.key, role, COLUMN_ROLES))
    return ColumnLayout(block, roles, players)


def _columns(block: Block) -> list[Column]:
    body = block.body
    body = [row for row in body if not _is_summary(row)] or body

    def under(headings: tuple[str, ...]) -> list[Column]:
        return [
            Column(at, read_heading(text), [row.cells[at] for row in body], block)
            for at, text in enumerate(headings)
        ]

    columns = under(block.headings)
    return under(("", *block.headings[:-1])) if _lacks_first_heading(columns) else columns


def _with_numbered_names(columns: list[Column], block: Block, choices: Choices) -> list[Column]:
    """In `Ann 1 | Bob 1 | Ann 2 | Bob 2` the numbers are no part of the names."""
    numbered = [it for it in columns if it.heading.is_name and it.heading.number is not None]
    numbered = [it for it in numbered if it.heading.unknown and it.heading.text[-1].isdecimal()]
    names = {it.heading.unknown for it in numbered}
    numbers = {it.heading.number for it in numbered}
    is_full = min(len(names), len(numbers)) > 1 and len(numbered) == len(names) * len(numbers)
    if not is_full or any(it.kind not in (Kind.NUMBER, Kind.EMPTY) for it in numbered):
        return columns
    word, highest = Word.ROUND, [max(given(it.numbers), default=0) for it in numbered]
    if median(highest) > _HIGHEST_ROUND:
        place = block.place._replace(column=numbered[0].index)
        doubt = f"{place}: do the numbers after the names count games or rounds?"
        word = Word[choices.settle("numbered-names", Word.GAME.name, _COUNTED, doubt)]
    headings = {it: replace(it.heading, words=frozenset({word})) for it in numbered}
    return [replace(it, heading=headings[it]) if it in headings else it for it in columns]


def _is_summary(row: Row) -> bool:
    first = next(cell for cell in row.cells if cell)
    label = read_heading(first) if is_label(first) else Heading("")
    return label.says(Word.TOTAL, Word.RUNNING, Word.STATISTIC, Word.START) and not label.is_name


def _lacks_first_heading(columns: list[Column]) -> bool:
    """R writes no heading over its row numbers, which puts every name one column too far left."""
    first, last = columns[0], columns[-1]
    is_short = first.heading.is_name and not last.heading.text and len(columns) > 2
    is_full = len(last.filled) * 2 > len(last.cells) and all(it.heading.text for it in columns[:-1])
    return is_short and is_full and (counts(first.numbers) or first.kind is Kind.DATE)


def _guesses(columns: list[Column], choices: Choices) -> Guesses:
    guesses = guess_labels(columns)
    rest = [column for column in columns if any(column.cells) and column not in guesses]
    names = [it for it in find_names(rest) if choices.answers.get(it.key, Role.NAME) == Role.NAME]
    names = [it for it in columns if it in names or choices.answers.get(it.key) == Role.NAME]
    if names and (guests := guess_guests(names, rest)):
        hosts = [it for it in rest if it.kind is Kind.NUMBER and it not in guests]
        guesses |= guests | guess_players(hosts)
    elif names:
        guesses |= guess_scores(names, rest)
        guesses |= _places(guesses)
        guesses |= _counter_of_rounds(guesses, names[0])
    else:
        guesses |= guess_players([it for it in rest if it.kind is Kind.NUMBER])
    players = [column.index for column, guess in guesses.items() if guess.role is Role.PLAYER]
    for column in columns:
        if guesses.get(column, IGNORE) != IGNORE:
            continue
        if column.heading.says(Word.WINNER) and column.heading.is_caption:
            guesses[column] = Guess(Role.WINNER)
        elif not names and column.heading.is_name and column.kind in (Kind.TEXT, Kind.EMPTY):
            guesses[column] = _named_but_not_numbers(column, players)
    return guesses


def _places(guesses: Guesses) -> Guesses:
    """Where a row is one player's, a count that moves on with every name is no round's number."""
    seats = [column for column, guess in guesses.items() if guess.role in (Role.NAME, Role.PLAYER)]
    if len(seats) != 1 or _changes(seats[0]) <= 0.5 or seats[0].heading.says(Word.WINNER):
        return {}
    counters = [column for column, guess in guesses.items() if guess.role is Role.ROUND]
    return {it: IGNORE for it in counters if _changes(it) == 1 and not it.heading.says(Word.ROUND)}


def _changes(column: Column) -> float:
    return share(after not in ("", before) for before, after in pairwise(column.cells))


def _counter_of_rounds(guesses: Guesses, names: Column) -> Guesses:
    """1, 1, 2, 2 beside Ann, Bob, Ann, Bob may count rounds as well as games."""
    games = [column for column, guess in guesses.items() if guess.role is Role.GAME]
    if not games or any(guess.role is Role.ROUND for guess in guesses.values()):
        return {}
    last = games[-1]
    if last.kind is not Kind.NUMBER or last.heading.says(Word.GAME, Word.SESSION):
        return {}
    turns = set(zip(last.cells, names.cells, strict=True))
    return {last: Guess(Role.ROUND)} if len(turns) == len(names.cells) else {}


def _named_but_not_numbers(column: Column, players: list[int]) -> Guess:
    """A player who never scored, or whose scores are words and must be refused; or no player."""
    has_some = column.index and share(map(is_number, column.filled)) >= 0.25
    if has_some or len(players) == 1 or any(map(says_away, column.cells)):
        return PLAYER if column.filled else PERHAPS_PLAYER
    is_beside = any(abs(column.index - it) == 1 for it in players)
    return PERHAPS_NOT if is_beside and len(column.cells) == len(column.filled) == 1 else IGNORE


def _as_exported(block: Block, columns: list[Column]) -> Guesses:
    """Only someone else's file that looks like ours can have a column of margins."""
    guesses = {columns[0]: Guess(Role.ROUND)}
    for column in columns[1:]:
        others = [other.numbers for other in columns[1:] if other is not column]
        is_suspect = column.heading.says(Word.STATISTIC) and len(column.filled) > 1
        guess = PLAYER
        if is_suspect and is_derived(column.numbers, others):
            guess = PERHAPS_PLAYER if block.grid.has_mark else PERHAPS_NOT
        guesses[column] = guess._replace(player=unescaped(block.headings[column.index]))
    return guesses
