"""The two addresses by which a phone gets along without the server."""

from flask import Blueprint, Response, current_app

blueprint = Blueprint("offline", __name__)


@blueprint.get("/alive")
def alive() -> Response:
    """Needs no database. No proxy's or hotspot's stand-in page has this status."""
    return Response(status=204)


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """At the root, because a worker serves only the addresses beneath its own."""
    response = current_app.send_static_file("sync/service-worker.js")
    response.headers["Cache-Control"] = "no-cache"
    return response
