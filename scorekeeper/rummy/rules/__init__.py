"""A table's rules as one frozen value. options.py explains each field."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from scorekeeper.rummy.cards import ACE, JOKER, PACK, SPECIAL_COPIES, Card, Place

Scoring = Literal["melds", "penalties", "gin", "totals"]


class Need(NamedTuple):
    """One meld of a contract."""

    kind: Literal["set", "run"]
    size: int

    def __str__(self) -> str:
        return f"{self.kind[0].upper()}{self.size}"


Contract = tuple[Need, ...]


@dataclass(frozen=True)
class Rules:
    # Where the options came from. These are captions: no rule may depend on them.
    game: str = "standard"
    houses: tuple[str, ...] = ()

    scoring: Scoring = "melds"
    seats: int | Literal["any"] = "any"
    packs: int | Literal["auto", "auto_large"] = "auto"
    jokers: int = 0
    jokers_total: int | Literal["auto"] = "auto"
    jokers_wild: bool = True
    wild_rank: int | Literal["none", "each_round"] = "none"
    wild_natural: bool = False
    special_value: int = 0
    card_names: Literal["usual", "princess"] = "usual"
    deal: tuple[int, ...] | Literal["auto", "upcard"] = "auto"
    starts: Literal["left_of_dealer", "dealer"] = "left_of_dealer"
    next_dealer: Literal["left", "went_out", "lowest"] = "left"
    partners: bool = False

    pips: Literal["face", "fives"] = "face"
    low_ace: int = 15
    high_ace: int = 15
    set_ace: int = 15
    hand_ace: int = 15
    wild_value: int = 15
    wild_ace: int | Literal["same"] = "same"
    joker_value: int | Literal["same"] = "same"
    wild_in_hand: int | Literal["same"] = "same"
    wild_scores: Literal["own", "as_card"] = "own"
    card_values: tuple[tuple[Card, int], ...] = ()

    ace_runs: Literal["either", "low", "high", "wrap"] = "either"
    min_run: int = 3
    set_duplicates: bool = False
    wild_limit: Literal["any", "one", "half", "minority"] = "any"
    joker_swap: Literal["no", "runs", "any"] = "no"
    layoff_needs_meld: bool = False
    opening: int = 0
    layoffs_placed: Literal["on_meld", "with_player"] = "on_meld"
    contracts: tuple[Contract, ...] = ()
    runs_touch: bool = True
    sets_differ: bool = False
    last_round: Literal["usual", "whole"] = "usual"

    pile_reach: Literal["any", "top", "whole"] = "any"
    top_discard: Literal["must_play", "may_keep"] = "must_play"
    pickup_for: Literal["meld_or_layoff", "new_meld"] = "meld_or_layoff"
    no_throwback: Literal["pile_card", "stock_card", "both"] = "pile_card"
    going_out: Literal["any", "discard", "float"] = "any"
    rummy_call: Literal["off", "slap", "turn", "top_only"] = "off"
    buys: int | Literal["any"] = "any"

    leftovers: Literal["deduct", "to_out"] = "deduct"
    stock_out: Literal["deduct", "free"] = "deduct"
    out_bonus: int = 0
    at_once: int | Literal["none", "double"] = "none"
    cut_bonus: int = 0
    double_fours: bool = False
    knock_limit: int = 10
    gin_bonus: int = 25
    big_gin_bonus: int = 31
    undercut_bonus: int = 25

    target: int | Literal["none"] = 500
    rounds: int | Literal["none"] = "none"
    best: Literal["highest", "lowest"] = "highest"
    winner: Literal["highest", "went_out", "must_go_out"] = "highest"
    closing_bonus: int = 0
    box_bonus: int = 0
    shutout: Literal["no", "double"] = "no"

    def in_round(self, number: int, wild: int | None = None) -> "Rules":
        """These rules narrowed to one round: its contract, and its wild rank (0 for none)."""
        index = min(number, len(self.contracts)) - 1
        wild_rank = self.wild_rank if wild is None else wild or "none"
        is_last = self.rounds != "none" and number >= self.rounds
        return replace(
            self,
            contracts=self.contracts[index : index + 1],
            wild_rank=wild_rank,
            last_round=self.last_round if is_last else "usual",
        )

    @property
    def contract(self) -> Contract:
        """The contract, once the rules are narrowed to a round."""
        return self.contracts[0] if len(self.contracts) == 1 else ()

    @property
    def goes_down_whole(self) -> bool:
        """Whether a hand goes down all at once, when the rules are narrowed to a round."""
        return self.last_round == "whole" and bool(self.contract)

    @property
    def has_end_bonuses(self) -> bool:
        """Whether the final totals can be more than the rounds add up to."""
        return bool(self.closing_bonus or self.box_bonus or self.shutout != "no")

    @property
    def sign(self) -> int:
        """Points times this are better when greater."""
        return -1 if self.best == "lowest" else 1

    @property
    def min_set(self) -> int:
        return 2 if Need("set", 2) in self.contract else 3

    @property
    def runs_kept_apart(self) -> int:
        """How many runs of the round's contract may not touch: none, or at least two."""
        runs = 0 if self.runs_touch else sum(need.kind == "run" for need in self.contract)
        return runs if runs > 1 else 0

    @property
    def limits_wilds(self) -> bool:
        return self.wild_limit != "any"

    @property
    def wild_may_be_itself(self) -> bool:
        """Whether a limit or a score turns on a card of the wild rank standing for itself."""
        return self.wild_natural and (self.limits_wilds or self.wilds_score_as_cards)

    @property
    def rewards_at_once(self) -> bool:
        return self.at_once not in ("none", 0) and self.scoring in ("melds", "penalties")

    @property
    def has_jokers(self) -> bool:
        return bool(self.jokers if self.jokers_total == "auto" else self.jokers_total)

    @property
    def has_wilds(self) -> bool:
        return self.wild_rank != "none" or (self.has_jokers and self.jokers_wild)

    @property
    def wilds_score_as_cards(self) -> bool:
        return self.wild_scores == "as_card" and self.scoring == "melds"

    @property
    def has_princesses(self) -> bool:
        """Whether jacks and jokers are shown under their names in the special cards' deck."""
        return self.card_names == "princess" and self.special_value > 0

    def pack_count(self, players: int) -> int:
        if self.packs == "auto":
            return 2 if players >= 5 else 1
        if self.packs == "auto_large":
            return 3 if players >= 6 else 2
        return self.packs

    def deck(self, players: int) -> dict[Card, int]:
        """How many copies there are of each card."""
        packs = self.pack_count(players)
        copies = dict.fromkeys(PACK, packs)
        if self.has_jokers:
            total = self.jokers_total
            copies[JOKER] = self.jokers * packs if total == "auto" else total
        if self.special_value:
            copies |= {Card(name=name): count for name, count in SPECIAL_COPIES.items()}
        return copies

    @property
    def extra_cards(self) -> int:
        """Dealt to each player, to make up for the special cards."""
        return 2 if self.special_value else 0

    def dealt(self, players: int, round_number: int) -> int | None:
        """Cards dealt to each player, or None where an upcard decides."""
        if self.deal == "upcard":
            return None
        if self.deal == "auto":
            return (13 if players == 2 else 7) + self.extra_cards
        return self.deal[min(round_number, len(self.deal)) - 1] + self.extra_cards

    def is_wild(self, card: Card) -> bool:
        return card.rank == self.wild_rank or (self.jokers_wild and card.name == "JK")

    def value(self, card: Card, place: Place = "") -> int:
        """What a card is worth at its place in a meld or, with no place, in a hand."""
        if card.is_special:
            return 0
        if not (card.is_joker or card.rank == self.wild_rank):
            return self.natural_value(card, place)
        if not place and self.wild_in_hand != "same":
            return self.wild_in_hand
        if place and (other := self.scored_as(card)):
            # A pin says more than the place at which a card in no meld is valued.
            pinned = card.pin.place if card.pin and card.pin.place in ("low", "high") else place
            return self.natural_value(other, pinned)
        own = self.joker_value if card.is_joker else self.wild_ace if card.rank == ACE else "same"
        return self.wild_value if own == "same" else own

    def scored_as(self, card: Card) -> Card | None:
        """The other card, perhaps with no suit, as which a pinned wild scores on the table."""
        if not (card.pin and self.wilds_score_as_cards and self.is_wild(card)):
            return None
        place, rank, suit = card.pin
        other = Card(ACE if place in ("low", "high") else rank, suit)
        return other if other.rank and not (self.wild_natural and other == card.face) else None

    def natural_value(self, card: Card, place: Place) -> int:
        """What a card with a rank is worth when that rank is not wild."""
        if (exception := self.exception_for(card)) is not None:
            return exception
        if card.rank == ACE:
            by_place = {"": self.hand_ace, "low": self.low_ace, "set": self.set_ace}
            return by_place.get(place, self.high_ace)
        if card.rank >= 10:
            return 10
        return 5 if self.pips == "fives" else card.rank

    def exception_for(self, card: Card) -> int | None:
        """The card's own entry in `card_values`, or else its rank's."""
        if not self.card_values:
            return None
        exceptions = dict(self.card_values)
        return exceptions.get(card.face, exceptions.get(Card(card.rank)))
