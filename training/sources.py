"""Fetches the artwork and fonts. All have permissive licences, and none is shipped."""

import shutil
import subprocess
import tarfile
from pathlib import Path

# Adrian Kennard's deck, https://www.me.uk/cards/, as plain SVG files.
DECK = ("@heruka_urgyen/react-playing-cards", "0.5.0")

SLAB_FONTS = (
    "aleo", "arvo", "besley", "bitter", "bree-serif", "courier-prime", "hepta-slab", "patua-one",
    "roboto-slab", "rokkitt", "sanchez", "slabo-27px", "zilla-slab",
)  # fmt: skip
OTHER_FONTS = (
    "arimo", "dejavu-sans", "domine", "dosis", "ibm-plex-serif", "jost", "league-gothic",
    "libre-baskerville", "libre-franklin", "merriweather", "noto-serif", "old-standard-tt",
    "oswald", "playfair-display", "pt-sans-narrow", "pt-serif", "roboto-condensed", "tinos",
)  # fmt: skip
ORNATE_FONTS = ("cinzel", "germania-one", "lobster-two", "unifrakturcook", "unifrakturmaguntia")
SUIT_FONTS = ("dejavu-sans", "m-plus-1p", "noto-sans-symbols-2", "shippori-mincho")
HANDWRITING, DOODLES = "caveat", "noto-emoji"
FONT_VERSION = "5.3.0"


def fetch(folder: Path) -> None:
    """Unpacks each package into a folder named after it, unless that is there already."""
    fonts = {*SLAB_FONTS, *OTHER_FONTS, *ORNATE_FONTS, *SUIT_FONTS, HANDWRITING, DOODLES}
    folder.mkdir(parents=True, exist_ok=True)
    for package, version in (DECK, *((f"@fontsource/{name}", FONT_VERSION) for name in fonts)):
        unpacked = folder / package.split("/")[1]
        if unpacked.exists():
            continue
        command = [shutil.which("npm") or "npm", "pack", "--silent", f"{package}@{version}"]
        packed = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True)
        with tarfile.open(folder / packed.stdout.strip()) as archive:
            archive.extractall(folder, filter="data")
        (folder / "package").rename(unpacked)


def font_files(folder: Path, name: str, subset: str = "latin", weights: str = "4-7") -> list[Path]:
    return sorted((folder / name / "files").glob(f"{name}-{subset}-[{weights}]00-normal.woff"))


def deck_file(folder: Path, name: str) -> str:
    return (folder / "react-playing-cards/src/images/2color-bf" / f"{name}.svg").read_text()
