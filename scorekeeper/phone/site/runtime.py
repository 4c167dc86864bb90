"""Pyodide and the libraries of pins.toml, as the archives that a phone downloads.

Python goes as bytecode, which starts in a third of the time. Downloading and compiling are slow,
so each result is kept in the user's cache, under a checksum of all that went into it.
"""

import hashlib
import io
import re
import tomllib
from collections.abc import Callable, Iterable
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from platformdirs import user_cache_path

from scorekeeper.phone.site.downloads import Files, npm_package, program, run, unzipped, wheels

_HERE = Path(__file__).parent
PINS = tomllib.loads((_HERE / "pins.toml").read_text("utf-8"))
_PYODIDE = PINS["pyodide"]
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_STANDARD_LIBRARY = "python_stdlib.zip"
_ANY_PLATFORM = ("manylinux_2_28_x86_64", "manylinux2014_x86_64")
_NEVER_RUN = (
    "*.dist-info/*",
    "*.data/*",
    "*.pyi",
    "*.typed",
    "*.c",
    "*.h",
    "*.a",
    "*.px?",
    "*.pyx",
)
_LICENCE = re.compile(r"[^/]+\.dist-info/(licenses/.+|(LICEN[CS]E|COPYING|NOTICE)[^/]*)")


class Runtime:
    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._pyodide = _cached(_PYODIDE, self._get_pyodide)
        self._standard_library = self._pyodide / _STANDARD_LIBRARY
        # The compiler itself starts sooner on a compiled one.
        self._standard_library = _cached([_PYODIDE], self._compile_standard_library).joinpath(
            _STANDARD_LIBRARY
        )

    def files(self) -> Files:
        """As they lie in the site, below python/, photos/ and licences/."""
        files = {f"python/{name}": (self._pyodide / name).read_bytes() for name in _PYODIDE_FILES}
        files[f"python/{_STANDARD_LIBRARY}"] = self._standard_library.read_bytes()
        files |= {f"licences/{name}": data for name, data in read(_HERE / "licences").items()}
        for name, pins in PINS["archives"].items():
            files |= read(_cached([_PYODIDE, name, pins], self._get_archive, name))
        return files | read(_cached(PINS["onnxruntime"], self._get_onnxruntime))

    def compiled(self, files: Files) -> Files:
        with TemporaryDirectory() as folder:
            write(Path(folder), files)
            script = (_HERE / "compile.mjs", self._pyodide, self._standard_library, folder)
            run("Pyodide could not compile the app", program("node"), *script)
            return read(Path(folder))

    def _get_pyodide(self) -> Files:
        self._say(f"Getting {_PYODIDE['package']}")
        return npm_package(_PYODIDE["package"], _PYODIDE["integrity"])

    def _get_onnxruntime(self) -> Files:
        pins = PINS["onnxruntime"]
        self._say(f"Getting {pins['package']}")
        files = npm_package(pins["package"], pins["integrity"])
        return {f"photos/{name}": files[f"dist/{name}"] for name in pins["files"]}

    def _compile_standard_library(self) -> Files:
        self._say("Compiling Python's standard library")
        sources = without(unzipped(self._standard_library), _PYODIDE["without"])
        return {_STANDARD_LIBRARY: zipped(self.compiled(sources))}

    def _get_archive(self, name: str) -> Files:
        self._say(f"Getting and compiling the wheels of {name}.zip")
        pins, python = PINS["archives"][name], _PYODIDE["python"]
        portable = wheels(pins.get("portable", ()), python, _ANY_PLATFORM)
        files = wheels(pins["wheels"], python, [_PYODIDE["platform"]])
        files |= without(portable, ["*.so", "*.so.*"])
        licences = {
            f"licences/{path.replace('.dist-info', '').replace('/licenses/', '/')}": data
            for path, data in files.items()
            if _LICENCE.fullmatch(path)
        }
        needed = without(files, [*_NEVER_RUN, *pins.get("without", ())])
        return {f"python/{name}.zip": zipped(self.compiled(needed)), **licences}


def without(files: Files, patterns: Iterable[str]) -> Files:
    return {
        name: data
        for name, data in files.items()
        if not any(fnmatchcase(name, pattern) for pattern in patterns)
    }


def only(files: Files, patterns: Iterable[str]) -> Files:
    others = without(files, patterns)
    return {name: data for name, data in files.items() if name not in others}


def zipped(files: Files) -> bytes:
    """With no dates, so that a phone can tell an archive that it already has."""
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)
    return packed.getvalue()


def read(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _cached(inputs: object, make: Callable[..., Files], *arguments: str) -> Path:
    """A folder that appears whole or not at all."""
    recipe = repr([inputs, _NEVER_RUN, _LICENCE]).encode() + (_HERE / "compile.mjs").read_bytes()
    cache = user_cache_path("scorekeeper", appauthor=False, ensure_exists=True)
    folder = cache / f"site-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if not folder.is_dir():
        with TemporaryDirectory(dir=cache) as scratch:
            write(draft := Path(scratch, "draft"), make(*arguments))
            with suppress(OSError):  # Another build got there first.
                draft.rename(folder)
    return folder
