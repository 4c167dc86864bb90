"""`scorekeeper score`."""

import json
from collections.abc import Iterator

import click

from scorekeeper.cli.files import files_argument, json_option, read_file
from scorekeeper.formats.result import result_json, unreadable_json
from scorekeeper.formats.scoresheet import game_of
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.rummy.cards import card_names, labelled
from scorekeeper.rummy.game import Game
from scorekeeper.rummy.problems import Status, UnreadableError, worst
from scorekeeper.rummy.rules.compose import title
from scorekeeper.rummy.verdicts import Verdict
from scorekeeper.rummy.words import listed, shown, signed
from scorekeeper.wording.names import Names
from scorekeeper.wording.problems import problem_text
from scorekeeper.wording.sums import caption, note

_AS_WRITTEN = Names()


@click.command()
@files_argument
@json_option
def score(files: tuple[str, ...], as_json: bool) -> None:
    """Check and score scoresheets. A FILE of - is standard input.

    Exits with 0 if every file is ok, 2 if any is unreadable, and otherwise 1.
    """
    statuses = []
    for path in files:
        if len(files) > 1 and not as_json:
            click.secho(f"== {path}", bold=True)
        statuses.append(_score_file(path, as_json))
    raise SystemExit({"ok": 0, "unreadable": 2}.get(worst(statuses), 1))


def _score_file(path: str, as_json: bool) -> Status:
    try:
        sheet = read_sheet(read_file(path))
    except UnreadableError as error:
        in_words = "\n".join(map(str, error.problems))
        click.echo(json.dumps(unreadable_json(error.problems)) if as_json else in_words)
        return "unreadable"
    game = game_of(sheet)
    in_words = "\n".join(_scorecard(game))
    click.echo(json.dumps(result_json(game, _AS_WRITTEN)) if as_json else in_words)
    return game.status


def _scorecard(game: Game) -> Iterator[str]:
    yield title(game.rules)
    for player, points in game.starts.items():
        yield _row(f"  {player} starts on", shown(points))
    for each in game.rounds:
        status = each.verdict.status
        yield f"\nRound {each.number}" + ("" if status == "ok" else f" ({status})")
        with card_names(each.round.rules.has_princesses):
            lines_of_round = [*_round(each.verdict)]
        yield from lines_of_round
    yield "\nTotals"
    for side, total in game.race.totals.items():
        yield _row(f"  {_AS_WRITTEN.side(side)}", shown(total))
    for side, lines in game.race.bonuses.items():
        bonuses = listed(f"{shown(line.points)} {caption(line, _AS_WRITTEN)}" for line in lines)
        yield f"  That of {_AS_WRITTEN.side(side)} includes {bonuses}."
    if game.race.problem:
        yield f"  ! {problem_text(game.race.problem, _AS_WRITTEN)}"
    if winners := game.race.winners:
        yield f"{_AS_WRITTEN.sides(winners)} {'wins' if len(winners) == 1 else 'share the win'}!"


def _round(verdict: Verdict) -> Iterator[str]:
    for player, points in verdict.scores.items():
        yield _row(f"  {player}" + (" (out)" if player == verdict.out else ""), shown(points))
        for line in verdict.sums.get(player, ()):
            item = f"{labelled(line.cards)}  {caption(line, _AS_WRITTEN)}".strip()
            yield f"{_row(f'      {item}', signed(line.points), 46)}  {note(line)}".rstrip()
    for problem in verdict.problems:
        yield f"  ! {problem_text(problem, _AS_WRITTEN, verdict.question)}"
    for reading in verdict.readings:
        yield "    Could be: " + ", ".join(f"{name} {shown(n)}" for name, n in reading.items())


def _row(label: str, number: str, width: int = 52) -> str:
    return f"{label:<{width - 7}} {number:>6}"
