"""`scorekeeper rule`."""

import json

import click

from scorekeeper.cli.files import files_argument, json_option, read_file
from scorekeeper.formats.position import read_position
from scorekeeper.formats.result import misprint_json
from scorekeeper.rummy import referee
from scorekeeper.rummy.cards import card_names
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.wording.rulings import explanation


@click.command()
@files_argument
@json_option
def rule(files: tuple[str, ...], as_json: bool) -> None:
    """Rule on a position in the middle of a round. A FILE of - is standard input.

    Exits with 0 for any verdict, and 2 if a position is unreadable.
    """
    answers = [_answer(path) for path in files]
    for answer in answers:
        click.echo(json.dumps(answer) if as_json else answer["message"])
    raise SystemExit(2 if any(answer["status"] == "unreadable" for answer in answers) else 0)


def _answer(path: str) -> dict[str, object]:
    try:
        position = read_position(read_file(path))
    except UnreadableError as error:
        return {
            "status": "unreadable",
            "problems": [misprint_json(problem) for problem in error.problems],
            "message": "\n".join(map(str, error.problems)),
        }
    ruling = referee.rule(position)
    with card_names(position.rules.has_princesses):
        message = explanation(position.question, ruling).message
    return {
        "status": "ok",
        "verdict": ruling.verdict,
        "take": [str(card.face) for card in ruling.take],
        "options": list(ruling.options),
        "message": message,
    }
