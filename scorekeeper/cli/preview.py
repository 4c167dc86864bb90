"""`scorekeeper preview`."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import click

from scorekeeper.cli.files import files_argument, json_option, read_file
from scorekeeper.formats.result import misprint_json
from scorekeeper.formats.spreadsheet.dates import local_day
from scorekeeper.rummy.game.race import Totals
from scorekeeper.rummy.problems import Misprint, RefusedError, UnreadableError, unreadable
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import read_rules
from scorekeeper.rummy.words import counted, shown
from scorekeeper.wording.names import Names

Json = dict[str, Any]


@click.command()
@files_argument
@click.option(
    "--rules",
    "name",
    default="standard",
    metavar="NAME",
    help="The game that a spreadsheet is taken to record.",
)
@json_option
def preview(files: tuple[str, ...], name: str, as_json: bool) -> None:
    """Show the games that an import would find. A FILE of - is standard input.

    Exits with 2 if any file is refused, and otherwise with 0.
    """
    try:
        rules = read_rules(name)
    except UnreadableError as error:
        raise click.BadParameter(str(error), param_hint="--rules") from None
    statuses = set()
    for path in files:
        if len(files) > 1 and not as_json:
            click.secho(f"== {path}", bold=True)
        answer = _answer(path, rules)
        statuses.add(answer["status"])
        click.echo(json.dumps(answer) if as_json else "\n".join(_in_words(answer)))
    raise SystemExit(2 if "unreadable" in statuses else 0)


def _answer(path: str, rules: Rules) -> Json:
    try:
        found = _read(path, rules)
    except RefusedError as error:
        cause = error if isinstance(error, UnreadableError) else unreadable("bad_line", str(error))
        problems = [misprint_json(problem) for problem in cause.problems]
        return {"status": "unreadable", "games": [], "doubts": [], "problems": problems}
    return {"status": "ok", "games": [], "doubts": [], **found}


def _read(path: str, rules: Rules) -> Json:
    # These load pydantic, which the other commands start without.
    from scorekeeper.formats.game_file import GameFile
    from scorekeeper.formats.spreadsheet.game_files import game_files
    from scorekeeper.formats.spreadsheet.grid import Spreadsheet
    from scorekeeper.formats.spreadsheet.reader import read_spreadsheet
    from scorekeeper.formats.uploads import MAX_UPLOAD_BYTES, read_upload
    from scorekeeper.server.workbooks import open_in_child

    found = read_upload(read_file(path, MAX_UPLOAD_BYTES), open_in_child)
    if isinstance(found, GameFile):
        return {"games": [_game_json(found.started_at, found.totals(), Names())]}
    if not isinstance(found, Spreadsheet):
        games = (filed.game for filed in found.games if not filed.deleted)
        names = Names(found.table.names)
        return {"games": [_game_json(it.date, it.race.totals, names) for it in games]}
    reading = read_spreadsheet(found, rules, {})
    if reading.problems:
        raise UnreadableError(*reading.problems)
    files = game_files(reading.games, rules, {})
    left_out = [*reading.check.left_out] if reading.check else []
    extras = {"earlier_wins": dict(reading.wins), "left_out": left_out}
    return {
        "games": [_game_json(it.started_at, it.totals(), Names()) for it in files],
        "doubts": [str(doubt) for doubt in reading.choices.doubts.values()],
        **{key: value for key, value in extras.items() if value},
    }


def _game_json(moment: datetime | None, totals: Totals, names: Names) -> Json:
    return {
        "date": moment and local_day(moment).isoformat(),
        "totals": {names.side(side): total for side, total in totals.items()},
    }


def _in_words(answer: Json) -> Iterator[str]:
    for problem in answer.get("problems", ()):
        yield str(Misprint(**problem))
    if answer["games"]:
        yield counted(len(answer["games"]), "game")
    for game in answer["games"]:
        totals = ", ".join(f"{side} {shown(total)}" for side, total in game["totals"].items())
        yield f"  {game['date'] or 'No date':<10}  {totals}"
    for where in answer.get("left_out", ()):
        yield f"Left out: {where}"
    for doubt in answer["doubts"]:
        yield f"? {doubt}"
