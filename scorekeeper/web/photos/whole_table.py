"""The review of a photo of the whole table: everyone's cards and scores, and what to ask."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from flask import abort

from scorekeeper.photo import MOVE_CLOSER, NO_CARDS
from scorekeeper.photo.seen import PicturedCard, SeenPhoto
from scorekeeper.rummy.round import Entry, Round
from scorekeeper.rummy.scoring import score_round
from scorekeeper.rummy.sorting import LEFT_OUT, Group, SeenCard, Sorted
from scorekeeper.rummy.sorting.choosing import entries_of
from scorekeeper.rummy.sorting.overlap import merged
from scorekeeper.rummy.sorting.rereading import reread
from scorekeeper.rummy.sorting.table import sort_table
from scorekeeper.rummy.verdicts import Verdict, scores_of
from scorekeeper.web.photos.forms import Review
from scorekeeper.web.photos.naming import Naming, is_unsure, namings
from scorekeeper.wording.photos import NOTHING_IN_COMMON


@dataclass(frozen=True)
class WholeTable:
    round: Round  # with the entries that the photos show
    players: tuple[str, ...]  # clockwise from whoever took them
    photos: list[SeenPhoto]
    groups: list[Group]
    places: list[Sorted]
    surplus: list[SeenCard]
    twins: dict[int, int]  # for a card in a later photo, its number in an earlier one

    @property
    def entries(self) -> Mapping[str, Entry]:
        return self.round.entries

    @cached_property
    def verdict(self) -> Verdict:
        return score_round(self.round)

    @property
    def scores(self) -> Mapping[str, int]:
        return self.verdict.scores or scores_of(self.verdict.sums)

    @property
    def doubted(self) -> list[int]:
        return [at for at, place in enumerate(self.places) if place.doubt]

    @cached_property
    def namings(self) -> list[Naming]:
        """Nothing is asked about the pile."""
        counted = (
            it
            for it, place in zip(self.groups, self.places, strict=True)
            if place.player or place.doubt
        )
        unsure = [card for group in counted for card in group.seen if is_unsure(card)]
        return namings([*unsure, *self.surplus], self.groups, self.photos, self.round)

    @property
    def may_hide_layoffs(self) -> bool:
        """Whether any meld is long enough for one of its cards to be another player's."""
        rules = self.round.in_force
        down = (
            it for it, place in zip(self.groups, self.places, strict=True) if place.zone == "table"
        )
        is_long = any(len(group.seen) > min(rules.min_set, rules.min_run) for group in down)
        return is_long and rules.layoffs_placed == "on_meld" and rules.scoring == "melds"

    def groups_of(self, player: str) -> list[int]:
        """The hand comes last."""
        own = [at for at, place in enumerate(self.places) if place.player == player]
        return sorted(own, key=lambda at: self.places[at].zone == "hand")

    def pictured(self, photo: int) -> dict[int, list[PicturedCard]]:
        """Those cards of each group that are in that photo."""
        shown = {self.twins.get(it.number, it.number): it for it in self.photos[photo].cards}
        groups = (
            [shown[it.number] for it in each.seen if it.number in shown] for each in self.groups
        )
        return {at: cards for at, cards in enumerate(groups) if cards}

    def label_spot(self, photo: int, player: str) -> tuple[float, float] | None:
        """Just beyond the player's cards, as shares of the picture's sides."""
        width, height = self.photos[photo].size
        pictured = self.pictured(photo)
        own = (it for at in self.groups_of(player) for it in pictured.get(at, ()))
        spots = [complex(x / width - 0.5, y / height - 0.5) for it in own for x, y in it.outline]
        if not spots:
            return None
        middle = sum(spots) / len(spots)
        outward = middle / (abs(middle) or 1)
        spot = middle + outward * (
            max(((it - middle) * outward.conjugate()).real for it in spots) + 0.04
        )
        return min(max(spot.real + 0.5, 0), 1), min(max(spot.imag + 0.5, 0), 1)


def whole_table(review: Review, round_: Round, holder: str) -> WholeTable:
    if not review.photos[-1].cards:
        abort(422, MOVE_CLOSER if review.photos[-1].is_too_far else NO_CARDS)
    first = round_.playing.index(holder)
    players = round_.playing[first:] + round_.playing[:first]
    photos = review.as_named
    seen: Sequence[Sequence[SeenCard]] = photos[0].groups
    twins: dict[int, int] = {}
    for later in photos[1:]:
        seen, more = merged(seen, later.groups) or abort(422, NOTHING_IN_COMMON)
        twins |= more
    whole, surplus = reread(seen, round_)
    moves = {
        number: Sorted(zone, "", player) if zone != LEFT_OUT else Sorted(LEFT_OUT)
        for number, (player, zone) in review.moved.items()
        if zone == LEFT_OUT or (player in players and zone in ("table", "hand"))
    }
    parts = [part for group in whole for part in _parted(group, moves)]
    groups = [group for group, _ in parts]
    places = sort_table(groups, round_, players, {at: to for at, (_, to) in enumerate(parts) if to})
    entries = entries_of(groups, places, round_, players)
    return WholeTable(
        replace(round_, entries=entries), players, photos, groups, places, surplus, twins
    )


def _parted(group: Group, moves: Mapping[int, Sorted]) -> Iterator[tuple[Group, Sorted | None]]:
    """A card that was moved by itself leaves its group."""
    in_order = sorted(group.seen, key=lambda card: moves.get(card.number, Sorted("")))
    for place, cards in groupby(in_order, key=lambda card: moves.get(card.number)):
        yield Group(tuple(cards)), place
