"""`scorekeeper score`."""

import json
from collections.abc import Iterator

import click

from scorekeeper.cli.files import files_argument, json_option, problem_text, read_file
from scorekeeper.formats.result import Report, report_json, score_sheet, unreadable_json
from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.rummy.cards import labelled
from scorekeeper.rummy.problems import Status, UnreadableError, worst
from scorekeeper.rummy.rules.compose import title
from scorekeeper.rummy.verdicts import Verdict
from scorekeeper.rummy.words import listed, shown, signed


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
        in_words = "\n".join(map(problem_text, error.problems))
        click.echo(json.dumps(unreadable_json(error.problems)) if as_json else in_words)
        return "unreadable"
    report = score_sheet(sheet)
    click.echo(json.dumps(report_json(report)) if as_json else "\n".join(_scorecard(sheet, report)))
    return report.status


def _scorecard(sheet: Sheet, report: Report) -> Iterator[str]:
    yield title(sheet.rules)
    for number, verdict in enumerate(report.verdicts, 1):
        yield ""
        yield f"Round {number}" + ("" if verdict.status == "ok" else f" ({verdict.status})")
        yield from _round(verdict)
    yield ""
    yield "Totals"
    for side, total in report.race.totals.items():
        yield _row(f"  {side}", shown(total))
    if leader := report.race.closing_bonus_to:
        yield f"  That includes {sheet.rules.closing_bonus} to {leader} for leading."
    if report.race.problem:
        yield f"  ! {report.race.problem.message}"
    if winners := report.race.winners:
        yield f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}!"


def _round(verdict: Verdict) -> Iterator[str]:
    for player, points in verdict.scores.items():
        yield _row(f"  {player}" + (" (out)" if player == verdict.out else ""), shown(points))
        for line in verdict.sums.get(player, ()):
            item = f"{labelled(line.cards)}  {line.caption}".strip()
            yield f"{_row(f'      {item}', signed(line.points), 46)}  {line.note}".rstrip()
    for problem in verdict.problems:
        yield f"  ! {problem.message}"
    for reading in verdict.readings:
        yield "    Could be: " + ", ".join(f"{name} {shown(n)}" for name, n in reading.items())


def _row(label: str, number: str, width: int = 52) -> str:
    return f"{label:<{width - 7}} {number:>6}"
