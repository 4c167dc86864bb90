"""`python -m benchmarks.photos FOLDER`: the photo reader, on real photos that you supply."""

import json
import time
from collections import Counter
from pathlib import Path

import click

from benchmarks.figures import Figure, latency, report
from scorekeeper.photo.cards import find_cards
from scorekeeper.photo.pictures import open_photo
from scorekeeper.rummy.cards import written
from scorekeeper.rummy.notation import read_cards


def measure(folder: Path) -> list[Figure]:
    labels = json.loads((folder / "cards.json").read_text("utf-8"))
    counts, times = Counter[str](), []
    for name, cards in labels.items():
        start = time.perf_counter()
        sightings = find_cards(open_photo((folder / name).read_bytes()))
        times.append((time.perf_counter() - start) * 1000)
        true, read = Counter(read_cards(" ".join(cards))), Counter(each.card for each in sightings)
        missed, invented = true - read, read - true
        counts.update(
            cards=true.total(),
            found=(true & read).total(),
            invented=invented.total(),
            doubted=sum(each.doubtful for each in sightings),
            exact=true == read,
        )
        if true != read:
            faults = f"missed {written(missed.elements())}, invented {written(invented.elements())}"
            click.echo(f"{name}: {faults}", err=True)

    def share(what: str) -> str:
        return f"{counts[what] / counts['cards']:.1%} ({counts[what]} for {counts['cards']} cards)"

    return [
        Figure("Cards found", share("found"), "98%", counts["found"] >= 0.98 * counts["cards"]),
        Figure(
            "Cards invented", share("invented"), "2%", counts["invented"] <= 0.02 * counts["cards"]
        ),
        Figure("Cards flagged as doubtful", share("doubted")),
        Figure("Photos read exactly", f"{counts['exact']} of {len(labels)}"),
        latency("Opening and reading a photo", times, 99, 1000),
    ]


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """FOLDER holds photos, and a cards.json such as {"run.jpg": ["4H", "5H", "6H"]}."""
    report(measure(folder))


if __name__ == "__main__":
    main()
