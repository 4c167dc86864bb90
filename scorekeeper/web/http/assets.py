"""Static files, sent as they are. Their path names the release, so browsers keep each for good."""

import posixpath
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
_IMPORT = re.compile(r'^import [^;"]*"(\.[^"]+)";', re.MULTILINE)


def install(app: Flask) -> None:
    app.jinja_env.globals.update(asset=asset, modules=modules)


def release_of(*folders: Path) -> str:
    """Names the pages and scripts as a whole, so that a phone can tell that its own are old."""
    contents = (content for folder in folders for content in _files(folder).values())
    return f"{zlib.crc32(b''.join(contents)):08x}"


def asset(name: str) -> str:
    return f"{request.script_root}{current_app.static_url_path}/{name}"


def modules(name: str) -> list[str]:
    """The addresses of a module and all that it imports, for a browser to ask for at once."""
    folder = asset("")
    return [folder + each for each in _imported(_static_folder(), name)]


def send(name: str) -> Response:
    content, kind = _files(_static_folder()).get(name), TYPES.get(Path(name).suffix)
    if content is None or kind is None:
        abort(404)
    # A module is UTF-8 whatever its header says, and a stylesheet follows its page.
    return Response(content, content_type=kind, headers={"Cache-Control": f"max-age={_YEAR}"})


def _static_folder() -> Path:
    return Path(str(current_app.static_folder))


@cache
def _files(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@cache
def _imported(folder: Path, name: str) -> tuple[str, ...]:
    imports = _IMPORT.findall(_files(folder)[name].decode())
    names = (posixpath.normpath(posixpath.join(name, "..", each)) for each in imports)
    return tuple(dict.fromkeys([name, *(it for each in names for it in _imported(folder, each))]))
