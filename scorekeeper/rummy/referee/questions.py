"""The one table of the referee's questions. A new one is an entry here, and its judge."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from scorekeeper.rummy.cards import DISCARD2
from scorekeeper.rummy.referee import (
    best_play,
    discarding,
    going_out,
    knocking,
    laying_off,
    melding,
    pile,
    swapping,
)
from scorekeeper.rummy.referee.position import Position, Ruling
from scorekeeper.rummy.rules import Rules, Scoring
from scorekeeper.rummy.rules.options import CARD_GAMES, GIN, OPEN_MELDS
from scorekeeper.rummy.search.budget import Budget

_FLAGS = {
    "not_melded": "I have no meld down yet",
    "own_discard": "It was the caller’s own discard",
    "last_card": "It was the discarder’s last card",
    "next_drew": "The next player has drawn",
    "from_pile": "I drew from the pile, not the stock",
}


class Zone(NamedTuple):
    field: str  # of a Position
    tab: str
    title: str
    matters: Callable[[Rules], bool] = lambda _: True


@dataclass(frozen=True)
class Question:
    name: str  # typed, and stored with a public ruling
    slug: str
    judge: Callable[[Position, Budget], Ruling]
    title: str
    asked: str  # in front of everyone
    yes: str
    no: str
    zones: tuple[Zone, ...]
    flags: tuple[str, ...] = ()
    spellings: tuple[str, ...] = ()
    names: Literal["no cards", "one card", "cards"] = "no cards"
    among: Literal["", "pile", "hand"] = ""  # where the one card lies
    needs_hand: Literal["", "any", "as dealt"] = ""
    scorings: tuple[Scoring, ...] = CARD_GAMES
    options: tuple[str, ...] = ()  # those of play that bear on it
    only_if: Mapping[str, Callable[[Position], bool]] = field(default_factory=dict)
    makes_melds: bool = True
    public: bool = False  # whether its cards and reasons may be shown to everyone
    in_any_round: bool = False  # With no round named, one contract that allows it is enough.
    is_advice: bool = False  # It settles no argument, so the table is never shown it.
    needs_wilds: bool = False
    may_swap_first: bool = False  # whether a wild that is won from the table could help

    def comes_up(self, rules: Rules) -> bool:
        return rules.scoring in self.scorings and (rules.has_wilds or not self.needs_wilds)

    def zones_under(self, rules: Rules) -> list[Zone]:
        return [zone for zone in self.zones if zone.matters(rules)]

    def picks_up(self, rules: Rules) -> bool:
        """Whether its pile starts at the card that is wanted."""
        return _PICKUP in self.zones_under(rules)

    def flags_under(self, rules: Rules) -> dict[str, str]:
        melding_matters = rules.layoff_needs_meld or rules.opening or rules.contracts
        if self.in_any_round:  # Only a player who is not down may meld in a contract game.
            melding_matters = rules.opening
        return {f: _FLAGS[f] for f in self.flags if f != "not_melded" or melding_matters}


def _goes_whole(rules: Rules) -> bool:
    return rules.pile_reach == "whole"


_PILE = Zone("pile", "Pile", "Discard pile, oldest first")
_PICKUP = Zone(
    "pile", "Pile", "The card you want, then those on top of it", lambda it: not _goes_whole(it)
)
_TABLE = Zone("melds", "Laid down", "On the table, meld by meld")
_TABLE_IF_OPEN = _TABLE._replace(matters=lambda rules: rules.scoring in OPEN_MELDS)
_TABLE_IF_LAST_MAY_PLAY = _TABLE._replace(
    matters=lambda rules: (
        rules.scoring in OPEN_MELDS and (rules.going_out == "float" or rules.rummy_call == "slap")
    )
)
_HAND = Zone("hand", "Hand", "In your hand")
_DREW = Zone("drew", "Drew", "Drawn this turn, deepest card first")

# fmt: off
QUESTIONS = {question.name: question for question in (
    Question(
        "play", "play", best_play.play, "What can I play?",
        "What can the player play?", "Yes, you can play", "Nothing can go down yet",
        (_HAND, _TABLE_IF_OPEN), ("not_melded",), needs_hand="any", may_swap_first=True,
        options=("going_out", "top_discard", "pickup_for"), is_advice=True,
        only_if={
            "top_discard": lambda p: len(p.drew) == 1,
            "pickup_for": lambda p: p.drew_from == "pile",
        },
    ),
    Question(
        "meld", "meld", melding.meld, "Can these go down?",
        "Can {} go down?", "Yes, that can go down", "No, that cannot go down",
        (Zone("cards", "Cards", "The cards"),), ("not_melded",), names="cards", public=True,
        in_any_round=True,
    ),
    Question(
        "lay off", "lay-off", laying_off.lay_off, "Can these be laid off?",
        "Can {} be laid off?", "Yes, you may lay off", "No, you may not lay off",
        (Zone("cards", "Lay off", "To lay off"), _TABLE), ("not_melded",),
        spellings=("lay-off", "layoff"), names="cards", scorings=OPEN_MELDS, public=True,
    ),
    Question(
        "swap", "swap", swapping.swap, "May I swap for a wild?",
        "May {} be swapped for a wild?", "Yes, you may swap it", "No, you may not swap it",
        (Zone("cards", "Swap", "The card to put down"), _TABLE), names="one card",
        scorings=OPEN_MELDS, options=("joker_swap",), public=True, needs_wilds=True,
    ),
    Question(
        "take", "take", pile.take, "May I take the pile?",
        "May the pile be taken from {}?", "Yes, you may take it", "No, you may not take it",
        (_PICKUP, _PILE._replace(matters=_goes_whole), _HAND, _TABLE),
        ("not_melded",), names="one card", among="pile",
        options=("top_discard", "pickup_for", "pile_reach"), may_swap_first=True,
    ),
    Question(
        "call rummy", "call", pile.call_rummy, "Is the Rummy call good?",
        "Is the Rummy call good?", "Yes, the call is good", "No, the call is not good",
        (_PILE, _TABLE),
        ("own_discard", "last_card", "next_drew", "not_melded"),
        spellings=("call", "slap"), scorings=OPEN_MELDS, public=True,
        options=("rummy_call", "going_out"), only_if={"going_out": lambda p: p.last_card},
    ),
    Question(
        "discard", "discard", discarding.discard, "May I discard this?",
        "May that card be discarded?", "Yes, you may discard it", "No, you may not discard it",
        (Zone("cards", "Discard", "The card to discard"), _DREW, _HAND, _TABLE_IF_LAST_MAY_PLAY),
        ("from_pile",), names="one card", among="hand", makes_melds=False,
        options=("no_throwback", "top_discard", "going_out"),
    ),
    Question(
        "go out", "go-out", going_out.go_out, "Can I go out?",
        "Can the player go out?", "Yes, you can go out", "No, you cannot go out",
        (_HAND, _TABLE, _DREW), ("from_pile", "not_melded"), needs_hand="any", scorings=OPEN_MELDS,
        options=("going_out", "top_discard", "pickup_for", "no_throwback"), may_swap_first=True,
        only_if={
            "top_discard": lambda p: len(p.drew) == 1,
            "pickup_for": lambda p: p.drew_from == "pile",
            "no_throwback": lambda p: DISCARD2 in p.hand or p.rules.scoring == "gin",
        },
    ),
    Question(
        "knock", "knock", knocking.knock, "May I knock?",
        "May the player knock?", "Yes, you may knock", "No, you may not knock",
        (_HAND, _DREW._replace(title="The card that you drew")), ("from_pile",),
        needs_hand="as dealt", scorings=GIN, options=("no_throwback",),
        only_if={"no_throwback": lambda p: bool(p.drew)},
    ),
)}
# fmt: on
