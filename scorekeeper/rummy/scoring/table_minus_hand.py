"""Rummy 500 and its kin: cards on the table count for you, cards in hand against."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.rummy.cards import Cards
from scorekeeper.rummy.melds import most_worth
from scorekeeper.rummy.problems import Problem
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.scoring.endings import count_ending
from scorekeeper.rummy.scoring.laying_out import lay_out
from scorekeeper.rummy.scoring.lines import card_line
from scorekeeper.rummy.scoring.melded import spread_of, table_sums
from scorekeeper.rummy.scoring.questions import question_at_the_limit, question_for
from scorekeeper.rummy.search.budget import Budget, OutOfWorkError
from scorekeeper.rummy.search.readings import has_choices, readings, tightest
from scorekeeper.rummy.search.solver import Solver
from scorekeeper.rummy.search.spread import Layout, Spread
from scorekeeper.rummy.verdicts import Count, Line, Sums, joined, points, scores_of

# What a sum calls table cards that lie in no meld that we know of.
UNPLACED = _WAITING, _ON_UNSEEN, _HOMELESS = ("waiting", "on_unseen", "homeless")
_STEPS_FOR_A_QUESTION, _STEPS_FOR_A_SUM, _ENOUGH_TO_ASK = 100_000, 5, 50


def count(round_: Round, budget: Budget, *, one_reading: bool = False) -> Count:
    hidden = any(entry.hides_table for entry in round_.entered.values())
    spread, bad_melds = spread_of(round_, has_unseen=hidden or bool(round_.missing))
    try:
        return _count(round_, spread, bad_melds, budget, one_reading=one_reading)
    except OutOfWorkError:
        if not spread.rules.wilds_score_as_cards:
            raise
    problems = (*bad_melds, Problem("needs_grouping"), *count_ending(round_, favour=1).problems)
    return Count(problems=problems, question=question_at_the_limit(round_, spread, budget))


def _count(
    round_: Round, spread: Spread, bad_melds: list[Problem], budget: Budget, *, one_reading: bool
) -> Count:
    hidden = any(entry.hides_table for entry in round_.entered.values())
    solver, layout, faults = lay_out(round_, spread, budget)

    layouts, unlisted = [layout], []
    will_stand = round_.overrule is not None or not (bad_melds or faults)
    has_every_reading = will_stand and not round_.missing and not one_reading
    if has_every_reading and has_choices(solver):
        layouts, has_every_reading = _listed(solver, tightest(solver, layout, exact=True))
        if not has_every_reading:  # That solver may have used up its conflicts too.
            solver, unlisted = Solver(spread, budget), [Problem("needs_grouping")]

    label = _WAITING if round_.missing else _ON_UNSEEN if hidden else _HOMELESS
    rest = _outside_the_layout(round_, bad_melds)
    sums = (joined(each, rest) for each in table_sums(spread, layouts, label))
    tables = list(zip(layouts, sums, strict=True))
    if opened := [table for table in tables if not any(_below_opening(round_, table[1]))]:
        tables = opened
    else:
        short = _below_opening(round_, tables[0][1])
        is_sure = has_every_reading or not has_choices(solver)
        faults += (each for each in short if is_sure or not _might_open(round_, each.cards))

    ending = count_ending(round_, favour=1, tables=[sums for _, sums in tables])
    question = question_for(round_, solver, [(each, scores_of(sums)) for each, sums in tables])
    if unlisted and not question:
        question = question_at_the_limit(round_, spread, budget)
    return replace(
        ending,
        problems=(*bad_melds, *faults, *unlisted, *ending.problems),
        checked=not spread.has_unseen,
        question=question,
    )


def _listed(solver: Solver, layout: Layout) -> tuple[list[Layout], bool]:
    """The readings, and whether that is all. Of too many for wilds, a few lead to a question."""
    if not solver.seating.scored_as_cards:
        return list(readings(solver, layout)), True
    found: list[Layout] = []
    with solver.budget.at_most(solver.budget.left - _STEPS_FOR_A_QUESTION):
        for reading in readings(solver, layout):
            solver.budget.spend(_STEPS_FOR_A_SUM * len(reading.places))
            found.append(reading)
        return found, True
    return found[:_ENOUGH_TO_ASK] or [layout], False


def _outside_the_layout(round_: Round, bad_melds: list[Problem]) -> Sums:
    sums: dict[str, tuple[Line, ...]] = {}
    for player, entry in round_.entered.items():
        sums[player] = tuple(
            card_line(round_.in_force, Remark("no_meld"), [(card, "set") for card in problem.cards])
            for problem in bad_melds
            if problem.player == player
        )
        if entry.table_points is not None:
            sums[player] += (
                Line(Remark("on_table"), entry.table_points, notes=(Remark("typed_sum"),)),
            )
    return sums


def _might_open(round_: Round, cards: Cards) -> bool:
    """Whether these cards would be worth the opening if each lay where it is worth most."""
    rules = round_.in_force
    most = sum(most_worth(card, rules) for card in cards)
    return most * (2 if rules.double_fours else 1) >= rules.opening


def _below_opening(round_: Round, table: Sums) -> Iterator[Problem]:
    for player, lines in table.items():
        cards, worth = round_.entered[player].table_cards, points(lines)
        if (cards or worth) and worth < round_.rules.opening:
            why = Remark("", number=worth, limit=round_.rules.opening)
            yield Problem("below_opening", player, cards, why)
