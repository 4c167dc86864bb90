"""Everyone's groups at the end of a round: whose each is, and whether it is down or in hand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from scorekeeper.rummy.round import Round
from scorekeeper.rummy.sorting import LEFT_OUT, Group, Sorted
from scorekeeper.rummy.sorting.choosing import Sorting, choose
from scorekeeper.rummy.sorting.entry import placed
from scorekeeper.rummy.sorting.hands import NOBODY_OUT, Choice, Own, hand_choices
from scorekeeper.rummy.sorting.kinds import Kind, kinds_of
from scorekeeper.rummy.sorting.seats import PILE, Seating, seatings

# The scorer will most likely refuse a second empty hand, so those sortings are tried late.
_ANOTHER_OUT = 5
_STRAY = 7
_WORTH_TRYING, _MOST_SORTINGS = 5, 40


def sort_table(
    groups: Sequence[Group], round_: Round, players: Sequence[str], moved: Mapping[int, Sorted]
) -> list[Sorted]:
    """The players are clockwise from the bottom of the picture. They have `moved` some groups."""
    round_ = replace(round_, entries={})
    kinds = kinds_of(groups, round_, players[0], has_unseen=False)
    sortings = [
        sorting
        for seating in seatings(groups, kinds, len(players))
        for sorting in _sortings(seating, groups, kinds, round_, players, moved)
    ]
    places = choose(sortings, groups, kinds, round_, players)
    for at, (group, place) in enumerate(zip(groups, places, strict=True)):
        if at in moved:
            places[at] = moved[at]
        elif group.is_cut_off and place.player and not place.doubt:
            places[at] = place._replace(doubt="edge")
    return places


def _sortings(
    seating: Seating,
    groups: Sequence[Group],
    kinds: Sequence[Kind],
    round_: Round,
    players: Sequence[str],
    moved: Mapping[int, Sorted],
) -> Iterator[Sorting]:
    """With each group at its likeliest seat, and with any one of them at another."""
    is_all_held = round_.in_force.scoring in ("gin", "totals")

    @cache
    def choices(seat: int, own: tuple[int, ...]) -> list[Choice]:
        fixed = {n: moved[at].zone for n, at in enumerate(own) if at in moved}
        if is_all_held:
            return [Choice(0, tuple(fixed.get(n, "hand") for n in range(len(own))))]
        near = seating.seats[seat].nearness
        return hand_choices(
            [Own(groups[at], kinds[at], near(groups[at].middle)) for at in own], fixed, _STRAY
        )

    likeliest = [each[0][1] for each in seating.owners]
    cost = seating.cost
    for at, place in moved.items():
        likeliest[at] = players.index(place.player) if place.player else PILE
    variants = [(cost, likeliest)] + [
        (cost + further, [*likeliest[:at], owner, *likeliest[at + 1 :]])
        for at, owners in enumerate(seating.owners)
        for further, owner in owners[1:]
        if at not in moved and further < _WORTH_TRYING
    ]
    for cost, owners in variants:
        partial: list[tuple[float, int, dict[int, Sorted]]] = [(cost, 0, {})]
        for seat, player in enumerate(players):
            own = tuple(at for at, owner in enumerate(owners) if owner == seat)
            grown = []
            for more, zones in choices(seat, own):
                places = {at: placed(zone, player) for at, zone in zip(own, zones, strict=True)}
                is_out = "hand" not in zones
                grown += [
                    (
                        so_far + more + _ANOTHER_OUT * (is_out and outs > 0),
                        outs + is_out,
                        rest | places,
                    )
                    for so_far, outs, rest in partial
                ]
            partial = sorted(grown, key=lambda each: each[0])[:_MOST_SORTINGS]
        for total, outs, places in partial:
            every = tuple(places.get(at, Sorted(LEFT_OUT)) for at in range(len(groups)))
            yield Sorting(total + NOBODY_OUT * (not outs), every)
