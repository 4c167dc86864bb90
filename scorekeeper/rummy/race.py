"""Totals and winners."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.rummy.problems import Problem
from scorekeeper.rummy.round import sides
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.verdicts import Verdict


@dataclass(frozen=True)
class Race:
    """Keyed by side: a player, or a pair of partners."""

    totals: dict[str, int]
    winners: tuple[str, ...] = ()
    closing_bonus_to: str | None = None
    problem: Problem | None = None


def judge(
    rules: Rules, players: Sequence[str], verdicts: Sequence[Verdict], *, stopped: bool = False
) -> Race:
    """Where a game stands. In one that was `stopped` early, whoever leads has won."""
    members = sides(rules, players)
    totals = {
        side: sum(verdict.scores.get(player, 0) for verdict in verdicts for player in team)
        for side, team in members.items()
    }
    scored = [number for number, verdict in enumerate(verdicts, 1) if verdict.scores]
    if not scored or len(scored) < scored[-1]:
        return Race(totals)
    if rules.rounds != "none" and len(scored) >= rules.rounds:
        return _closed(rules, totals)

    possible = {
        _winners(rules, totals, next((side for side in members if out in members[side]), None))
        for out in verdicts[scored[-1] - 1].outs or ("",)
    }
    if len(possible) > 1:
        message = f"Who went out in round {scored[-1]}? It decides who wins."
        return Race(totals, problem=Problem("out_missing", message, round=scored[-1]))
    return Race(totals, possible.pop() or (leaders(rules, totals) if stopped else ()))


def leaders(rules: Rules, totals: Mapping[str, int]) -> tuple[str, ...]:
    best = (min if rules.best == "lowest" else max)(totals.values())
    return tuple(side for side, total in totals.items() if total == best)


def _closed(rules: Rules, totals: dict[str, int]) -> Race:
    ahead = leaders(rules, totals)
    if len(ahead) > 1 or not rules.closing_bonus:
        return Race(totals, ahead)
    bonus = -rules.closing_bonus if rules.best == "lowest" else rules.closing_bonus
    return Race(totals | {ahead[0]: totals[ahead[0]] + bonus}, ahead, ahead[0])


def _winners(rules: Rules, totals: Mapping[str, int], out: str | None) -> tuple[str, ...]:
    if rules.target == "none" or max(totals.values()) < rules.target:
        return ()
    if rules.winner != "highest" and out is not None and totals[out] >= rules.target:
        return (out,)
    ahead = leaders(rules, totals)
    return ahead if len(ahead) == 1 and rules.winner != "must_go_out" else ()
