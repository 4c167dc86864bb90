"""Who has won, given the totals, and the bonuses that are added when the game ends."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scorekeeper.rummy.game.scored import ScoredRound
from scorekeeper.rummy.problems import Problem
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.round import Side
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.verdicts import Line, points

Totals = Mapping[Side, int]


@dataclass(frozen=True)
class Race:
    totals: Totals  # with the bonuses
    winners: tuple[Side, ...] = ()
    bonuses: Mapping[Side, tuple[Line, ...]] = field(default_factory=dict)
    level: tuple[Side, ...] = ()  # leaders who are level at the target, and so must play on
    problem: Problem | None = None  # with the last round that was scored


def judge(rules: Rules, totals: Totals, scored: Sequence[ScoredRound], *, stopped: bool) -> Race:
    """In a game that was `stopped` early, whoever leads has won, and there are no bonuses."""
    if rules.rounds != "none" and len(scored) >= rules.rounds:
        return _ended(rules, totals, leaders(rules, totals), scored)
    last = scored[-1].posted or scored[-1].verdict
    possible = {
        _winners(rules, totals, next((side for side in totals if out in side), None))
        for out in last.outs or ("",)
    }
    if len(possible) > 1:
        why = Remark("out_decides", number=len(scored))
        return Race(totals, problem=Problem("out_missing", why=why))
    if winners := possible.pop():
        return _ended(rules, totals, winners, scored)
    ahead = leaders(rules, totals)
    if stopped:
        return Race(totals, ahead)
    return Race(totals, level=ahead if len(ahead) > 1 and at_target(rules, totals) else ())


def leaders(rules: Rules, totals: Totals) -> tuple[Side, ...]:
    best = max(rules.sign * total for total in totals.values())
    return tuple(side for side, total in totals.items() if rules.sign * total == best)


def at_target(rules: Rules, totals: Totals) -> tuple[Side, ...]:
    return tuple(
        s for s, total in totals.items() if rules.target != "none" and total >= rules.target
    )


def _ended(
    rules: Rules, totals: Totals, winners: tuple[Side, ...], scored: Sequence[ScoredRound]
) -> Race:
    """The winners are settled first, whatever the bonuses then make of the totals."""
    if not rules.has_end_bonuses:
        return Race(totals, winners)
    boxes = {
        side: sum(any(each.earned.get(player, 0) > 0 for player in side) for each in scored)
        for side in totals
    }

    def bonuses_of(side: Side) -> tuple[Line, ...]:
        has_won = winners == (side,)
        is_shutout = rules.shutout == "double" and sum(boxes.values()) == boxes[side]
        lines = (
            Line(Remark("for_shutout"), max(totals[side], 0) if has_won and is_shutout else 0),
            Line(Remark("for_winning"), rules.sign * rules.closing_bonus if has_won else 0),
            Line(Remark("for_boxes"), rules.sign * rules.box_bonus * boxes[side]),
        )
        return tuple(line for line in lines if line.points)

    bonuses = {side: lines for side in totals if (lines := bonuses_of(side))}
    final = {side: total + points(bonuses.get(side, ())) for side, total in totals.items()}
    return Race(final, winners, bonuses)


def _winners(rules: Rules, totals: Totals, out: Side | None) -> tuple[Side, ...]:
    if not (there := at_target(rules, totals)):
        return ()
    if rules.winner != "highest" and out and out in there:
        return (out,)
    ahead = leaders(rules, totals)
    return ahead if len(ahead) == 1 and rules.winner != "must_go_out" else ()
