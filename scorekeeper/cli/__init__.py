"""The `scorekeeper` command. Its commands and flags are offered; these functions are internal.

Commands that need the server or the database import them when they run, so that scoring a file
starts at once.
"""

import io
import sys

import click

from scorekeeper.cli.ask import ask
from scorekeeper.cli.backups import backup, restore
from scorekeeper.cli.preview import preview
from scorekeeper.cli.read import read
from scorekeeper.cli.rule import rule
from scorekeeper.cli.rules import rules
from scorekeeper.cli.score import score
from scorekeeper.cli.serve import serve
from scorekeeper.cli.site import site


class _ServeByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@click.group(
    cls=_ServeByDefault,
    commands=[serve, score, rules, rule, ask, read, preview, backup, restore, site],
)
@click.version_option(package_name="scorekeeper")
def main() -> None:
    """Scorekeeper and rules referee for Rummy 500. With no command, starts the server."""
    for stream in (sys.stdout, sys.stderr):
        # Windows pipes default to a code page that has neither suits nor most people's names.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
