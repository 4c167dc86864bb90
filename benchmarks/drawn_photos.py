"""`python -m benchmarks.drawn_photos`: one player's cards, and whole tables, as rounds end.

Each picture has a new make of deck and surface, from the generator and fonts that the networks
were trained with, and a camera tilted by up to 35 degrees. Rounds are simulated, in the standard
game. Lay-offs lie in front of their player, groups do not touch, and each card shows an index.
A table has two to four players, a pile and a stock. One player's photo has none of those, and
players in earlier seats have entered. Any doubt, unread card or "move closer" is a question.
"""

import time
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

from benchmarks.figures import Figure, report
from benchmarks.players import Ended, ended_round
from scorekeeper.photo import native
from scorekeeper.photo.decoding import open_photo
from scorekeeper.photo.seen import SeenPhoto
from scorekeeper.rummy.cards import faces
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.sorting import UNREAD
from scorekeeper.rummy.sorting.choosing import entries_of
from scorekeeper.rummy.sorting.entry import sort_entry
from scorekeeper.rummy.sorting.rereading import reread
from scorekeeper.rummy.sorting.table import sort_table
from training import layouts, pictures, sources
from training.artwork import Artwork
from training.chance import Chance


class Scene(NamedTuple):
    jpeg: bytes
    ended: Ended
    players: tuple[str, ...]  # one, or all


def one_player(art: Artwork, chance: Chance) -> Scene:
    ended = ended_round(chance, chance.choice([2, 3, 3, 4, 4, 5]))
    name = chance.choice(ended.names)
    lay_out = partial(layouts.one_player, ended.holding(name), chance)
    return Scene(pictures.draw(lay_out, art, chance, pictures.ONE_PLAYER), ended, (name,))


def whole_table(art: Artwork, chance: Chance) -> Scene:
    ended = ended_round(chance, chance.randint(2, 4))
    holdings = [ended.holding(name) for name in ended.names]
    lay_out = partial(layouts.whole_table, holdings, ended.pile, chance)
    return Scene(pictures.draw(lay_out, art, chance, pictures.WHOLE_TABLE), ended, ended.names)


def judged(scene: Scene, seen: SeenPhoto) -> dict[str, bool]:
    """A misread card needs a correction, and so does an unread one."""
    _, ended, players = scene
    round_: Round = ended.round_before(players[0])
    groups, surplus = reread(seen.groups, round_)
    if len(players) > 1:
        places = sort_table(groups, round_, players, {})
    else:
        places = sort_entry(groups, round_, players[0])
    given = entries_of(groups, places, round_, players)
    counted = [
        card for it, place in zip(groups, places, strict=True) if place.player for card in it.seen
    ]
    is_asked = bool(surplus) or seen.is_too_far or any(place.doubt for place in places)
    is_asked |= any(card.is_doubtful or card.card == UNREAD for card in counted)
    pairs = [(given[name], ended.entry(name)) for name in players]
    is_right = all(
        (sorted(faces(read.table_cards)), sorted(read.hand))
        == (sorted(true.table_cards), sorted(true.hand))
        for read, true in pairs
    )

    def score(entry) -> int:
        return sum(map(round_.rules.value, entry.table_cards)) - sum(
            map(round_.rules.value, entry.hand)
        )

    is_misscored = any(score(read) != score(true) for read, true in pairs)
    return {"right": is_right, "unasked": not is_asked, "silent": is_misscored and not is_asked}


def measure(name: str, scenes: list[Scene]) -> tuple[list[Figure], float]:
    """With the median processor time for opening, reading and sorting a photo."""
    counts, times = Counter[str](), []
    for scene in scenes:
        start = time.process_time()
        counts.update(judged(scene, native.read(open_photo(scene.jpeg))))
        times.append(time.process_time() - start)

    def share(what: str) -> str:
        return f"{counts[what] / len(scenes):.0%} ({counts[what]} of {len(scenes)})"

    right, unasked, silent = (counts[what] / len(scenes) for what in ("right", "unasked", "silent"))
    return [
        Figure(f"{name}: no correction needed", share("right"), "90%", right >= 0.9),
        Figure(f"{name}: no question asked", share("unasked"), "75%", unasked >= 0.75),
        Figure(
            f"{name}: a wrong score and no question", share("silent"), "under 1%", silent < 0.01
        ),
    ], median(times)


@click.command(context_settings={"show_default": True})
@click.option("--seed", default="measuring", help="Tune on any other.")
@click.option("--scenes", default=100, help="Of each kind.")
@click.option("--work", type=Path, default=".training", help="For the artwork.")
def main(seed: str, scenes: int, work: Path) -> None:
    """Draw the ends of rounds, each with a new make of deck on a new surface, and read them."""
    sources.fetch(work / "sources")
    art = Artwork(work / "sources")
    (own, own_time), (whole, whole_time) = (
        measure(name, [draw(art, Chance(f"{seed} {name} {number}")) for number in range(scenes)])
        for name, draw in (("One player", one_player), ("Whole table", whole_table))
    )
    ratio = whole_time / own_time
    times = f"{ratio:.1f} ({whole_time * 1000:.0f} ms and {own_time * 1000:.0f} ms)"
    report([*own, *whole, Figure("A table's time against one player's", times, "3", ratio <= 3)])


if __name__ == "__main__":
    main()
