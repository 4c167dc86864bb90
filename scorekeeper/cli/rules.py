"""`scorekeeper rules`."""

import click

from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.rules.compose import read_rules
from scorekeeper.rummy.rules.presets import GAMES, HOUSE_RULES
from scorekeeper.wording.rule_sheet import full_title, how_to_play, rule_sheet


@click.command()
@click.argument("name", nargs=-1)
def rules(name: tuple[str, ...]) -> None:
    """List the games and house rules, or print a rule sheet, such as "pagat + boathouse"."""
    if not name:
        for heading, presets in (("Games", GAMES), ("House rules", HOUSE_RULES)):
            click.secho(heading, bold=True)
            for key, preset in presets.items():
                click.echo(f"  {key:<17} {preset.title}: {preset.summary}")
        return
    try:
        chosen = read_rules(" ".join(name))
    except UnreadableError as error:
        raise click.UsageError(str(error)) from None
    click.secho(full_title(chosen), bold=True)
    click.echo(click.wrap_text(how_to_play(chosen)))
    for heading, clauses in rule_sheet(chosen).items():
        click.secho(f"\n{heading}", bold=True)
        for option, words, standard in clauses:
            click.echo(f"{'*' if standard else ' '} {option.title}: {words} [{option.name}]")
    click.echo("\n* differs from standard Rummy 500")
