"""`scorekeeper serve`."""

from dataclasses import fields
from typing import Any

import click

from scorekeeper.config import Settings, variable


def setting_options() -> list[click.Parameter]:
    options: list[click.Parameter] = []
    for setting in fields(Settings):
        flag = setting.name.replace("_", "-")
        options.append(
            click.Option(
                [f"--{flag}/--no-{flag}" if setting.type is bool else f"--{flag}"],
                type=setting.metadata["kind"],
                default=setting.default,
                envvar=variable(setting.name),
                show_envvar=True,
                help=setting.metadata["help"],
            )
        )
    return options


@click.command(params=setting_options())
def serve(**settings: Any) -> None:
    """Serve the scorekeeper to the phones on this network."""
    from scorekeeper.server.launch import launch

    launch(Settings(**settings))
