"""`scorekeeper site`."""

import re
from pathlib import Path

import click

# A page on HTTPS may reach plain HTTP only on its own machine.
_SERVER = r"https://[a-z0-9.-]+|http://localhost|http://127\.0\.0\.1"
_RELAY = re.compile(rf"(?:{_SERVER})(?::\d+)?(?:/[\w.~-]+)*", re.ASCII | re.IGNORECASE)


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--relay",
    metavar="URL",
    default="https://ntfy.sh",
    show_default=True,
    help="The ntfy server that Share live uses.",
)
def site(folder: Path, relay: str) -> None:
    """Write the phone app into a new or empty folder, as static files for any HTTPS host."""
    from scorekeeper.phone.site import BuildError, write_site

    if not _RELAY.fullmatch(relay := relay.rstrip("/")):
        advice = "Give the server’s address alone, such as https://ntfy.example.org."
        raise click.BadParameter(advice, param_hint="--relay")
    try:
        write_site(folder, relay, lambda step: click.echo(f"{step}…", err=True))
    except BuildError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Wrote the phone app to {folder}. Publish that folder at any HTTPS address.")
