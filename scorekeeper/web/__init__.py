"""The Flask application, with one blueprint for each subject. Only `create_app()` is offered."""

from io import BytesIO
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

from flask import Flask, Request, Response, request

from scorekeeper.config import Settings
from scorekeeper.formats.lines import MAX_BYTES
from scorekeeper.services.current import CurrentGames
from scorekeeper.services.store import Store
from scorekeeper.web.api import routes as api
from scorekeeper.web.entry import routes as entry
from scorekeeper.web.evening import routes as evening
from scorekeeper.web.exports import routes as exports
from scorekeeper.web.games import routes as games
from scorekeeper.web.history import routes as history
from scorekeeper.web.home import routes as home
from scorekeeper.web.http import assets, context, errors, guards, links, templating
from scorekeeper.web.http.context import Site
from scorekeeper.web.http.host import Host
from scorekeeper.web.imports import routes as imports
from scorekeeper.web.live import feed as live
from scorekeeper.web.offline import routes as offline
from scorekeeper.web.photos import routes as photos
from scorekeeper.web.print_and_tv import routes as print_and_tv
from scorekeeper.web.record import routes as record
from scorekeeper.web.referee import routes as referee
from scorekeeper.web.rounds import routes as rounds
from scorekeeper.web.rules import routes as rules
from scorekeeper.web.scorecard import routes as scorecard
from scorekeeper.web.share import phone_routes as share_from_phone
from scorekeeper.web.share import routes as share
from scorekeeper.web.table_host import routes as table_host

MAX_BODY = MAX_BYTES
_BEHIND_A_LINK = (
    scorecard, entry, rounds, history, rules, referee, evening, table_host, print_and_tv,
    record, exports, photos, games,
)  # fmt: skip


class _Request(Request):
    @property
    def here(self) -> str:
        """For a page's links to itself. `path` lacks whatever the application lies below."""
        return self.script_root + quote(self.path)

    @property
    def here_with_query(self) -> str:
        return self.here + self.full_path.removeprefix(self.path)

    def _get_file_stream(self, *_: object, **__: object) -> IO[bytes]:
        """Werkzeug would put an upload on a disk that may be full."""
        return BytesIO()


class _App(Flask):
    request_class = _Request

    def send_static_file(self, filename: str) -> Response:
        return assets.send(filename)

    def log_exception(self, exc_info: Any) -> None:
        """Flask would log the address, which holds the table's secret link."""
        self.logger.error("Error in %s %s", request.method, request.endpoint, exc_info=exc_info)


def create_app(settings: Settings | None = None, host: Host | None = None) -> Flask:
    """Without settings, reads them from the SCOREKEEPER_ environment variables."""
    settings = settings or Settings.from_environment()
    host = host or _computer()
    static, templates = folder_of("static"), folder_of("templates")
    release = assets.release_of(static, templates)
    app = _App(__name__, f"/static/{release}", static, template_folder=templates)
    app.jinja_env.globals["release"] = release
    app.config.update(MAX_CONTENT_LENGTH=MAX_BODY, MAX_FORM_MEMORY_SIZE=MAX_BODY)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.url_map.strict_slashes = False
    store = Store(settings.database_url, host.journal_mode)
    app.extensions["site"] = Site(settings, host, store, CurrentGames(store))
    host.install(app)
    for part in (context, templating, assets, guards, errors, links, live):
        part.install(app)
    app.register_blueprint(home.blueprint)
    app.register_blueprint(offline.blueprint)
    app.register_blueprint(api.blueprint)
    app.register_blueprint(imports.blueprint)
    app.register_blueprint(referee.blueprint, name="referee_alone")
    for subject in (*_BEHIND_A_LINK, share_from_phone if host.is_phone else share):
        app.register_blueprint(subject.blueprint, url_prefix=links.PREFIX)
    return app


def _computer() -> Host:
    """A WSGI server names no host. Loaded only then, since a phone lacks its libraries."""
    from scorekeeper.server.host import computer

    return computer()


def folder_of(name: str) -> Path:
    """Inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name
