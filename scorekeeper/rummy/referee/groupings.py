"""The ways in which the cards on the table could be grouped, where the player did not say."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations

from scorekeeper.rummy.cards import Cards, without, written
from scorekeeper.rummy.melds import FULL_RUN, are_akin, arrangements, extensions, outline
from scorekeeper.rummy.referee.position import Position
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.search.budget import Budget

# A card, or a meld that the player marked off, which can grow but not be split.
_Part = Cards
_Meld = tuple[_Part, ...]
_Table = tuple[Cards, ...]


def other_groupings(position: Position, budget: Budget) -> list[_Table]:
    """Those that could bear on the question, beginning with the nearest to the position's own."""
    rules, own = position.in_each_round()[0].rules, set(map(_key, position.melds))
    in_play = {*position.cards, *position.hand, *position.pile}

    @cache
    def matters(meld: Cards) -> bool:
        shapes = [outline(way.shape) for way in arrangements(meld, rules)]
        grows = (any(extensions(shape, card, rules)) for shape in shapes for card in in_play)
        return any(grows) or any(map(rules.is_wild, meld))

    tables = sorted(_all(position, rules, budget), key=lambda it: len(own ^ set(map(_key, it))))
    found: dict[tuple[str, ...], _Table] = {}
    for table in (position.melds, *tables):
        found.setdefault(tuple(sorted(map(_key, filter(matters, table)))), table)
    return list(found.values())[1:]


def in_tapped_order(cards: Cards, rules: Rules) -> Iterator[_Table]:
    """Each way of cutting the cards into melds as they stand, longest first."""

    @cache
    def cuts_from(start: int) -> list[int]:
        ends = range(min(len(cards), start + FULL_RUN), start + 1, -1)
        melds = (end for end in ends if arrangements(cards[start:end], rules))
        return [end for end in melds if end == len(cards) or cuts_from(end)]

    waiting: list[tuple[int, _Table]] = [(0, ())]
    while waiting:
        start, melds = waiting.pop()
        if start == len(cards):
            yield melds
        waiting += [(end, (*melds, cards[start:end])) for end in reversed(cuts_from(start))]


def _all(position: Position, rules: Rules, budget: Budget) -> Iterator[_Table]:
    """Where the cards were tapped meld by meld, a wild belongs with those beside it.

    Natural cards may be in any order even then, since a stroke of the keys runs along a suit.
    """
    marked, loose = position.marked, position.ungrouped
    cuts = []
    for melds in in_tapped_order(loose, rules):
        budget.spend(10 * len(melds))
        cuts.append(melds)
        yield (*marked, *melds)
    if cuts:
        wild = tuple(meld for meld in cuts[0] if any(map(rules.is_wild, meld)))
        marked, loose = (*marked, *wild), without(loose, sum(wild, ()))
    parts = Counter([*marked, *((card,) for card in loose)])
    for grouping in _covers(parts, _melds_among(parts, rules, budget), budget):
        budget.spend(10 * len(grouping))
        yield tuple(_in_order(sum(meld, ()), rules) for meld in grouping)


def _key(meld: Cards) -> str:
    return " ".join(sorted(map(str, meld)))


def _in_order(cards: Cards, rules: Rules) -> Cards:
    return tuple(cards[at] for at in arrangements(cards, rules)[0].order)


def _melds_among(parts: Counter[_Part], rules: Rules, budget: Budget) -> list[Counter[_Part]]:
    """Grown card by card from the shortest. The limit on wilds holds only for the result."""
    lenient = replace(rules, wild_limit="any", min_run=3)
    singles = sorted((part for part in parts.elements() if len(part) == 1), key=written)

    def is_meld(meld: _Meld, by: Rules) -> bool:
        cards = sum(meld, ())
        budget.spend(8 * len(cards) if are_akin(cards, rules) else 3)
        return bool(arrangements(cards, by))

    starts = (start for size in {rules.min_set, 3} for start in combinations(singles, size))
    waiting: list[_Meld] = [(part,) for part in parts if len(part) > 1]
    waiting += [start for start in dict.fromkeys(starts) if is_meld(start, lenient)]
    seen, melds = set(waiting), []
    while waiting:
        if is_meld(meld := waiting.pop(), rules):
            melds.append(Counter(meld))
        for part in parts - Counter(meld):
            longer = tuple(sorted((*meld, part), key=written))
            if len(part) == 1 and longer not in seen and is_meld(longer, lenient):
                seen.add(longer)
                waiting.append(longer)
    return melds


def _covers(
    parts: Counter[_Part], melds: list[Counter[_Part]], budget: Budget
) -> Iterator[tuple[_Meld, ...]]:
    """The choices of melds that use up the parts, starting with the part that has fewest."""
    if not parts:
        yield ()
        return
    budget.spend(5 + 2 * len(melds))
    melds = [meld for meld in melds if all(parts[part] >= n for part, n in meld.items())]
    homes = Counter(part for meld in melds for part in meld)
    part = min(parts, key=homes.__getitem__)
    for meld in (meld for meld in melds if part in meld):
        for rest in _covers(parts - meld, melds, budget):
            yield (tuple(meld.elements()), *rest)
