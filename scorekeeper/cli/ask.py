"""`scorekeeper ask`."""

import json

import click

from scorekeeper.cli.files import json_option
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.rules.compose import read_rules
from scorekeeper.rummy.words import listed


@click.command()
@click.argument("words", metavar="WORDS...", nargs=-1, required=True)
@click.option(
    "--rules", "names", default="standard", help='A game and house rules: "pagat + boathouse".'
)
@json_option
def ask(words: tuple[str, ...], names: str, as_json: bool) -> None:
    """Search the rulebook in your own words."""
    from scorekeeper.rulebook import search

    try:
        rules = read_rules(names)
    except UnreadableError as error:
        raise click.BadParameter(str(error), param_hint="--rules") from None
    answers, fit = search(" ".join(words), rules)
    found = []
    for answer in answers:
        parts = [answer.answer, answer.example and f"Example: {answer.example}", answer.elsewhere]
        if answer.options:
            parts.append(f"To play it otherwise, change {listed(answer.options, 'or')}.")
        text = " ".join(filter(None, parts))
        found.append({"topic": answer.topic, "question": answer.question, "answer": text})
    if as_json:
        click.echo(json.dumps({"answers": [] if fit == "none" else found, "clear": fit == "clear"}))
    elif not found:
        click.echo("Nothing in the rulebook fits that. Try other words, such as “joker” or “pile”.")
    elif fit == "clear":
        click.secho(found[0]["question"], bold=True)
        click.echo(click.wrap_text(found[0]["answer"]))
        _list_questions("\nYou can also ask:", found[1:])
    else:
        doubt = "Nothing in the rulebook fits" if fit == "none" else "No answer clearly fits"
        _list_questions(f"{doubt} that. The nearest questions, which you can ask:", found)


def _list_questions(heading: str, found: list[dict[str, str]]) -> None:
    click.echo("\n  ".join([heading, *(each["question"] for each in found)]))
