"""Makes a spreadsheet's games into files that a table can keep."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.lines import Collector
from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.formats.spreadsheet.dates import noon
from scorekeeper.formats.spreadsheet.escaping import unescaped
from scorekeeper.formats.spreadsheet.imported_games import ImportedGame
from scorekeeper.formats.spreadsheet.rules_cell import read_rules_cell
from scorekeeper.formats.spreadsheet.score_lines import Scores
from scorekeeper.formats.spreadsheet.writer import UNFINISHED
from scorekeeper.rummy.limits import MAX_NOTE, MAX_POINTS, MAX_ROUNDS
from scorekeeper.rummy.names import checked_names
from scorekeeper.rummy.problems import UnreadableError, unreadable
from scorekeeper.rummy.round import Entry, Round
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import check_player_count

_NOBODY = frozenset[str]()


def game_files(
    games: Sequence[ImportedGame], rules: Rules, names: Mapping[str, str]
) -> list[GameFile]:
    """`rules` are for the games that name none, and `names` says who is known by another."""
    files, problems = [], Collector()
    for game in games:
        with problems.at(None):
            try:
                files.append(_game_file(game, rules, names, _is_over(game, games, rules)))
            except UnreadableError as error:
                raise game.place.refusal(str(error), error.problems[0].code) from None
    problems.check()
    return files


def _is_over(game: ImportedGame, games: Sequence[ImportedGame], rules: Rules) -> bool:
    """Only the last game may be going on, and not if the one before it ended short too."""
    if game.is_final:
        return game.winner != UNFINISHED
    if len(games) == 1:
        return False
    is_latest = game is games[-1] and not (game.day and game.day < (games[0].day or game.day))
    return not is_latest or not _has_ended(games[-2], rules)


def _has_ended(game: ImportedGame, rules: Rules) -> bool:
    if rules.rounds != "none":
        return len(game.rounds) >= rules.rounds
    return rules.target != "none" and max(game.totals.values()) >= rules.target


def _game_file(
    game: ImportedGame, rules: Rules, names: Mapping[str, str], is_over: bool
) -> GameFile:
    rules = read_rules_cell(game.rules) if game.rules else rules
    sides = {player: _members(names.get(player, player), rules) for player in game.players}
    # Partners sit opposite, and the first of them is given the side's scores.
    seats = _checked_names(tuple(each[at] for at in (0, 1) for each in sides.values() if each[at:]))
    check_player_count(rules, len(seats))
    _check_size(game)
    leads = dict(zip(sides, seats, strict=False))
    starts = {leads[player]: score for player, score in game.starts.items() if score}
    steps = [{leads[player]: score for player, score in each.items()} for each in game.rounds]
    partners = dict.fromkeys(seats[len(sides) :], 0)
    rounds = [_round(rules, seats, at, step | partners) for at, step in enumerate(steps, 1)]
    if game.is_final and is_over:
        starts = dict.fromkeys(seats, 0) | starts
        if winner := _winner_by_going_out(game, rules):
            entries = dict.fromkeys(seats, _entry(0))
            rounds = [Round(rules, seats, entries=entries, out=leads[winner])]
    stopped = is_over and (game.is_final or not _is_won(game, rules))
    sheet = Sheet(rules, seats, tuple(rounds), starts)
    started_at = noon(game.day) if game.day else None
    return GameFile(sheet, started_at, game.note[:MAX_NOTE], stopped, year=game.year)


def _is_won(game: ImportedGame, rules: Rules) -> bool:
    """Whether it plainly needs no stopping."""
    best, second, *_ = sorted(game.totals.values(), reverse=True)
    return _has_ended(game, rules) and best > second and rules.winner == "highest"


def _members(side: str, rules: Rules) -> list[str]:
    members = re.split("," if "," in side else " & ", side) if rules.partners else []
    return members if len(members) == 2 else [side]


def _check_size(game: ImportedGame) -> None:
    if len(game.rounds) > MAX_ROUNDS:
        raise unreadable("too_large", f"A game has at most {MAX_ROUNDS} rounds.")
    steps: list[Mapping[str, int | None]] = [game.starts, *game.rounds]
    if any(abs(score or 0) > MAX_POINTS for step in steps for score in step.values()):
        raise unreadable("too_large", f"A round scores at most {MAX_POINTS:,} points.")


def _round(rules: Rules, seats: tuple[str, ...], number: int, scores: Scores) -> Round:
    """Whoever has no number sat out, unless only the round's winner has one."""
    if len(scores) == 1 or rules.scoring == "gin":
        scores = {player: scores.get(player) or 0 for player in seats}
    entries = {
        player: _entry(score) for player in seats if (score := scores.get(player)) is not None
    }
    return Round(rules, seats, number, entries, away=frozenset(seats - entries.keys()) or _NOBODY)


def _winner_by_going_out(game: ImportedGame, rules: Rules) -> str | None:
    """Final scores make the leader the winner. Anyone else needs a round in which to go out."""
    winner, totals = unescaped(game.winner), game.totals
    if rules.winner == "highest" or rules.target == "none" or winner not in totals:
        return None
    is_led = any(total >= totals[winner] for player, total in totals.items() if player != winner)
    return winner if is_led and totals[winner] >= rules.target else None


_checked_names = lru_cache(256)(checked_names)


@lru_cache(4096)
def _entry(score: int) -> Entry:
    return Entry(total=score)
