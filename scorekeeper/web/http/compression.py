"""Compresses pages, styles and scripts, so that a first visit is small on a weak signal."""

import gzip
from functools import lru_cache

from flask import Flask, Response, request

_TEXT = ("text/html", "text/css", "text/javascript", "application/javascript", "image/svg+xml")
_WORTHWHILE = range(500, 1_000_000)


def install(app: Flask) -> None:
    app.after_request(_compressed)


def _compressed(response: Response) -> Response:
    if response.status_code != 200 or response.mimetype not in _TEXT:
        return response
    response.headers.add("Vary", "Accept-Encoding")
    wanted = "gzip" in request.headers.get("Accept-Encoding", "")
    if wanted and response.content_length in _WORTHWHILE:
        # Only what many phones fetch alike is worth keeping, and a ruling must not be kept at all.
        is_shared = request.endpoint in ("static", "scorecard.show")
        response.direct_passthrough = False
        response.set_data((_kept_gzip if is_shared else _gzip)(response.get_data()))
        response.headers.add("Content-Encoding", "gzip")
    return response


def _gzip(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=6, mtime=0)


_kept_gzip = lru_cache(maxsize=64)(_gzip)
