"""Archives that a phone downloads and unpacks only when something imports from them."""

import importlib
import io
from collections.abc import Mapping, Sequence
from importlib.abc import MetaPathFinder
from pathlib import Path
from zipfile import ZipFile

from scorekeeper.phone import errands

# For each part, the modules whose import needs it, and its archives in the site's python/.
PARTS: Mapping[str, tuple[Sequence[str], Sequence[str]]] = {
    "search": (("numpy", "snowballstemmer"), ("search.zip", "search-words.zip")),
}
_BESIDE_US = Path(__file__).parents[2]  # Some archives add to our own package.


class MissingPartError(ModuleNotFoundError):
    def __init__(self, part: str) -> None:
        super().__init__(
            f"{part.capitalize()} must be downloaded once, and that could not be done. "
            "Try again with a connection. Everything else works without one."
        )


class PartFinder(MetaPathFinder):
    """Finds nothing itself. It stands before the usual finders, and puts the files in their way."""

    def __init__(self) -> None:
        self._unpacked: set[str] = set()

    def find_spec(self, fullname: str, path: object, target: object = None) -> None:
        for part, (modules, archives) in PARTS.items():
            if fullname in modules and part not in self._unpacked:
                for archive in [_download(part, name) for name in archives]:
                    ZipFile(io.BytesIO(archive)).extractall(_BESIDE_US)
                importlib.invalidate_caches()
                self._unpacked.add(part)


def _download(part: str, name: str) -> bytes:
    if archive := errands.run("download", f"python/{name}".encode()):
        return archive
    raise MissingPartError(part)
