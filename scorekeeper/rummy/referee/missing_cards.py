"""Keeps a verdict from resting on cards that nobody has given."""

from dataclasses import replace

from scorekeeper.rummy.referee.position import Position, Ruling
from scorekeeper.rummy.remarks import Remark

_ASKS_FOR = {
    "pile": Remark("pile_untold"),
    "hand": Remark("hand_untold"),
    "melds": Remark("melds_untold"),
    "drew": Remark("draw_untold"),
}
# The zones whose cards could overturn a verdict that was given for this reason.
RESTS_ON = {
    "fits_no_meld": ("melds",),
    "not_all_fit": ("melds",),
    "no_wild_stands_for": ("melds",),
    "pickup_unplayable": ("hand", "melds"),
    "pickup_starts_no_meld": ("hand",),
    "opening_not_reached": ("hand", "melds"),
    "own_meld_first": ("hand",),
    "contract_first": ("hand",),
    "discard_unplayable": ("pile", "melds"),
    "pile_unplayable": ("pile", "melds"),
    "free_to_discard": ("drew",),
    "last_card_may_go": ("drew",),
    "no_way_out": ("hand", "melds"),
    "no_way_out_with_two": ("hand", "melds"),
    "only_discard": ("drew",),
}


def unless_cards_missing(position: Position, ruling: Ruling) -> Ruling:
    """The ruling, or else a request for the first zone that it needs and was not given."""
    said = (*ruling.reason, *ruling.then)
    zones = [zone for remark in said for zone in RESTS_ON.get(remark.code, ())]
    if position.question == "go out" and ruling.verdict == "yes":
        # A floater's last discard must fit no meld.
        zones += ["hand", "melds"] if position.rules.going_out == "float" else ["hand"]
    not_given = position.not_given if position.pile else position.not_given | {"pile"}
    if not (wanted := next((zone for zone in zones if zone in not_given), "")):
        may_reach_deeper = "melds" in not_given and 0 < len(ruling.take) < len(position.pile)
        caveat = (Remark("table_may_give_more"),) if may_reach_deeper and not position.cards else ()
        return replace(ruling, then=ruling.then + caveat)
    so_far = Remark("yes_so_far" if ruling.verdict == "yes" else "no_so_far")
    # On a bare table the player has yet to go down, which the verdict so far did not allow for.
    rules = position.rules
    may_flip = wanted == "melds" and position.has_melded and (rules.contract or rules.opening)
    then = () if wanted == "pile" or may_flip else (so_far, *(said if wanted == "drew" else ()))
    return Ruling("depends", (_ASKS_FOR[wanted],), then, wants=wanted)
