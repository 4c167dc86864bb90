"""Settles doubtful reads by the deck and by the melds that they lie in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.sorting import UNREAD, Group, SeenCard
from scorekeeper.rummy.sorting.joining import joined
from scorekeeper.rummy.sorting.order import melds_in


def reread(
    groups: Sequence[Sequence[SeenCard]], round_: Round
) -> tuple[list[Group], list[SeenCard]]:
    """The groups, joined where they are one meld, and any cards of which the deck has no more."""
    rules, cards = round_.in_force, [list(group) for group in groups]
    free = Counter(round_.rules.deck(len(round_.players)))
    places = [(group, at) for group in cards for at in range(len(group))]
    unsure = [(group, at) for group, at in places if _is_unsure(group[at])]
    surplus = []

    def take(seen: SeenCard) -> None:
        free[seen.card] -= 1
        if seen.card != UNREAD and free[seen.card] < 0:
            surplus.append(seen)

    # A card in a meld has the better claim to be what it seems.
    for group in sorted(cards, key=lambda it: not melds_in(tuple(c.card for c in it), rules)):
        for seen in group:
            if not _is_unsure(seen):
                take(seen)
    for group, at in unsure:
        possible = [card for card in (group[at].card, *group[at].others) if free[card] > 0]
        group[at] = _settled(group, at, possible, rules)
        take(group[at])
    kept = ([each for each in group if not any(each is it for it in surplus)] for group in cards)
    settled = [Group(tuple(_among_specials(each, rules) for each in it)) for it in kept if it]
    return joined(settled, rules), surplus


def _is_unsure(seen: SeenCard) -> bool:
    return seen.is_doubtful or seen.card == UNREAD


def _settled(group: list[SeenCard], at: int, possible: list[Card], rules: Rules) -> SeenCard:
    seen, cards = group[at], tuple(each.card for each in group)
    for card in possible:
        # A wild would complete any meld, so that says nothing for it.
        if not rules.is_wild(card) and melds_in((*cards[:at], card, *cards[at + 1 :]), rules):
            return replace(seen, card=card, is_doubtful=False)
    if seen.card == UNREAD or not possible:
        return seen
    scores_alike = len({rules.value(card) for card in possible}) == 1
    is_settled = bool(seen.others) and possible[0] == seen.card and scores_alike
    return replace(seen, card=possible[0], is_doubtful=not is_settled)


def _among_specials(seen: SeenCard, rules: Rules) -> SeenCard:
    """A special card's emblem can pass for a joker's."""
    is_suspect = seen.card.is_joker and rules.special_value and not seen.is_named
    return replace(seen, is_doubtful=True) if is_suspect else seen
