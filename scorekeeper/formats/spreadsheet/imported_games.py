"""Turns each run of lines into a game's scores."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from scorekeeper.formats.spreadsheet.choices import Choices, Role
from scorekeeper.formats.spreadsheet.columns import ColumnLayout
from scorekeeper.formats.spreadsheet.game_ends import GameLines
from scorekeeper.formats.spreadsheet.grid import Place
from scorekeeper.formats.spreadsheet.score_lines import ScoreLine, Scores
from scorekeeper.rummy.words import shown

_SLIPS = {"rounds": "Go by the rounds", "totals": "Go by the total"}
_ZEROS = {"scored": "They scored 0", "away": "They did not play"}
_ALONE = {"omit": "Leave the game out", "zero": "The other player scored 0"}


@dataclass
class ImportedGame:
    """A game as a spreadsheet has it. With final scores, those are its `starts`."""

    place: Place
    players: list[str]
    starts: dict[str, int]
    rounds: list[Scores]
    is_final: bool = False
    labels: list[ScoreLine] = field(default_factory=list)  # the lines that may say more of it
    day: date | None = None
    year: int | None = None  # where the day is not known

    @property
    def cells(self) -> list[int]:
        return [cell for line in self.labels for cell in line.cells]

    @cached_property
    def totals(self) -> dict[str, int]:
        return dict.fromkeys(self.players, 0) | added([self.starts, *self.rounds])

    @property
    def winner(self) -> str:
        return self.labels[0].winner if self.is_final else ""

    @property
    def rules(self) -> str:
        return next((line.rules for line in self.labels if line.rules), "")

    @property
    def note(self) -> str:
        return "; ".join(dict.fromkeys(line.note for line in self.labels if line.note))


def added(steps: Iterable[Mapping[str, int | None]]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for step in steps:
        for player, score in step.items():
            if score is not None:
                totals[player] = totals.get(player, 0) + score
    return totals


def differences(steps: Iterable[Scores]) -> list[Scores]:
    """Each round's scores, from running totals."""
    rounds: list[Scores] = []
    totals: dict[str, int] = {}
    for step in steps:
        rounds.append({it: None if n is None else n - totals.get(it, 0) for it, n in step.items()})
        totals |= added([step])
    return rounds


def imported_games(
    runs: Sequence[GameLines], are_running: Sequence[bool], layout: ColumnLayout, choices: Choices
) -> list[ImportedGame]:
    on_top = list(dict.fromkeys(layout.players[each] for each in layout.having(Role.PLAYER)))
    everyone = list(dict.fromkeys(it for run in runs for line in run.lines for it in line.scores))
    order = {player.casefold(): seat for seat, player in enumerate(on_top)}
    known = {player.casefold() for player in everyone}
    everyone += [player for player in on_top if player.casefold() not in known]
    games = []
    for run, is_running in zip(runs, are_running, strict=True):
        found = _imported_game(run, is_running, choices)
        if len(found.players) > 2 and not layout.block.is_export and on_top:
            _drop_zeros(found, choices)
        if len(found.players) == 1 and not _seat_opponent(found, everyone, choices):
            choices.omit(found.cells)
            continue
        found.players.sort(key=lambda player: order.get(player.casefold(), len(order)))
        games.append(found)
    return games


def _imported_game(run: GameLines, is_running: bool, choices: Choices) -> ImportedGame:
    steps = [line.scores for line in run.lines]
    steps = differences(steps) if is_running else steps
    has_start = run.is_final or run.first.role is not Role.SCORES
    starts, totals = added(steps[:has_start]), added(steps)
    stated = added([run.total.scores]) if run.total else {}
    # Someone who sat out every round has a seat only if the totals give them one.
    seated = (it for step in steps for it in step if it in totals or it in stated)
    players = list(dict.fromkeys([*seated, *filter(stated.get, stated)]))
    choices.explained.update(run.total.cells if run.total else ())
    place, stated = (run.total.place, stated) if run.total else _last_running(run)
    for player in players:
        if error := stated.get(player, totals.get(player, 0)) - totals.get(player, 0):
            doubt = (
                f"{place}: {player}’s total is given as {shown(stated[player])}, but the rounds "
                f"add up to {shown(totals.get(player, 0))}."
            )
            if choices.settle("slips", "rounds", _SLIPS, doubt) == "totals":
                starts[player] = starts.get(player, 0) + error
    rounds = [{it: n for it, n in step.items() if it in players} for step in steps[has_start:]]
    return ImportedGame(run.first.place, players, starts, rounds, run.is_final, run.lines)


def _last_running(run: GameLines) -> tuple[Place, dict[str, int]]:
    """What the totals beside the scores come to, if they began with this game."""
    first, last = run.first, run.lines[-1]
    if run.is_final or not first.running or not last.running:
        return last.place, {}
    carried = Counter(first.running)
    carried.subtract(added([first.scores]))
    goes_on = all(carried[player] for player in first.running)
    return last.place, {it: n - (carried[it] if goes_on else 0) for it, n in last.running.items()}


def _drop_zeros(found: ImportedGame, choices: Choices) -> None:
    """A column of zeros may be how the file says that someone was not there."""
    steps: list[Mapping[str, int | None]] = [found.starts, *found.rounds]
    idle = [it for it in found.players if not any(step.get(it) for step in steps)]
    if not idle or len(found.players) - len(idle) < 2 or not (found.is_final or found.rounds[2:]):
        return
    doubt = f"{found.place}: {idle[0]} has 0 for the whole game. Did they play?"
    if choices.settle("zeros", "scored", _ZEROS, doubt) == "away":
        found.players = [player for player in found.players if player not in idle]
        found.starts = {it: n for it, n in found.starts.items() if it not in idle}
        found.rounds = [
            {it: n for it, n in each.items() if it not in idle} for each in found.rounds
        ]


def _seat_opponent(found: ImportedGame, everyone: list[str], choices: Choices) -> bool:
    """For a game in which only one player has a number, as when the other lost every hand."""
    others = [player for player in everyone[:3] if player not in found.players]
    options = _ALONE if len(others) == 1 else {"omit": _ALONE["omit"]}
    if len(others) != 1 or found.is_final or found.place.column:
        doubt = f"{found.place}: only {found.players[0]} has a score in this game."
        if choices.settle(f"alone-{len(options)}", "omit", options, doubt) == "omit":
            return False
    found.players += others
    return True
