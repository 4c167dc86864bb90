"""Writes the phone app as static files.

    index.html, watch.html, service-worker.js         at addresses that outlast releases
    static/RELEASE/                                   scripts and styles
    python/                                           Pyodide, the libraries and our own package
    photos/                                           the photo reader's networks and their runtime
    licences/

index.html and the service worker each list the release's files, with their checksums.
"""

import gzip
import hashlib
import json
from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from scorekeeper.phone.parts import PARTS
from scorekeeper.phone.site.downloads import BuildError, Files, program
from scorekeeper.phone.site.runtime import Runtime, only, read, without, write, zipped
from scorekeeper.web import folder_of
from scorekeeper.web.http.assets import TYPES

__all__ = ["BuildError", "Runtime", "own_files", "site_files", "write_site"]

_PACKAGE = Path(__file__).parent.parent.parent
_NOT_ON_A_PHONE = (
    "*/__pycache__/*", "scorekeeper/cli/*", "scorekeeper/server/*", "scorekeeper/phone/site/*",
    "scorekeeper/rulebook/model/network.npz",
)  # fmt: skip
_FOR_SEARCH = "scorekeeper/rulebook/model/*.npz"
_FOR_PHOTOS = "scorekeeper/photo/weights/*"
_READ_AS_SOURCE = "scorekeeper/storage/migrations/*"  # by Alembic
_TYPES = TYPES | {".html": "text/html", ".mjs": "text/javascript", ".wasm": "application/wasm"}
# What is downloaded only when first used.
_PART_OF = {f"python/{name}": part for part, (_, names) in PARTS.items() for name in names}
_PART_OF["photos/*"] = "photos"


def write_site(folder: Path, relay: str, say: Callable[[str], None]) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BuildError(f"{folder} is not an empty folder. Choose a new one, or empty it.")
    program("npm")
    try:
        write(folder, site_files(own_files(), Runtime(say), relay))
    except OSError as error:
        raise BuildError(f"Cannot write the site: {error}") from error


def own_files() -> Files:
    """As in a wheel, whether this is one or a checkout."""
    files = {f"scorekeeper/{name}": data for name, data in read(_PACKAGE).items()}
    for inside in ("static", "templates"):
        files |= {f"scorekeeper/{inside}/{n}": data for n, data in read(folder_of(inside)).items()}
    return without(files, _NOT_ON_A_PHONE)


def site_files(own: Files, runtime: Runtime, relay: str) -> Files:
    files = runtime.files()
    code = without(only(own, ["*.py"]), [_READ_AS_SOURCE])
    rest = without(own, [*code, _FOR_SEARCH, _FOR_PHOTOS])
    files["python/scorekeeper.zip"] = zipped(rest | runtime.compiled(code))
    files["python/search-words.zip"] = zipped(only(own, [_FOR_SEARCH]))
    files |= {f"photos/{Path(name).name}": it for name, it in only(own, [_FOR_PHOTOS]).items()}
    release = _checksum(b"".join(files.values()))[:12]
    static = f"static/{release}"
    for name, data in own.items():
        if name.startswith("scorekeeper/static/"):
            files[name.replace("scorekeeper/static", static, 1)] = data
    files["app.webmanifest"] = _manifest(files[f"{static}/app.webmanifest"], static)
    page = partial(_page, static=static, relay=relay)
    files["watch.html"] = page("watch")
    files["index.html"] = page(
        "shell", release=_listed(release, files), megabytes=_megabytes(files)
    )
    files["service-worker.js"] = (
        f'import {{ serve }} from "./{static}/app/service-worker.js";\n'
        f"serve({json.dumps(_listed(release, files))});\n"
    ).encode()
    return files


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _listed(release: str, files: Files) -> dict[str, Any]:
    """As `Release` in static/app/release.js."""
    listed = {
        name: {
            "sha256": _checksum(data),
            "size": len(data),
            "type": _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"),
        }
        | next(({"part": it} for names, it in _PART_OF.items() if fnmatchcase(name, names)), {})
        for name, data in without(files, ["licences/*"]).items()
    }
    return {"id": release, "files": listed}


def _megabytes(files: Files) -> int:
    """Of a first visit, from a host that compresses."""
    return round(sum(len(gzip.compress(it, 1)) for it in without(files, _PART_OF).values()) / 1e6)


def _manifest(servers: bytes, static: str) -> bytes:
    manifest = json.loads(servers) | {"start_url": ".", "scope": "."}
    manifest["icons"] = [icon | {"src": f"{static}/{icon['src']}"} for icon in manifest["icons"]]
    return json.dumps(manifest, indent=2).encode()


def _page(name: str, **values: object) -> bytes:
    loader = FileSystemLoader(folder_of("templates"))
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    return templates.get_template(f"phone/{name}.html").render(values).lstrip().encode()
