"""Takes the likeliest sorting that makes a legal round, and asks where another comes close."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.rummy.cards import faces
from scorekeeper.rummy.limits import MAX_CARDS
from scorekeeper.rummy.problems import Problem
from scorekeeper.rummy.round import Entry, Round
from scorekeeper.rummy.scoring import sketch_round
from scorekeeper.rummy.sorting import LEFT_OUT, Doubt, Group, Sorted
from scorekeeper.rummy.sorting.kinds import Kind
from scorekeeper.rummy.sorting.order import as_laid
from scorekeeper.rummy.verdicts import Scores, scores_of

# Another sorting is worth a question unless it costs this much more.
_NEARLY_AS_LIKELY = 2.8
# A broken rule means a misread card or a player's slip, unless an unread card explains it.
_FAULT, _EXPLAINED = 14, 0.5
# Melds that may not be down are all in hand, however unlike a hand they lie.
_UNMET = 35
# An illegal sorting is worth a question too, if it looks this much likelier.
_SURPRISE = 5
_MOST_TRIALS = 24
_DOUBT_FOR_A_FAULT: dict[str, Doubt] = {
    "no_place": "no_place",
    "layoff_before_meld": "unmet",
    "below_opening": "unmet",
    "contract_not_met": "unmet",
    "hand_missing": "no_hand",
    "out_holds_cards": "layoff",
    "wrong_card_count": "apart",
}


class Sorting(NamedTuple):
    cost: float
    places: tuple[Sorted, ...]


class _Trial(NamedTuple):
    cost: float  # with that of its faults
    sorting: Sorting
    faults: list[Problem]
    scores: Scores | None


def entries_of(
    groups: Sequence[Group], places: Sequence[Sorted], round_: Round, players: Iterable[str]
) -> dict[str, Entry]:
    """With aces and wilds pinned as they lie."""

    def entry(player: str) -> Entry:
        own = [
            (it, place.zone)
            for it, place in zip(groups, places, strict=True)
            if place.player == player
        ]
        melds = (
            meld
            for it, zone in own
            if zone == "table"
            for meld in as_laid(it.cards, round_.in_force)
        )
        hand = (card for group, zone in own if zone == "hand" for card in group.cards)
        return Entry(table=tuple(card for meld in melds for card in meld), hand=tuple(hand))

    return {player: entry(player) for player in players}


def choose(
    sortings: Iterable[Sorting],
    groups: Sequence[Group],
    kinds: Sequence[Kind],
    round_: Round,
    players: Sequence[str],
) -> list[Sorted]:
    """There must be a sorting. The round has the entries of all but those players."""
    trials: list[_Trial] = []
    for sorting in sorted(sortings):
        least = min((trial.cost for trial in trials), default=sorting.cost)
        if sorting.cost > least + _NEARLY_AS_LIKELY or len(trials) == _MOST_TRIALS:
            break
        if all(trial.sorting.places != sorting.places for trial in trials):
            trials.append(_tried(sorting, groups, kinds, round_, players))
    best = min(trials, key=lambda trial: trial.cost)
    rivals = [
        trial
        for trial in trials
        if trial.cost < best.cost + _NEARLY_AS_LIKELY
        or trial.sorting.cost < best.sorting.cost - _SURPRISE
        if trial.scores is None or trial.scores != best.scores
    ]

    def doubt(at: int, place: Sorted) -> Doubt:
        if place.zone == "table" and kinds[at] == "broken":
            return "" if groups[at].unread else "broken"
        for rival in rivals:
            if (other := rival.sorting.places[at]) != place:
                is_unmet = _blame(groups[at], other, rival.faults) == "unmet"
                return "unmet" if is_unmet else _between(place, other, kinds[at])
        is_explained = _has_a_gap(best.sorting, groups, kinds)
        return "" if is_explained else _blame(groups[at], place, best.faults)

    places = best.sorting.places
    return [
        place._replace(doubt=place.doubt or doubt(at, place)) for at, place in enumerate(places)
    ]


def _tried(
    sorting: Sorting,
    groups: Sequence[Group],
    kinds: Sequence[Kind],
    round_: Round,
    players: Sequence[str],
) -> _Trial:
    entries = entries_of(groups, sorting.places, round_, players)
    if any(len(entry.cards) > MAX_CARDS for entry in entries.values()):
        return _Trial(sorting.cost, sorting, [], None)
    verdict = sketch_round(replace(round_, entries={**round_.entries, **entries}))
    faults = [each for each in verdict.faults if each.code in _DOUBT_FOR_A_FAULT]
    unread = {
        place.player
        for place, it in zip(sorting.places, groups, strict=True)
        if it.unread and place.zone == "hand"
    }
    faults = [each for each in faults if each.code != "hand_missing" or each.player not in unread]
    has_a_gap = _has_a_gap(sorting, groups, kinds)
    cost = sum(_cost_of(fault, has_a_gap) for fault in faults)
    is_counted = all(problem.code != "wild_missing" for problem in verdict.problems)
    return _Trial(
        sorting.cost + cost, sorting, faults, scores_of(verdict.sums) if is_counted else None
    )


def _cost_of(fault: Problem, has_a_gap: bool) -> float:
    if has_a_gap and fault.code != "hand_missing":
        return _EXPLAINED
    return _UNMET if _DOUBT_FOR_A_FAULT[fault.code] == "unmet" else _FAULT


def _has_a_gap(sorting: Sorting, groups: Sequence[Group], kinds: Sequence[Kind]) -> bool:
    """Whether a card on the table is unread or seems misread. That is asked about first."""
    return any(
        place.zone == "table" and (kind == "broken" or group.unread)
        for place, group, kind in zip(sorting.places, groups, kinds, strict=True)
    )


def _between(place: Sorted, other: Sorted, kind: Kind) -> Doubt:
    if LEFT_OUT in (place.zone, other.zone):
        return "apart" if place.zone == "hand" else "stray"
    if place.player != other.player:
        return "whose"
    return "meld" if kind in ("meld", "broken") else "layoff"


def _blame(group: Group, place: Sorted, faults: list[Problem]) -> Doubt:
    for fault in faults:
        zone = "hand" if fault.code in ("out_holds_cards", "wrong_card_count") else "table"
        is_named = fault.code != "no_place" or set(faces(fault.cards)) & set(group.cards)
        if (fault.player, zone) == (place.player, place.zone) and is_named:
            return _DOUBT_FOR_A_FAULT[fault.code]
    return ""
