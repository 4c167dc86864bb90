"""Gin: the knocker's deadwood against the opponent's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeeper.rummy.melds import Shape, arrangements
from scorekeeper.rummy.problems import Problem
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.round import NOBODY, Round
from scorekeeper.rummy.scoring.lines import kind_of
from scorekeeper.rummy.scoring.melded import not_a_meld
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.deadwood import Arranged, least_deadwood
from scorekeeper.rummy.verdicts import Count, Line


def count(round_: Round, budget: Budget) -> Count:
    entries = round_.entered
    counted = [player for player, entry in entries.items() if entry.total is None]
    hands = {player: _arranged(round_, player, budget) for player in counted}
    problems = [p for player in counted for p in _hand_problems(round_, player, hands[player][0])]
    if round_.out in hands:
        problems += _knock_problems(round_, round_.out, hands[round_.out][0])
    result = Count(
        readings=({player: _shown(hands[player][0]) for player in counted},),
        checked=not round_.missing and all(_is_all_cards(round_, player) for player in entries),
        outs=(*round_.playing, NOBODY) if round_.out is None else (round_.out,),
    )
    if round_.missing or not counted or round_.out == NOBODY:
        return replace(result, problems=tuple(problems))
    if round_.out is None:
        problems.append(Problem("out_missing", why=Remark("who_knocked")))
    elif len(counted) < 2:
        problems.append(_needs_cards(round_, next(p for p in entries if p not in counted)))
    else:
        return _knock(round_, round_.out, hands[round_.out], budget, result, problems)
    return replace(result, problems=tuple(problems))


def _knock(
    round_: Round,
    knocker: str,
    choices: list[Arranged],
    budget: Budget,
    result: Count,
    problems: list[Problem],
) -> Count:
    rules = round_.in_force
    (opponent,) = (player for player in round_.playing if player != knocker)
    is_gin = not choices[0].points and not choices[0].deadwood

    def reply(hand: Arranged) -> Arranged:
        shapes = [] if is_gin else [pile.shape for pile in hand.piles]
        return _arranged(round_, opponent, budget, shapes)[0]

    pairs = ((hand, reply(hand)) for hand in choices[: 1 if is_gin else None])
    mine, theirs = max(pairs, key=lambda pair: pair[1].points)
    melds_hidden = not _is_all_cards(round_, knocker) and not round_.entered[knocker].melds
    if melds_hidden and theirs.deadwood and not is_gin:
        problems.append(_needs_cards(round_, knocker))

    sums = {knocker: _shown(mine), opponent: _shown(theirs, knocker)}
    gap = theirs.points - mine.points
    if is_gin:
        big = len(round_.entered[knocker].cards) > _hand_size(round_)
        kind, bonus = ("big_gin", rules.big_gin_bonus) if big else ("gin", rules.gin_bonus)
        sums[knocker] += (
            Line(Remark(kind), bonus),
            Line(Remark("won_deadwood", people=(opponent,)), gap),
        )
    elif gap > 0:
        sums[knocker] += (Line(Remark("knock", number=theirs.points, limit=mine.points), gap),)
    else:
        sums[opponent] += (
            Line(Remark("undercut"), rules.undercut_bonus, notes=(Remark("not_lower"),)),
            Line(Remark("undercut_by", number=mine.points, limit=theirs.points), -gap),
        )
    return replace(result, readings=(sums,), problems=tuple(problems))


def _arranged(
    round_: Round, player: str, budget: Budget, opponents: Sequence[Shape] = ()
) -> list[Arranged]:
    rules, entry = round_.in_force, round_.entered[player]
    melds = [meld for meld in entry.melds if arrangements(meld, rules)]
    broken = [card for meld in entry.melds if meld not in melds for card in meld]
    loose = (*broken, *entry.layoffs, *(entry.table or ()), *entry.hand)
    if entry.hand_points is not None:
        hands = least_deadwood(loose, rules, budget, melds)
        return [hand._replace(deadwood=(), points=entry.hand_points) for hand in hands]
    if len(loose) > 2 * _hand_size(round_):
        # The count is reported as wrong, and arranging so many cards would only hide that.
        return [Arranged((), loose, sum(map(rules.value, loose)))]
    return least_deadwood(loose, rules, budget, melds, opponents)


def _hand_size(round_: Round) -> int:
    return round_.rules.dealt(2, round_.number) or 10


def _is_all_cards(round_: Round, player: str) -> bool:
    entry = round_.entered[player]
    return not entry.hides_table and entry.hand_points is None


def _hand_problems(round_: Round, player: str, best: Arranged) -> Iterator[Problem]:
    entry, size = round_.entered[player], _hand_size(round_)
    for meld in entry.melds:
        if not arrangements(meld, round_.in_force):
            yield not_a_meld(round_, player, meld)
    big_gin = len(entry.cards) == size + 1 and not best.deadwood and round_.out in (None, player)
    if _is_all_cards(round_, player) and len(entry.cards) != size and not big_gin:
        yield Problem(
            "wrong_card_count", player, why=Remark("", number=len(entry.cards), limit=size)
        )


def _knock_problems(round_: Round, knocker: str, best: Arranged) -> Iterator[Problem]:
    if best.points > round_.rules.knock_limit:
        why = Remark("", number=best.points, limit=round_.rules.knock_limit)
        yield Problem("knock_too_high", knocker, best.deadwood, why)


def _needs_cards(round_: Round, player: str) -> Problem:
    (other,) = (other for other in round_.playing if other != player)
    return Problem("needs_cards", player, why=Remark("gin_hidden", people=(other,)))


def _shown(hand: Arranged, knocker: str = "") -> tuple[Line, ...]:
    lines = [
        Line(Remark(f"on_{kind_of(pile.shape)}", people=(knocker,)), 0, pile.cards)
        if pile.is_opponents
        else Line(Remark(kind_of(pile.shape)), 0, pile.cards)
        for pile in sorted(hand.piles, key=lambda pile: pile.is_opponents)
        if pile.cards
    ]
    return (*lines, Line(Remark("deadwood", number=hand.points), 0, hand.deadwood))
