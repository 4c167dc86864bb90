"""Writes CSV: one game round by round, or every game's result."""

import csv
import io
from collections.abc import Iterable, Sequence

from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.formats.spreadsheet.dates import NO_DATE, local_day
from scorekeeper.formats.spreadsheet.escaping import escaped
from scorekeeper.formats.spreadsheet.rules_cell import rules_cell
from scorekeeper.rummy.game.outcome import Outcome
from scorekeeper.rummy.round import Round, Side
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.options import GROUPS, OPTIONS, differences
from scorekeeper.wording.names import Names

UNFINISHED = "(not finished)"  # No name is written so, since it would get an apostrophe.
RULES = "Rules"
# Under any other rules, the same scores have the same winner as in the standard game.
_DECIDING = {*GROUPS["Winning"], OPTIONS["partners"]}


def write_csv(sheet: Sheet) -> bytes:
    """The scores are the rounds' awarded ones, so a round that is still open has no row."""
    posted = [round_ for round_ in sheet.rounds if round_.awarded]
    steps = [sheet.starts, *(round_.awarded for round_ in posted)]
    rows: list[Sequence[object]] = [["Round", *map(escaped, sheet.players)]]
    if sheet.starts:
        rows.append(["Start", *(sheet.starts.get(player, 0) for player in sheet.players)])
    rows += ([each.number, *(_cell(each, player) for player in sheet.players)] for each in posted)
    rows.append(
        ["Total", *(sum(step.get(player, 0) for step in steps) for player in sheet.players)]
    )
    if not set(differences(sheet.rules, Rules())).isdisjoint(_DECIDING):
        rows.append([RULES, rules_cell(sheet.rules), *[""] * (len(sheet.players) - 1)])
    return _encoded(rows)


def write_results(games: Sequence[Outcome], names: Names) -> bytes:
    """A row for each game. Seats take the place of players, of whom a table may have hundreds."""
    seats = range(1, max(len(game.standings) for game in games) + 1)
    pairs = [f"{word} {seat}" for seat in seats for word in ("Player", "Score")]
    rows: list[Sequence[object]] = [["Game", "Date", *pairs, "Winner", "Rules", "Note"]]
    for number, game in enumerate(games, 1):
        day = local_day(game.date) if game.date else game.year or NO_DATE
        scores = [it for side, total, _ in game.standings for it in (_side(side, names), total)]
        scores += [""] * (len(pairs) - len(scores))
        winners = "; ".join(_side(side, names) for side in game.winners) or UNFINISHED
        rows.append([number, day, *scores, winners, rules_cell(game.rules), escaped(game.note)])
    return _encoded(rows)


def _side(side: Side, names: Names) -> str:
    """A name may hold an ampersand, but never a comma."""
    members = [names[person] for person in side]
    return escaped((", " if "&" in "".join(members) else " & ").join(members))


def _cell(round_: Round, player: str) -> int | str:
    score = round_.awarded.get(player, 0)
    return "away" if player in round_.away and not score else score


def _encoded(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel assumes Windows-1252.
