"""The application, as static/app/worker.js calls it. Only plain values pass between the two."""

import gc
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from flask import Flask
from werkzeug.test import EnvironBuilder, run_wsgi_app

from scorekeeper.config import Settings
from scorekeeper.phone import errands, tables
from scorekeeper.phone.host import REFUSAL, phone
from scorekeeper.phone.parts import PartFinder
from scorekeeper.storage import backups
from scorekeeper.storage.errors import FormatError, UnusableDatabaseError
from scorekeeper.web import create_app
from scorekeeper.web.http.context import Site

Plain = Mapping[str, Any]  # static/app/messages.js has the shapes.
_FULL = "This phone’s storage is full, so that was not saved. Make some room."
_REFUSED = "The browser would not store that, so it was not saved. Close it and open it again."


class Phone:
    def __init__(self, folder: str, address: str) -> None:
        self._settings = Settings(data_dir=folder, cdn=False)
        self._address = address
        self._app: Flask | None = None
        self._cookies = ""

    def open(self) -> str | None:
        """Gives the reason, if it cannot."""
        try:
            self._app = create_app(self._settings, phone())
        except FormatError as error:
            return str(error)
        except UnusableDatabaseError as error:
            return f"The scores on this phone cannot be opened. Restore a backup. ({error})"
        return None

    def close(self) -> None:
        if self._app:
            self._site.store.engine.dispose()
        self._app = None

    def playing(self) -> Plain | None:
        """To be called after opening, and after each change."""
        self._cookies = tables.cookie_header(self._site)
        if not (now := tables.table_in_play(self._site)):
            return None
        link = f"{self._address}/play/{now.row.play_token}"
        return {"link": link, "gameId": now.game.id, "isOver": now.game.is_over}

    def answer(self, sent: Plain, done: Iterable[Plain]) -> Plain:
        try:
            with errands.done(done):
                return self._answer(sent)
        except errands.Needed as errand:
            return {"errand": {"name": errand.name, "data": errand.data}}

    def refuse(self, sent: Plain, is_full: bool) -> Plain:
        """Says that what the request changed could not be stored, and has been dropped."""
        reason = _FULL if is_full else _REFUSED
        return self._answer(sent, {REFUSAL: f"{reason} Scores saved earlier are safe."})

    def restore(self, backup: memoryview) -> str | None:
        """Gives the reason, if it cannot."""
        with TemporaryDirectory() as scratch:
            (file := Path(scratch, "backup")).write_bytes(backup)
            try:
                url, folder = self._settings.database_url, self._settings.data_folder
                backups.restore(url, file, folder, phone().journal_mode)
            except UnusableDatabaseError as error:
                return str(error).replace(str(file), "That file")
        return None

    @property
    def _site(self) -> Site:
        site: Site = self._opened.extensions["site"]
        return site

    @property
    def _opened(self) -> Flask:
        if not self._app:
            raise RuntimeError("The database is not open.")
        return self._app

    def _answer(self, sent: Plain, environ: Plain | None = None) -> Plain:
        path, _, query = sent["url"].removeprefix(self._address).partition("#")[0].partition("?")
        request = EnvironBuilder(
            path,
            self._address,
            query,
            sent["method"],
            data=bytes(sent["body"]),
            headers=[*map(tuple, sent["headers"]), ("Cookie", self._cookies)],
            # Left escaped, since Flask puts it into addresses as it is.
            environ_overrides={"SCRIPT_NAME": urlsplit(self._address).path, **(environ or {})},
        )
        body, status, headers = run_wsgi_app(self._opened, request.get_environ(), buffered=True)
        answer = {"status": int(status[:3]), "headers": [*headers], "body": b"".join(body)}
        return {"answer": answer}


def start(folder: str, address: str) -> Phone:
    """Once, in a new interpreter."""
    sys.meta_path.insert(0, PartFinder())
    gc.freeze()  # Or each full collection would look through our libraries.
    gc.enable()
    return Phone(folder, address)
