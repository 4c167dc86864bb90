"""The contract games: melds score nothing, and cards in hand are penalty points."""

from dataclasses import replace

from scorekeeper.rummy.problems import Problem
from scorekeeper.rummy.remarks import Remark
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.scoring.endings import count_ending
from scorekeeper.rummy.scoring.laying_out import can_start, lay_out
from scorekeeper.rummy.scoring.melded import spread_of, table_sums
from scorekeeper.rummy.search.budget import Budget
from scorekeeper.rummy.search.solver import Solver
from scorekeeper.rummy.search.spread import Spread
from scorekeeper.rummy.verdicts import Count, Sums


def count(round_: Round, budget: Budget) -> Count:
    entries = round_.entered.values()
    checked = not round_.missing and all(e.table is not None or e.table_cards for e in entries)
    spread, problems = spread_of(round_, has_unseen=not checked)
    problems += [
        _unmet(round_, player, _obstacle(round_, player, budget))
        for player in round_.entered
        if round_.in_force.contract
        and player in spread.must_start
        and not can_start(round_, player, budget)
    ]
    if round_.in_force.goes_down_whole and not problems:
        problems += [
            _unmet(round_, player, "not_whole")
            for player, entry in round_.entered.items()
            if entry.table_cards and entry.holds_cards
        ]
    melds: Sums = {}
    if not problems:
        _, layout, problems = lay_out(round_, spread, budget)
        label = "laid_off" if spread.has_unseen else "homeless"
        (melds,) = table_sums(spread, [layout], label)
        problems += _extra_melds(round_, spread, problems, budget)

    unscored = {
        player: tuple(line._replace(points=0, notes=()) for line in lines)
        for player, lines in melds.items()
    }
    ending = count_ending(round_, favour=-1, tables=[unscored])
    return replace(ending, problems=(*problems, *ending.problems), checked=checked)


def _extra_melds(
    round_: Round, spread: Spread, faults: list[Problem], budget: Budget
) -> list[Problem]:
    """Cards that would all have a place but for the contract are one meld too many."""
    if not faults or not spread.rules.contract:
        return []
    with budget.at_most(budget.left // 4):
        if Solver(replace(spread, must_start=frozenset()), budget).solve():
            return [_unmet(round_, fault.player) for fault in faults if fault.player]
    return []


def _obstacle(round_: Round, player: str, budget: Budget) -> str:
    """The one rule, if there is one, that keeps the player's cards from being the contract."""
    rules = round_.rules
    lenient = {
        "touching": replace(rules, runs_touch=True),
        "same_rank": replace(rules, sets_differ=False),
    }
    for cause, other in lenient.items():
        if other != rules and can_start(replace(round_, rules=other), player, budget):
            return cause
    return ""


def _unmet(round_: Round, player: str, cause: str = "") -> Problem:
    contract = Remark(cause, text=" ".join(map(str, round_.in_force.contract)))
    return Problem("contract_not_met", player, round_.entered[player].table_cards, contract)
