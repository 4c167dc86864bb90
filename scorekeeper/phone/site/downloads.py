"""Gets Pyodide from npm and wheels from pip, through those programs and their own settings."""

import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

Files = dict[str, bytes]  # by their paths


class BuildError(Exception):
    """The message says why, in words for whoever builds the site."""


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise BuildError(
        f"Building the phone app needs {name}, which is not on the PATH. "
        "Install Node.js, which comes with npm, from https://nodejs.org."
    )


def run(failure: str, *command: str | Path, folder: str | None = None) -> None:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise BuildError(f"{failure}:\n{done.stderr.strip()[-2000:]}")


def npm_package(package: str, integrity: str) -> Files:
    with TemporaryDirectory() as folder:
        command = (program("npm"), "pack", "--ignore-scripts", "--loglevel=error", package)
        run(f"npm could not get {package}", *command, folder=folder)
        (packed,) = Path(folder).glob("*.tgz")
        digest = base64.b64encode(hashlib.sha512(packed.read_bytes()).digest()).decode()
        if integrity != f"sha512-{digest}":
            raise BuildError(f"What npm gave as {package} does not have the pinned checksum.")
        with tarfile.open(packed) as archive:
            return {
                member.name.removeprefix("package/"): file.read()
                for member in archive
                if (file := archive.extractfile(member))
            }


def wheels(requirements: Sequence[str], python: str, platforms: Sequence[str]) -> Files:
    """Their files, as they would be installed."""
    if not requirements:
        return {}
    with TemporaryDirectory() as folder:
        run(
            f"pip could not get {', '.join(requirements)}",
            *(sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", folder),
            *("--only-binary=:all:", "--implementation=cp", f"--python-version={python}"),
            *(f"--platform={platform}" for platform in platforms),
            *requirements,
        )
        return {
            name: data
            for wheel in sorted(Path(folder).iterdir())
            for name, data in unzipped(wheel).items()
        }


def unzipped(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {it.filename: archive.read(it) for it in archive.infolist() if not it.is_dir()}
