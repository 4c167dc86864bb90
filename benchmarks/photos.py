"""`python -m benchmarks.photos FOLDER`: the photo reader, on real photos that you supply."""

import json
from collections import Counter
from functools import partial
from pathlib import Path

import click
from PIL import Image

from benchmarks.figures import Figure, report
from benchmarks.stopwatch import Stopwatch
from scorekeeper.photo import native
from scorekeeper.photo.decoding import open_photo
from scorekeeper.rummy.cards import written
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.sorting import UNREAD


def measure(folder: Path) -> list[Figure]:
    labels = json.loads((folder / "cards.json").read_text("utf-8"))
    # Reading is compiled arithmetic on pixels, which the pure-Python yardstick would not follow.
    resize = partial(Image.new("RGB", (2000, 1500)).resize, (1000, 750), Image.Resampling.LANCZOS)
    counts, watch = Counter[str](), Stopwatch(resize, "resizings")
    for name, cards in labels.items():
        seen = watch.time(lambda file=folder / name: native.read(open_photo(file.read_bytes())))
        named = [each for each in seen.cards if each.card != UNREAD]
        is_warned = seen.is_too_far or any(it.is_doubtful or it not in named for it in seen.cards)
        true, read = Counter(read_cards(" ".join(cards))), Counter(each.card for each in named)
        missed, invented = true - read, read - true
        counts.update(
            cards=true.total(),
            found=(true & read).total(),
            invented=invented.total(),
            silent=true != read and not is_warned,
            needless=true == read and is_warned,
            exact=true == read,
        )
        if true != read:
            faults = f"missed {written(missed.elements())}, invented {written(invented.elements())}"
            click.echo(f"{name}: {faults}", err=True)

    def share(what: str) -> str:
        return f"{counts[what] / counts['cards']:.1%} ({counts[what]} for {counts['cards']} cards)"

    def photos(name: str, what: str, most: float) -> Figure:
        measured = f"{counts[what]} of {len(labels)}"
        return Figure(name, measured, f"{most:.0%}", counts[what] <= most * len(labels))

    return [
        Figure("Cards found", share("found"), "98%", counts["found"] >= 0.98 * counts["cards"]),
        Figure(
            "Cards invented", share("invented"), "2%", counts["invented"] <= 0.02 * counts["cards"]
        ),
        photos("Photos wrong without a warning", "silent", 0.05),
        photos("Photos right, with a needless warning", "needless", 0.2),
        Figure("Photos read exactly", f"{counts['exact']} of {len(labels)}"),
        watch.figure("Opening and reading a photo", {50: 6}),
    ]


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """FOLDER holds photos, and a cards.json such as {"run.jpg": ["4H", "5H", "6H"]}."""
    report(measure(folder))


if __name__ == "__main__":
    main()
