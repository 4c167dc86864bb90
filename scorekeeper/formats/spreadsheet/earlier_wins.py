"""Finds the wins that a file counts without giving their games, and offers to keep them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from scorekeeper.formats.spreadsheet.cells import Kind, kind_of, whole_number
from scorekeeper.formats.spreadsheet.choices import Choices, Role
from scorekeeper.formats.spreadsheet.columns import ColumnLayout
from scorekeeper.formats.spreadsheet.grid import Place
from scorekeeper.formats.spreadsheet.headings import read_heading
from scorekeeper.formats.spreadsheet.imported_games import ImportedGame, added
from scorekeeper.formats.spreadsheet.score_lines import ScoreLine, Spellings
from scorekeeper.formats.spreadsheet.vocabulary import Word, says_wins
from scorekeeper.rummy.words import listed

_OPTIONS = {"wins": "Keep them as earlier wins", "omit": "Leave them out"}
_MOST_WINS = 3000  # More are points.


def earlier_wins(
    lines: list[ScoreLine], layouts: list[ColumnLayout], won: Counter[str], choices: Choices
) -> Counter[str]:
    """From lines that count wins, or from standings that go beyond the games that were `won`."""
    wins, spellings = Counter(added(line.scores for line in lines)), Spellings(won)
    if wins == won and all(line.cells and line.role is Role.SCORES for line in lines):
        wins.clear()  # They sum up the file's own games.
    for layout in layouts:
        stated = Counter[str]()
        for name, count in _stated(layout):
            stated[spellings[name]] += count
        if len(stated) > 1 and stated.total() > wins.total() + won.total():
            wins = stated - won
    choices.explained.update(cell for line in lines for cell in line.cells)
    if not (wins := +wins) and "wins" not in choices.answers:
        return wins
    counts = f": {listed(f'{name} {n:,}' for name, n in [*wins.items()][:8])}" if wins else ""
    doubt = f"Some numbers look like counts of games won, with no scores{counts}."
    are_lines = not wins or any(line.cells and line.role is Role.SCORES for line in lines)
    options = _OPTIONS | {"scores": "They are scores"} if are_lines else _OPTIONS
    guess = "wins" if max(wins.values(), default=0) <= _MOST_WINS else "omit"
    if choices.settle("wins", guess, options, doubt) != "omit":
        return wins
    choices.explained.difference_update(cell for line in lines for cell in line.cells)
    choices.omit(cell for line in lines for cell in line.cells)
    return Counter()


def games_led(games: Sequence[ImportedGame], *, is_lowest: bool = False) -> Counter[str]:
    best = min if is_lowest else max
    return Counter(best(game.totals, key=game.totals.__getitem__) for game in games)


def unscored_wins(lines: list[ScoreLine], layout: ColumnLayout) -> Iterator[ScoreLine]:
    """A game with a winner, whose scores were lost."""
    players, scored = {it for line in lines for it in line.scores}, {it.place.row for it in lines}
    labels = layout.having(Role.DATE, Role.GAME)
    for column in [] if layout.is_stacked else layout.having(Role.WINNER)[:1]:
        for number, cells in layout.block.rows:
            is_other = number in scored or number in layout.block.headers
            is_game = not is_other and any(cells[it.index] for it in labels)
            if is_game and (winner := cells[column.index]) in players:
                yield ScoreLine(Place(layout.block.grid, number), Role.SCORES, scores={winner: 1})


def _stated(layout: ColumnLayout) -> Iterator[tuple[str, int]]:
    """Each number whose heading or label says wins, with the name that the other one gives."""
    headings = [column.heading for column in layout.roles]
    is_standings = not layout.has_players
    for _, cells in layout.block.rows:
        label = read_heading(next((it for it in cells if kind_of(it) is Kind.TEXT), ""))
        if label.says(Word.TOTAL) or not (is_standings or says_wins(label.text)):
            continue
        for heading, cell in zip(headings, cells, strict=True):
            said, other = (label, heading) if says_wins(label.text) else (heading, label)
            name = said.owner if said.unknown else other.text if other.is_name else ""
            if name and says_wins(said.text) and (count := whole_number(cell)):
                yield name, count
