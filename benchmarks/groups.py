"""`python -m benchmarks.groups`: one photo a player, on drawn scenes of simulated rounds."""

from collections import Counter
from itertools import islice
from pathlib import Path

import click

from benchmarks.figures import Figure, report
from benchmarks.grouping_cost import GroupingCost
from benchmarks.players import Player, players
from scorekeeper.photo.cards import Sighting
from scorekeeper.photo.framing import as_group
from scorekeeper.rummy.cards import written
from scorekeeper.rummy.sorting.entry import sort_entry
from training import sources
from training.artwork import Artwork
from training.chance import Chance
from training.groups import draw_groups

Groups = list[list[Sighting]]


def measure(art: Artwork, seed: str, scenes: int) -> list[Figure]:
    counts, cost = Counter[str](), GroupingCost()
    for number, player in enumerate(islice(players(seed), scenes)):
        photo = draw_groups(player.groups, art, Chance(f"{seed} {number}"), bool(player.hand))
        upright = cost.read(photo)
        turned = cost.read(photo, number % 4) if number % 4 else upright
        grouping = _grouping(turned, player)
        counts.update(grouping)
        counts.update(_sorting(upright, player))
        if not grouping["order"]:
            read = ", ".join(written(each.card for each in group) for group in turned)
            click.echo(f"{number}: {', '.join(map(written, player.groups))} as {read}", err=True)

    def share(name: str, what: str, goal: float = 0) -> Figure:
        measured = f"{counts[what] / scenes:.1%} ({counts[what]} of {scenes})"
        return Figure(name, measured, f"{goal:.0%}" if goal else "", counts[what] >= goal * scenes)

    return [
        share("Pictures with every card right", "cards"),
        share("Pictures with every group right", "groups", 0.95),
        share("Pictures with every group in order", "order", 0.9),
        share("Players who need no correction", "zones", 0.9),
        share("Players who need none and are shown no guess", "unasked"),
        share("Players with a wrong zone that is not flagged", "silent"),
        Figure("Groups flagged as a guess", f"{counts['flagged']} of {counts['shown']}"),
        Figure("Guesses that were wrong", f"{counts['misguessed']} of {counts['flagged']}"),
        cost.figure(),
    ]


def _grouping(groups: Groups, player: Player) -> dict[str, int]:
    read, true = [[each.card for each in group] for group in groups], player.groups
    return {
        "cards": sorted(card for group in read for card in group)
        == sorted(card for group in true for card in group),
        "groups": sorted(map(sorted, read)) == sorted(map(sorted, true)),
        "order": sorted(read) == sorted(true),
    }


def _sorting(groups: Groups, player: Player) -> dict[str, int]:
    """A flagged guess that is right needs no correction. A misread card needs one."""
    seen = [as_group(group) for group in groups]
    places = list(zip(seen, sort_entry(seen, player.round_so_far, player.name), strict=True))
    true = Counter((card, "table") for group in player.table for card in group)
    true.update((card, "hand") for card in player.hand)
    given = Counter((card, place.zone) for group, place in places for card in group.cards)
    held = {card for card, _ in true}
    misplaced = [
        place
        for group, place in places
        if any(card in held and (card, place.zone) in given - true for card in group.cards)
    ]
    flagged = sum(bool(place.doubt) for _, place in places)
    return {
        "zones": given == true,
        "unasked": given == true and not flagged,
        "silent": any(not place.doubt for place in misplaced),
        "shown": len(places),
        "flagged": flagged,
        "misguessed": sum(bool(place.doubt) for place in misplaced),
    }


@click.command(context_settings={"show_default": True})
@click.option("--seed", default="measuring", help="Tune on any other.")
@click.option("--scenes", default=400)
@click.option("--work", type=Path, default=".training", help="For the artwork.")
def main(seed: str, scenes: int, work: Path) -> None:
    """Draw players' cards, each with a new make of deck on a new surface, and read them."""
    sources.fetch(work / "sources")
    report(measure(Artwork(work / "sources"), seed, scenes))


if __name__ == "__main__":
    main()
