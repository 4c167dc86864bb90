"""The `scorekeeper` command. Its commands and flags are offered; these functions are internal.

Commands that need the server or the database import them when they run, so that scoring a file
starts at once.
"""

import io
import sys

import click

from scorekeeper.cli.score import score


@click.group()
@click.version_option(package_name="scorekeeper")
def main() -> None:
    """Scorekeeper and rules referee for Rummy 500. With no command, starts the server."""
    for stream in (sys.stdout, sys.stderr):
        # Windows pipes default to a code page that has neither suits nor most people's names.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


main.add_command(score)
