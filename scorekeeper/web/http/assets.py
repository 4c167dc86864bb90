"""Static files, at addresses that change with them so that browsers may keep each copy for good.

Styles and scripts are many small files, and a page gets them joined into a few, without their
indentation and the lines that hold only a comment.
"""

import re
import zlib
from functools import cache
from pathlib import Path

from flask import Flask, Response, abort, current_app, request

_YEAR = 365 * 24 * 3600
# Not the system's own list: Windows often calls a script plain text, and it would then not run.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
}
# No string in a script may run over a line's end, or this would reach into it.
_FOR_READERS = re.compile(rb"^\s*(?://.*\n|/\*.*\*/\s*\n)|^\s+", re.MULTILINE)


def install(app: Flask) -> None:
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = _YEAR
    app.jinja_env.globals.update(asset=asset, joined=joined, release=_release(app))
    app.add_url_rule("/static/joined/<path:names>", "joined", _send_joined)


def asset(name: str) -> str:
    return f"{request.script_root}/static/{name}?v={_checksum(current_app.static_folder, name)}"


def joined(*names: str) -> str:
    checksum = _checksum(current_app.static_folder, *names)
    return f"{request.script_root}/static/joined/{','.join(names)}?v={checksum}"


def typed(response: Response, name: str) -> Response:
    response.mimetype = TYPES.get(Path(name).suffix, "application/octet-stream")
    return response


def _release(app: Flask) -> str:
    """Names the pages and scripts as a whole, so that a phone can tell that its own are old."""
    folders = (app.static_folder, str(app.template_folder))
    return "".join(_checksum(folder, *sorted(_files(folder))) for folder in folders)


def _send_joined(names: str) -> Response:
    files, wanted = _files(current_app.static_folder), dict.fromkeys(names.split(","))
    suffix = Path(names).suffix
    if suffix not in (".css", ".js") or not all(n in files and n.endswith(suffix) for n in wanted):
        abort(404)
    headers = {"Cache-Control": f"public, max-age={_YEAR}"}
    body = _FOR_READERS.sub(b"", b"".join(files[name] for name in wanted))
    return Response(body, mimetype=TYPES[suffix], headers=headers)


@cache
def _files(folder: str) -> dict[str, bytes]:
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@cache
def _checksum(folder: str, *names: str) -> str:
    return f"{zlib.crc32(b''.join(_files(folder)[name] for name in names)):x}"
