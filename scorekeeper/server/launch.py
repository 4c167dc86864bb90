"""Starts the server."""

import json
import os
import socket
from contextlib import suppress
from dataclasses import replace
from typing import Any

import click
import uvicorn
from uvicorn.supervisors import Multiprocess

from scorekeeper.config import Settings
from scorekeeper.server.awake import awake_during_games
from scorekeeper.server.banner import banner
from scorekeeper.server.network import FIRST_PORT, allow_open_sockets, lan_addresses, listen
from scorekeeper.services.store import Store
from scorekeeper.services.tables import owner_key
from scorekeeper.storage.database import UnusableDatabaseError
from scorekeeper.web.http.addresses import LAN_URL_VARIABLE


def launch(settings: Settings) -> None:
    try:
        store = Store(settings.database_url)
    except UnusableDatabaseError as error:
        raise click.ClickException(str(error)) from None
    last = _recall(settings)
    listener = _listen(settings, _last_port(last))
    port = listener.getsockname()[1]
    everywhere = settings.host in ("0.0.0.0", "::")
    hosts = (lan_addresses() or ["localhost"]) if everywhere else [settings.host]
    urls = [f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}" for host in hosts]
    url = settings.public_url.rstrip("/") or urls[0]
    _remember(settings, last | {"url": url} | ({"port": port} if settings.port is None else {}))

    database = str(store.engine.url).removeprefix("sqlite:///")
    other_urls = [] if settings.public_url else urls[1:]
    for line in banner(url, owner_key(store), database, other_urls, _last_url(last)):
        click.echo(line)
    store.engine.dispose()
    os.environ.update(replace(settings, port=port).environment(), **{LAN_URL_VARIABLE: urls[0]})
    allow_open_sockets(settings.streams)
    with awake_during_games(store):
        _run(listener, settings.workers)


def _listen(settings: Settings, last_port: int) -> socket.socket:
    usual = [last_port, *range(FIRST_PORT, FIRST_PORT + 50), 0]
    try:
        return listen(settings.host, usual if settings.port is None else [settings.port])
    except OSError as error:
        raise click.ClickException(
            f"Cannot listen on {settings.host}: {error.strerror}. Try another --host or --port."
        ) from None


def _run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "scorekeeper.server.gateway:create_gateway",
        factory=True,
        workers=workers,
        access_log=False,  # Addresses hold the secret links.
        log_level="warning",
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=2,
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run([listener])


def _recall(settings: Settings) -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((settings.data_folder / "address.json").read_text("utf-8")))
    return {}


def _last_url(last: dict[str, Any]) -> str:
    url = last.get("url")
    return url if isinstance(url, str) and url.isprintable() else ""


def _last_port(last: dict[str, Any]) -> int:
    with suppress(ValueError, TypeError, KeyError):
        port = int(last["port"])
        if 0 < port < 65536:
            return port
    return FIRST_PORT


def _remember(settings: Settings, address: dict[str, Any]) -> None:
    """Browsers and printed codes know us by our port, so we keep to it."""
    with suppress(OSError):
        settings.data_folder.mkdir(parents=True, exist_ok=True)
        (settings.data_folder / "address.json").write_text(json.dumps(address), "utf-8")
