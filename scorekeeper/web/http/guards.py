"""Refuses posts from other sites, and sets the headers that keep links and pages private."""

from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

from scorekeeper.web.http.context import site
from scorekeeper.web.http.templating import HTMX_CDN


def install(app: Flask) -> None:
    cdn = HTMX_CDN if app.extensions["site"].settings.cdn else ""
    framers = "'self'" if app.extensions["site"].host.is_phone else "'none'"
    headers = {
        "Content-Security-Policy": f"default-src 'self'; script-src 'self' {cdn}; "
        "img-src 'self' data:; object-src 'none'; base-uri 'self'; form-action 'self'; "
        f"frame-ancestors {framers}",
        # Not "no-referrer", which would blank the Origin of our own forms.
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
        "X-Robots-Tag": "noindex",
    }

    @app.after_request
    def add_headers(response: Response) -> Response:
        # These mean nothing on a page's styles and scripts, and add to a first visit.
        # The service worker has an endpoint of its own, and runs under the policy.
        is_part = response.mimetype in ("text/css", "text/javascript")
        if not (is_part and request.endpoint == "static"):
            response.headers.extend(headers)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    app.before_request(_refuse_other_sites)


def _refuse_other_sites() -> None:
    """Browsers name the origin of every post. Programs, which hold no cookies, need not."""
    sender = request.headers.get("Origin")
    if request.method in ("GET", "HEAD") or sender is None:
        return
    ours = (request.host, urlsplit(site().settings.public_url).netloc or request.host)
    if sender.partition("://")[2] not in ours:
        abort(403, "That request came from another site, so nothing was changed.")
