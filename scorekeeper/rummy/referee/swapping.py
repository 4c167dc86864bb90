"""May I put this card down in place of a wild? And what more can a turn do after that?"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from scorekeeper.rummy.cards import Card, Cards, faces, without, written
from scorekeeper.rummy.melds import Run, arrangements, naturals_in, pinned_meanings
from scorekeeper.rummy.referee.deck import beyond_the_deck
from scorekeeper.rummy.referee.position import Position, Remarks, Ruling
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.options import OPTIONS
from scorekeeper.rummy.search.budget import Budget, OutOfWorkError

_WILD_STAYS = (Remark("wild_stays"),)


def swap(position: Position, _: Budget) -> Ruling:
    card, rules = position.cards[0].face, position.rules
    if rules.joker_swap == "no" or rules.scoring not in OPTIONS["joker_swap"].scorings:
        return Ruling("no", (Remark("no_swapping"),), _WILD_STAYS, "joker_swap")
    found = {meld: _after_swap(meld, card, rules) for meld in position.melds}
    if not (possible := [meld for meld, ways in found.items() if any(ways)]):
        anywhere = replace(rules, joker_swap="any")
        if any(any(_after_swap(meld, card, anywhere)) for meld in position.melds):
            return Ruling("no", (Remark("swap_in_runs_only"),), _WILD_STAYS, "joker_swap")
        return Ruling("no", (Remark("no_wild_stands_for", (card,)),), _WILD_STAYS)
    if refusal := beyond_the_deck(position, sum(position.melds, (card,))):
        return refusal
    for meld in (meld for meld in possible if all(found[meld])):
        after, _wild = next(filter(None, found[meld]))
        then = Remark("swap_scores_for_other" if rules.scoring == "melds" else "swap_done")
        reason = Remark("swap_for_wild", (card,), faces(meld))
        return Ruling("yes", (reason,), (then,), "joker_swap", melds=(faces(after),))
    return Ruling("depends", _meaning_unknown(possible), rule="joker_swap")


def allowing_swaps(
    judge: Callable[[Position], Ruling],
    position: Position,
    kept: Cards = (),
    *,
    for_best: bool = False,
) -> Ruling:
    """The ruling, if the player may first win wilds with any cards in hand but those `kept`.

    `for_best` looks for the plan with most merit, and not only for one that works.
    """
    plain, rules = judge(position), position.rules
    for_best = for_best and not position.verdict_only
    if (plain.verdict == "yes" and not for_best) or rules.joker_swap == "no":
        return plain
    cards = tuple(card for card in without(faces(position.hand), kept) if not rules.is_wild(card))
    hosts = [m for m in position.melds if any(any(_after_swap(m, c, rules)) for c in cards)]
    if not hosts:
        return plain
    # Of a meld in which a swap may be possible, each meaning is ruled on by itself.
    tables = [
        list(pinned_meanings(meld, rules).values()) if meld in hosts else [meld]
        for meld in position.melds
    ]
    try:
        rulings = [
            _best(judge, replace(position, melds=melds), cards, for_best)
            for melds in product(*tables)
        ]
    except OutOfWorkError:
        if plain.verdict != "yes":
            raise
        return plain
    if plain.verdict == "yes" and rulings[0].merit <= plain.merit:
        return plain
    verdicts = {ruling.verdict for ruling in rulings}
    if verdicts == {"no"}:
        return replace(plain, lacks_melds=False)
    if len(rulings) == 1:
        return rulings[0]
    open_melds = [meld for meld, each in zip(position.melds, tables, strict=True) if each[1:]]
    if verdicts == {"yes"}:
        return replace(rulings[0], reason=(*rulings[0].reason, Remark("other_ways_for_wilds")))
    return Ruling("depends", _meaning_unknown(open_melds), rule="joker_swap")


def _best(
    judge: Callable[[Position], Ruling], position: Position, cards: Cards, for_best: bool
) -> Ruling:
    rulings = []
    for after, steps in _swaps(position, cards, ()):
        ruling = judge(after)
        is_yes = ruling.verdict == "yes"
        rulings.append(replace(ruling, reason=steps + ruling.reason) if is_yes else ruling)
        if is_yes and not for_best:
            break
    return max(rulings, key=lambda it: (it.verdict == "yes", it.verdict != "no", it.merit))


def _swaps(position: Position, cards: Cards, steps: Remarks) -> Iterator[tuple[Position, Remarks]]:
    """The position after each choice of swaps, beginning with none."""
    yield position, steps
    for (index, card), (at, meld) in product(enumerate(cards), enumerate(position.melds)):
        for after, wild in filter(None, _after_swap(meld, card, position.rules)):
            melds = (*position.melds[:at], after, *position.melds[at + 1 :])
            hand = (*without(faces(position.hand), [card]), wild)
            step = Remark("swap_for_wild", (card,), faces(meld))
            swapped = replace(position, melds=melds, hand=hand)
            yield from _swaps(swapped, cards[index + 1 :], (*steps, step))


def _after_swap(meld: Cards, card: Card, rules: Rules) -> list[tuple[Cards, Card] | None]:
    """For each meaning of the meld: what it becomes and the wild that is won, if one is."""
    if card.name or not any(map(rules.is_wild, meld)):
        return []
    return [_swapped(each, card, rules) for each in pinned_meanings(meld, rules).values()]


def _swapped(meld: Cards, card: Card, rules: Rules) -> tuple[Cards, Card] | None:
    way = arrangements(meld, rules)[0]
    shape = way.shape
    if shape.suit != card.suit if isinstance(shape, Run) else rules.joker_swap != "any":
        return None
    for at, rank, natural in zip(
        way.order, shape.ranks, naturals_in(meld, way, rules), strict=True
    ):
        real = card._replace(pin=meld[at].pin) if rules.is_wild(card) else card
        after = (*meld[:at], real, *meld[at + 1 :])
        if rank == card.rank and not natural and arrangements(after, rules):
            return after, meld[at].face
    return None


def _meaning_unknown(melds: Sequence[Cards]) -> Remarks:
    return (Remark("wild_meaning_unknown", text=", ".join(written(faces(m)) for m in melds)),)
