"""The heaps and fans in a picture, and the order of the cards in each."""

from itertools import combinations

from scorekeeper.photo.misreads import Layout
from scorekeeper.photo.networks import Pixels
from scorekeeper.photo.stacking import bottom_first
from scorekeeper.photo.touching import touch


def find_groups(layout: Layout, picture: Pixels) -> list[list[int]]:
    """The numbers of the cards that touch or overlap, from each group's bottom card to its top.

    The groups come from left to right.
    """
    plane, cards, outlines = layout
    group_of = [{number} for number in range(len(cards))]
    for one, other in combinations(range(len(cards)), 2):
        if one not in group_of[other] and touch(outlines[one], outlines[other], plane, picture):
            joined = group_of[one] | group_of[other]
            for number in joined:
                group_of[number] = joined

    def stacked(group: list[int]) -> list[int]:
        return [group[at] for at in bottom_first([outlines[n] for n in group], plane.length)]

    groups = [stacked(sorted(group)) for n, group in enumerate(group_of) if n == min(group)]
    return sorted(groups, key=lambda group: min(cards[number][0].pose.x for number in group))
