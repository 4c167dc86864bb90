"""The groups in a picture that is shown to the referee, among the zones of a question."""

from collections.abc import Sequence

from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.sorting import LEFT_OUT, Group, Sorted, minding_edges
from scorekeeper.rummy.sorting.order import melds_in


def sort_position(
    groups: Sequence[Group], rules: Rules, zones: Sequence[str], chosen: str
) -> list[Sorted]:
    """A lone group is what was `chosen`. Of several, the hand is nearest and the pile longest."""
    if len(groups) == 1:
        is_clear = chosen != "melds" or melds_in(groups[0].cards, rules)
        return minding_edges(groups, [Sorted(chosen, "" if is_clear else "zone")])
    melds = [at for at, group in enumerate(groups) if melds_in(group.cards, rules)]
    found = dict.fromkeys(melds if "melds" in zones else (), "melds")
    rest = [at for at in range(len(groups)) if at not in found]
    # A pile or a hand can happen to be a meld.
    are_melds_clear = bool(rest) or chosen == "melds"
    open_zones = [zone for zone in dict.fromkeys([chosen, *zones]) if zone not in ("melds", "drew")]
    is_rest_clear = len(rest) == 1 and chosen in open_zones
    for zone in sorted(open_zones[: len(rest)], key=("cards", "hand", "pile").index):
        if zone == "hand":
            at = max(rest, key=lambda at: groups[at].nearness)
        else:
            at = (max if zone == "pile" else min)(rest, key=lambda at: len(groups[at].cards))
        found[at] = zone
        rest.remove(at)

    def sort(at: int) -> Sorted:
        is_clear = are_melds_clear if found.get(at) == "melds" else is_rest_clear
        return Sorted(found.get(at, LEFT_OUT), "" if is_clear else "zone")

    return minding_edges(groups, [sort(at) for at in range(len(groups))])
