"""Prints the figures for docs/performance.md. Exits with 1 if a goal is missed."""

from importlib import import_module

import click

from benchmarks.figures import report

SUITES = (
    "search",
    "referee",
    "rulebook",
    "touches",
    "keypad",
    "server",
    "growth",
    "rescoring",
    "live",
    "strain",
    "archive",
    "phone",
)


@click.command()
@click.argument("suites", nargs=-1, type=click.Choice(SUITES))
def main(suites: tuple[str, ...]) -> None:
    """Run the named benchmarks, or all of them."""
    modules = (import_module(f"benchmarks.{suite}") for suite in suites or SUITES)
    report(figure for module in modules for figure in module.measure())


if __name__ == "__main__":
    main()
