"""The real server, which also answers /bare with a Flask app that has one empty route."""

from typing import Any

from flask import Flask

from scorekeeper.cli import main
from scorekeeper.server import gateway
from scorekeeper.web import create_app


def app_with_bare_route() -> Flask:
    app, bare = create_app(), Flask(__name__)
    bare.get("/bare")(lambda: "ok")
    ours = app.wsgi_app

    def either(environ: Any, start_response: Any) -> Any:
        return (bare if environ["PATH_INFO"] == "/bare" else ours)(environ, start_response)

    app.wsgi_app = either
    return app


if __name__ == "__main__":
    gateway.create_app = app_with_bare_route
    main()
