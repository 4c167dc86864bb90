"""Writes a round to its row, judges it, and posts it if it stands."""

from dataclasses import replace

from scorekeeper.formats.scoresheet.round_reader import check_attendance
from scorekeeper.rummy.cards import written
from scorekeeper.rummy.entries import zones_of
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.scoring import score_round
from scorekeeper.rummy.verdicts import Line, Verdict, points
from scorekeeper.services.views import RoundView
from scorekeeper.storage.columns import dump_rules, dump_verdict


def settle(view: RoundView, round_: Round, *, overruling: bool = False) -> Verdict:
    """An earlier overrule holds only while it covers every problem; `overruling` renews it."""
    check_attendance(round_)
    verdict = score_round(round_)
    # Another release may blame other cards for the same table, so a penalty leaves it standing.
    is_same_table = replace(round_, adjustments=view.round.adjustments) == view.round
    if round_.overrule is not None and not (overruling or is_same_table):
        found = faults(view, verdict)
        if not found or not set(found) <= set(view.row.overrule.get("covers", ())):
            round_ = replace(round_, overrule=None)
            verdict = score_round(round_)
    record(view, round_, verdict)
    return verdict


def record(view: RoundView, round_: Round, verdict: Verdict) -> None:
    row, ids = view.row, view.ids
    row.rules = dump_rules(round_.rules)
    row.entries = {ids[player]: zones_of(entry) for player, entry in round_.entries.items()}
    row.adjustments = {
        ids[player]: [list(adjustment) for adjustment in adjustments]
        for player, adjustments in round_.adjustments.items()
        if adjustments
    }
    row.away = [ids[player] for player in round_.players if player in round_.away]
    row.out = round_.out and ids[round_.out]
    row.wild = round_.wild
    row.dealer = ids[round_.dealer] if round_.dealer else row.dealer
    overruled = round_.overrule is not None
    row.overrule = {"reason": round_.overrule, "covers": faults(view, verdict)} if overruled else {}
    row.report = dump_verdict(verdict, ids)
    if verdict.scores:
        row.posted = dump_verdict(_as_posted(verdict), ids)


def faults(view: RoundView, verdict: Verdict) -> list[str]:
    """Names each broken rule in a way that survives a rename."""
    return sorted(
        f"{problem.code} {view.ids.get(problem.player or '')} {written(problem.cards)}"
        for problem in verdict.problems
        if problem.status == "illegal"
    )


def _as_posted(verdict: Verdict) -> Verdict:
    """An awarded score may differ from its items; one more item makes them add up."""
    sums = dict(verdict.sums)
    for player, score in verdict.scores.items():
        lines = sums.get(player, ())
        if difference := score - points(lines):
            sums[player] = (*lines, Line("As awarded", difference, note="From the scoresheet."))
    return replace(verdict, sums=sums)
