"""Prints the table of docs/performance.md. Exits with 1 if a goal is missed."""

from importlib import import_module

import click

SUITES = ("search", "referee", "rulebook", "keypad", "server")


@click.command()
@click.argument("suites", nargs=-1, type=click.Choice(SUITES))
def main(suites: tuple[str, ...]) -> None:
    """Run the named benchmarks, or all of them."""
    click.echo("| What | Measured | Goal |\n|---|---|---|")
    met = True
    for suite in suites or SUITES:
        for figure in import_module(f"benchmarks.{suite}").measure():
            click.echo(figure)
            met &= figure.met
    raise SystemExit(not met)


if __name__ == "__main__":
    main()
