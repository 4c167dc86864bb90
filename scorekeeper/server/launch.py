"""Starts the server."""

import json
import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import click
import uvicorn
from uvicorn.supervisors import Multiprocess

from scorekeeper import photo
from scorekeeper.config import Settings
from scorekeeper.server.awake import awake_during_games
from scorekeeper.server.backup_scheduler import scheduled_backups
from scorekeeper.server.banner import PHOTOS_EXIST, banner
from scorekeeper.server.desktop import is_at_a_desktop, open_browser
from scorekeeper.server.network import (
    FIRST_PORT,
    allow_open_sockets,
    is_everywhere,
    lan_addresses,
    listen,
)
from scorekeeper.services.store import Store
from scorekeeper.services.tables import all_tables, owner_key
from scorekeeper.storage.database import UnusableDatabaseError
from scorekeeper.storage.dated_backups import DatedBackups, advice_on_damage, restoring
from scorekeeper.storage.engines import engine_for, name_of, sqlite_file
from scorekeeper.storage.soundness import is_damaged
from scorekeeper.web.http.addresses import LAN_URL_VARIABLE


def launch(settings: Settings) -> None:
    store = _open(settings)
    last = _recall(settings)
    listeners = _listen(settings, _last_port(last))
    port = listeners[0].getsockname()[1]
    hosts = (lan_addresses() or ["localhost"]) if is_everywhere(listeners[0]) else [settings.host]
    urls = [f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}" for host in hosts]
    url = settings.public_url.rstrip("/") or urls[0]
    told = {} if photo.is_installed() else {"told_of_photos": True}
    kept_port = {"port": port} if settings.port is None else {}
    _remember(settings, last | {"url": url} | kept_port | told)

    storage = [*(PHOTOS_EXIST if told.keys() - last.keys() else ()), *_storage(settings, store)]
    other_urls = [] if settings.public_url else urls[1:]
    for line in banner(url, owner_key(store), storage, other_urls, _last_url(last)):
        click.echo(line)
    if settings.browser and not last and not all_tables(store, 0, 1) and is_at_a_desktop():
        open_browser(f"{url}/new")  # Its request waits at the socket until the server is ready.
    store.engine.dispose()
    os.environ.update(replace(settings, port=port).environment(), **{LAN_URL_VARIABLE: urls[0]})
    allow_open_sockets(settings.streams)
    with scheduled_backups(settings, store.engine), awake_during_games(store):
        _run(listeners, settings.workers)


def _open(settings: Settings) -> Store:
    """Scores that went into a damaged database would be lost when it is restored."""
    try:
        file = sqlite_file(engine_for(settings.database_url))
        if file and is_damaged(file):
            raise click.ClickException(advice_on_damage(settings))
        return Store(settings.database_url)
    except UnusableDatabaseError as error:
        raise click.ClickException(str(error)) from None


def _storage(settings: Settings, store: Store) -> Iterator[str]:
    yield f"Scores are kept in {name_of(store.engine)}"
    if file := sqlite_file(store.engine):
        yield f"Backups are kept in {settings.backup_folder}"
        backups = DatedBackups(file, settings.backup_folder)
        if not all_tables(store, 0, 1) and (backup := backups.likeliest()):
            yield "There are no tables here, but a backup has some. To bring them back, run:"
            yield f"  {restoring(settings, backup)}"


def _listen(settings: Settings, last_port: int) -> list[socket.socket]:
    usual = [last_port, *range(FIRST_PORT, FIRST_PORT + 50), 0]
    try:
        return listen(settings.host, usual if settings.port is None else [settings.port])
    except OSError as error:
        raise click.ClickException(
            f"Cannot listen on {settings.host}: {error.strerror}. Try another --host or --port."
        ) from None


def _run(listeners: list[socket.socket], workers: int) -> None:
    config = uvicorn.Config(
        "scorekeeper.server.gateway:create_gateway",
        factory=True,
        workers=workers,
        access_log=False,  # Addresses hold the secret links.
        log_level="warning",
        server_header=False,
        ws="none",
        http="scorekeeper.server.connections:Connection",
        # Windows' usual loop stops listening for good after one failed accept (CPython 93821).
        loop="asyncio:SelectorEventLoop",
        timeout_graceful_shutdown=2,
    )
    _stop_cleanly_on_signals()
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, sockets=listeners).run()
        else:
            uvicorn.Server(config).run(listeners)


def _stop_cleanly_on_signals() -> None:
    """Uvicorn raises its signal again once it has stopped, which must not end the process."""
    for name in {"SIGTERM", "SIGBREAK"} & {*signal.Signals.__members__}:
        signal.signal(signal.Signals[name], signal.default_int_handler)
    # The terminal's window was closed. Under `nohup` that is no reason to stop.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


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
        settings.data_folder.mkdir(0o700, parents=True, exist_ok=True)
        (settings.data_folder / "address.json").write_text(json.dumps(address), "utf-8")
