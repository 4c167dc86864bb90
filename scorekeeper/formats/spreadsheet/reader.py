"""Reads the scores that people keep in a spreadsheet: a column a player, a row a round."""

from itertools import pairwise

from scorekeeper.formats.lines import Collector
from scorekeeper.formats.spreadsheet import cells
from scorekeeper.formats.spreadsheet.grid import Grid, Meaning, Numbers
from scorekeeper.formats.spreadsheet.rows import MAX_COLUMNS, Row, read_rows
from scorekeeper.rummy.limits import MAX_ROUNDS
from scorekeeper.rummy.names import checked_names
from scorekeeper.rummy.problems import unreadable
from scorekeeper.rummy.words import quoted, shown

_ONE_GAME = "A file holds one game, with its rounds in order and any totals last."


def read_csv(data: bytes) -> Grid:
    """Raises UnreadableError, with a problem for each line that is at fault."""
    header, rows = read_rows(data)
    notes: list[str] = []
    columns = _player_columns(header, rows, notes)
    problems = Collector()
    with problems.at(header.line):
        players = checked_names(cells.read_name(header.cell(column)) for column in columns)
    problems.check()

    rows = _score_rows(header, rows, columns, notes)
    numbers = []
    for row in rows:
        with problems.at(row.line):
            numbers.append(tuple(cells.read_score(row.cell(column)) for column in columns))
    problems.check()

    grid = Grid(players, tuple(numbers[:-1]))
    if rows and _is_totals(rows[-1], columns, numbers[-1], grid):
        notes.append(f"Line {rows[-1].line} was taken for the totals.")
        meaning = _meaning_given(rows.pop(), numbers.pop(), grid)
    else:
        meaning = None
    _check_order(header, rows, columns)
    has_start = bool(rows) and any(map(cells.says_start, _labels(rows[0], columns)))
    if len(rows) - has_start > MAX_ROUNDS:
        raise unreadable("too_large", f"A game has at most {MAX_ROUNDS} rounds.")
    if any(None in row for row in numbers[has_start:]):
        notes.append("Whoever has no number in a round sat it out.")
    return Grid(players, tuple(numbers), meaning, tuple(notes), has_start)


def _player_columns(header: Row, rows: list[Row], notes: list[str]) -> list[int]:
    columns: list[int] = []
    for column in range(MAX_COLUMNS):
        heading = header.cell(column)
        numeric = [row for row in rows if cells.is_numeric(row.cell(column))]
        counts = not columns and _counts_rounds([row.cell(column) for row in numeric])
        if cells.is_caption(heading):
            continue
        if not heading:
            if numeric and not counts:
                raise unreadable(
                    "bad_players",
                    f"Column {column + 1} has numbers but no name. Name its player, or remove it.",
                ).at(numeric[0].line)
        elif (
            (counts and len(numeric) > 2 and _can_be_spared(column, header))
            or (rows and not numeric and not any(row.cell(column) == "away" for row in rows))
            or any(cells.is_total_of(heading, header.cell(each)) for each in columns)
        ):
            notes.append(f"The column {quoted(heading)} was left out: it holds no round scores.")
        else:
            columns.append(column)
    return columns


def _counts_rounds(values: list[str]) -> bool:
    counted = [value.rstrip(".") for value in values]
    return any(counted == [str(n) for n in range(start, start + len(values))] for start in (0, 1))


def _can_be_spared(column: int, header: Row) -> bool:
    """Whether a column of 1, 2, 3 can be spared: it is the first, and two players remain."""
    return header.names > 2 and not any(header.cells[:column])


def _score_rows(header: Row, rows: list[Row], columns: list[int], notes: list[str]) -> list[Row]:
    """Without numbered rows that were never played, and without remarks under the last number."""
    rows = [row for row in rows if not all(cells.is_blank(row.cell(c)) for c in columns)]
    while rows and _is_remark(rows[-1], columns):
        notes.append(f"Line {rows.pop().line} was left out: it holds no scores.")
    for row in rows:
        if all(row.cell(column) == header.cell(column) for column in columns):
            raise unreadable("bad_line", f"The names come again here. {_ONE_GAME}").at(row.line)
    return rows


def _is_remark(row: Row, columns: list[int]) -> bool:
    return not row.numbers and sum(bool(row.cell(column)) for column in columns) == 1


def _labels(row: Row, columns: list[int]) -> list[str]:
    return [cell for column, cell in enumerate(row.cells) if cell and column < columns[0]]


def _is_labelled_total(row: Row, columns: list[int]) -> bool:
    others = (cell for column, cell in enumerate(row.cells) if column not in columns)
    return any(map(cells.says_total, others))


def _is_totals(row: Row, columns: list[int], numbers: Numbers, above: Grid) -> bool:
    if _is_labelled_total(row, columns):
        return True
    is_numbered = any(char.isdigit() for label in _labels(row, columns) for char in label)
    return not is_numbered and len(above.rows) > 1 and numbers == above.totals("scores")


def _meaning_given(row: Row, totals: Numbers, grid: Grid) -> Meaning | None:
    """A totals row either adds the numbers up or repeats the last of them."""
    meanings: tuple[Meaning, ...] = ("scores", "running")
    fitting = [
        meaning
        for meaning in meanings
        if all(said in (None, due) for said, due in zip(totals, grid.totals(meaning), strict=True))
    ]
    for player, said, due in zip(grid.players, totals, grid.totals("scores"), strict=True):
        if not fitting and said is not None and said != due:
            raise unreadable(
                "bad_line",
                f"{player}’s total is given as {shown(said)}, but the rounds add up to "
                f"{shown(due)}. Mend the numbers, or remove the totals row.",
            ).at(row.line)
    return fitting[0] if len(fitting) == 1 else None


def _check_order(header: Row, rows: list[Row], columns: list[int]) -> None:
    for row in rows:
        if _is_labelled_total(row, columns):
            raise unreadable("bad_line", f"Rounds follow these totals. {_ONE_GAME}").at(row.line)
    for column, heading in enumerate(header.cells):
        if cells.says_round(heading):
            numbered = [row for row in rows if row.cell(column).isdecimal()]
            for before, row in pairwise(numbered):
                if int(row.cell(column)) <= int(before.cell(column)):
                    message = f"Round {row.cell(column)} follows round {before.cell(column)}."
                    raise unreadable("bad_line", f"{message} {_ONE_GAME}").at(row.line)
