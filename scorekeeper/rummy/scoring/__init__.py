"""Checks and scores one round. Each way of scoring is a module behind `score_round`."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial, reduce
from operator import and_

from scorekeeper.rummy.problems import Problem, worst
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.rules import Scoring
from scorekeeper.rummy.scoring import checks, gin, penalties, table_minus_hand
from scorekeeper.rummy.scoring.endings import count_ending, possible_outs
from scorekeeper.rummy.search.budget import Budget, OutOfWorkError
from scorekeeper.rummy.verdicts import Answer, Count, Line, Scores, Sums, Verdict, joined, scores_of
from scorekeeper.rummy.words import listed, shown


def _typed_totals_only(round_: Round, _: Budget) -> Count:
    return Count(outs=possible_outs(round_))


_Counter = Callable[[Round, Budget], Count]
_COUNTERS: dict[Scoring, _Counter] = {
    "melds": table_minus_hand.count,
    "penalties": penalties.count,
    "gin": gin.count,
    "totals": _typed_totals_only,
}
_SKETCHERS: dict[Scoring, _Counter] = {
    **_COUNTERS,
    "melds": partial(table_minus_hand.count, one_reading=True),
}


def score_round(round_: Round, budget: Budget | None = None) -> Verdict:
    return _verdict(round_, _count(round_, _COUNTERS[round_.rules.scoring], budget or Budget()))


def sketch_round(round_: Round) -> Verdict:
    """The faults and one reading, while a player is still tapping. It has no scores to post."""
    count = _count(round_, _SKETCHERS[round_.rules.scoring], Budget())
    return replace(_verdict(round_, count), scores={})


def _verdict(round_: Round, count: Count) -> Verdict:
    problems = [*checks.deck_problems(round_), *count.problems, *checks.absences(round_)]
    typed, adjustments = _typed(round_), _adjustments(round_)
    sums = [joined(typed, reading, adjustments) for reading in count.readings]
    distinct = list({tuple(scores_of(each).values()): scores_of(each) for each in sums}.values())

    waived = ("illegal",) if round_.overrule is not None else ()
    status = worst(problem.status for problem in problems if problem.status not in waived)
    if status == "ok" and len(distinct) > 1:
        status = "ambiguous"
        problems.append(_needs_answer(count))
    scores = _with_awards(round_, distinct[0] if status == "ok" else {})
    if status == "ok":
        problems += _award_differences(round_, distinct[0])
    return Verdict(
        status=status,
        checked=count.checked,
        scores=scores,
        sums=sums[0],
        readings=tuple(distinct) if status == "ambiguous" else (),
        problems=tuple(replace(problem, round=round_.number) for problem in problems),
        outs=count.outs,
        question=count.question if status == "ambiguous" else None,
        hints=checks.hints(round_),
    )


def _count(round_: Round, counter: _Counter, budget: Budget) -> Count:
    has_ranks = any(card.rank for entry in round_.entered.values() for card in entry.cards)
    if round_.in_force.wild_rank == "each_round" and has_ranks:
        message = "Which rank was wild this round? The cards cannot be scored without it."
        return _uncounted(round_, Problem("wild_missing", message))
    try:
        return counter(round_, budget)
    except OutOfWorkError:
        message = (
            "These cards can lie in too many ways to check. Type them as melds, such as "
            "“8H 9H 10H, KS KD KC”, say where any ace lies (AS=low), or type the totals."
        )
        return _uncounted(round_, Problem("needs_grouping", message))


def _uncounted(round_: Round, cause: Problem) -> Count:
    """What is wrong with how a round ended can be told without laying its cards out."""
    ending = () if round_.rules.scoring == "gin" else count_ending(round_, favour=1).problems
    return Count(problems=(cause, *ending))


def _typed(round_: Round) -> Sums:
    """A line for everyone whose score needs no counting, and a place for all the others."""
    sums: dict[str, tuple[Line, ...]] = {}
    for player in round_.players:
        if player in round_.away:
            sums[player] = (Line("Sat out", 0),)
        elif entry := round_.entered.get(player):
            sums[player] = () if entry.total is None else (Line("Typed total", entry.total),)
    return sums


def _adjustments(round_: Round) -> Sums:
    return {
        player: tuple(Line("Adjustment", points, note=reason) for points, reason in adjustments)
        for player, adjustments in round_.adjustments.items()
        if player not in round_.missing
    }


def _needs_answer(count: Count) -> Problem:
    assert count.question, "readings that differ always come with a question"
    player, prompt, answers = count.question
    choices = " / ".join(answer.label for answer in answers)
    way_out = f"It changes the score, so {_how_to_answer(answers)}."
    return Problem("needs_answer", f"{prompt} ({choices}) {way_out}", player)


def _how_to_answer(answers: tuple[Answer, ...]) -> str:
    """Answers about an ace differ in a pin; those about a set of four only in their grouping."""
    cards = [Counter(answer.entry.cards) for answer in answers]
    shared = reduce(and_, cards)
    if pins := [str(card) for each in cards for card in each - shared]:
        return f"write {listed(pins, 'or')}"
    return "write the melds as they went down, and any later card under layoffs"


def _with_awards(round_: Round, scores: Scores) -> Scores:
    if not scores and not (round_.awarded and set(round_.playing) <= set(round_.awarded)):
        return {}
    adjusted = scores_of(_adjustments(round_))
    standing = {**adjusted, **scores, **round_.awarded}
    return {player: standing.get(player, 0) for player in round_.players}


def _award_differences(round_: Round, scores: Scores) -> Iterator[Problem]:
    for player, awarded in round_.awarded.items():
        if awarded != scores[player]:
            message = (
                f"{player} was awarded {shown(awarded)}, which stands, but the entry now reads "
                f"{shown(scores[player])}. Remove the awarded line to score it afresh."
            )
            yield Problem("awarded_differs", message, player)
