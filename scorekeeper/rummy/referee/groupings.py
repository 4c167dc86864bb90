"""Every way in which the cards on the table could be grouped, where the player did not say."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from scorekeeper.rummy.cards import Cards, written
from scorekeeper.rummy.melds import are_akin, arrangements
from scorekeeper.rummy.referee.position import Position
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.search.budget import Budget

# A card, or a meld that the player marked off, which can grow but not be split.
_Part = Cards
_Meld = tuple[_Part, ...]


def groupings(position: Position, budget: Budget) -> list[tuple[Cards, ...]]:
    """The position's own comes first."""
    if not position.ungrouped:
        return [position.melds]
    rules = position.in_each_round()[0].rules
    parts = Counter([*position.marked, *((card,) for card in position.ungrouped)])
    found = {_key(position.melds): position.melds}
    for grouping in _covers(parts, _melds_among(parts, rules, budget), budget):
        melds = tuple(_in_order(sum(meld, ()), rules) for meld in grouping)
        found.setdefault(_key(melds), melds)
    return list(found.values())


def _key(melds: tuple[Cards, ...]) -> tuple[tuple[str, ...], ...]:
    return tuple(sorted(tuple(sorted(map(str, meld))) for meld in melds))


def _in_order(cards: Cards, rules: Rules) -> Cards:
    return tuple(cards[at] for at in arrangements(cards, rules)[0].order)


def _melds_among(parts: Counter[_Part], rules: Rules, budget: Budget) -> list[Counter[_Part]]:
    """Grown card by card from the shortest. The limit on wilds holds only for the result."""
    lenient = replace(rules, wild_limit="any", min_run=3)
    singles = sorted((part for part in parts.elements() if len(part) == 1), key=written)

    def is_meld(meld: _Meld, by: Rules) -> bool:
        cards = sum(meld, ())
        budget.spend(3 * len(cards) if are_akin(cards, rules) else 1)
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
