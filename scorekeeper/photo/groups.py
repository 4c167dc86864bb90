"""The heaps and fans in a picture, and the order of the cards in each."""

from itertools import combinations

from PIL import Image

from scorekeeper.photo.cards import Sighting, credible_cards
from scorekeeper.photo.contact import touch
from scorekeeper.photo.framing import sightings_in
from scorekeeper.photo.indices import Index, read_indices
from scorekeeper.photo.layout import lay_out
from scorekeeper.photo.stacking import bottom_first


def find_groups(picture: Image.Image) -> list[list[Sighting]]:
    """Cards that touch or overlap, each group from its bottom card to its top one.

    The groups come from left to right.
    """
    return group_indices(read_indices(picture), picture)


def group_indices(indices: list[Index], picture: Image.Image) -> list[list[Sighting]]:
    """The part of `find_groups` that follows the networks."""
    cards = credible_cards(indices)
    if not cards:
        return []
    plane, cards, outlines = layout = lay_out(cards, picture.size)
    if not cards:
        return []
    sightings = sightings_in(layout, picture)
    group_of = [{number} for number in range(len(cards))]
    for one, other in combinations(range(len(cards)), 2):
        if one not in group_of[other] and touch(outlines[one], outlines[other], plane, picture):
            joined = group_of[one] | group_of[other]
            for number in joined:
                group_of[number] = joined

    def stacked(group: list[int]) -> list[Sighting]:
        order = bottom_first([outlines[number] for number in group], plane.length)
        return [sightings[group[place]] for place in order]

    groups = [stacked(sorted(group)) for n, group in enumerate(group_of) if n == min(group)]
    return sorted(groups, key=lambda group: min(each.pose.x for each in group))
