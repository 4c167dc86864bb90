"""Who has won, given the totals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.rummy.problems import Problem
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.round import Side
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.verdicts import Verdict

Totals = Mapping[Side, int]


@dataclass(frozen=True)
class Race:
    totals: Totals
    winners: tuple[Side, ...] = ()
    closing_bonus_to: Side | None = None
    level: tuple[Side, ...] = ()  # leaders who are level at the target, and so must play on
    problem: Problem | None = None  # with the last round that was scored


def judge(rules: Rules, totals: Totals, scored: Sequence[Verdict], *, stopped: bool) -> Race:
    """In a game that was `stopped` early, whoever leads has won."""
    if rules.rounds != "none" and len(scored) >= rules.rounds:
        return _closed(rules, totals)
    possible = {
        _winners(rules, totals, next((side for side in totals if out in side), None))
        for out in scored[-1].outs or ("",)
    }
    if len(possible) > 1:
        why = Remark("out_decides", number=len(scored))
        return Race(totals, problem=Problem("out_missing", why=why))
    ahead = leaders(rules, totals)
    winners = possible.pop() or (ahead if stopped else ())
    is_level = not winners and len(ahead) > 1 and at_target(rules, totals)
    return Race(totals, winners, level=ahead if is_level else ())


def leaders(rules: Rules, totals: Totals) -> tuple[Side, ...]:
    best = max(rules.sign * total for total in totals.values())
    return tuple(side for side, total in totals.items() if rules.sign * total == best)


def at_target(rules: Rules, totals: Totals) -> tuple[Side, ...]:
    return tuple(
        s for s, total in totals.items() if rules.target != "none" and total >= rules.target
    )


def _closed(rules: Rules, totals: Totals) -> Race:
    ahead = leaders(rules, totals)
    if len(ahead) > 1 or not rules.closing_bonus:
        return Race(totals, ahead)
    bonus = rules.sign * rules.closing_bonus
    return Race({**totals, ahead[0]: totals[ahead[0]] + bonus}, ahead, ahead[0])


def _winners(rules: Rules, totals: Totals, out: Side | None) -> tuple[Side, ...]:
    if not (there := at_target(rules, totals)):
        return ()
    if rules.winner != "highest" and out and out in there:
        return (out,)
    ahead = leaders(rules, totals)
    return ahead if len(ahead) == 1 and rules.winner != "must_go_out" else ()
