"""`scorekeeper site`."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
def site(folder: Path) -> None:
    """Write the phone app into a new or empty folder, as static files for any HTTPS host."""
    from scorekeeper.phone.site import BuildError, write_site

    try:
        write_site(folder, lambda step: click.echo(f"{step}…", err=True))
    except BuildError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Wrote the phone app to {folder}. Publish that folder at any HTTPS address.")
