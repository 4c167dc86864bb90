"""Everything about a round that is not an entry."""

from dataclasses import replace

from scorekeeper.formats.scoresheet.round_reader import checked_reason
from scorekeeper.rummy.cards import plural_rank
from scorekeeper.rummy.limits import MAX_ADJUSTMENTS
from scorekeeper.rummy.round import Adjustment
from scorekeeper.rummy.words import signed, tidy
from scorekeeper.services.entries import name_at, with_entries
from scorekeeper.services.errors import RefusedError
from scorekeeper.services.settling import faults, settle
from scorekeeper.services.store import Author
from scorekeeper.services.table import Table
from scorekeeper.services.views import RoundView, fingerprint


def question_seen(view: RoundView) -> str:
    return fingerprint(view.row.report.get("question"))


def faults_seen(view: RoundView) -> str:
    return fingerprint(faults(view, view.report))


def answer(author: Author, round_id: str, seen: str, choice: int) -> None:
    def work(table: Table) -> str:
        view = table.round(round_id)
        question = view.report.question
        if not question or seen != question_seen(view) or not 0 <= choice < len(question.answers):
            return ""  # Someone was quicker, and the page that follows shows where things stand.
        label, entry = question.answers[choice]
        settle(view, with_entries(view.round, {question.player: entry}))
        return f"Round {view.number}: {question.prompt} {label}"

    author.change(work)


def overrule(author: Author, round_id: str, seen: str, reason: str) -> None:
    reason = checked_reason(tidy(reason))

    def work(table: Table) -> str:
        view = table.round(round_id)
        if seen != faults_seen(view):
            raise RefusedError("The round’s problems have changed. Look at them again first.")
        settle(view, replace(view.round, overrule=reason), overruling=True)
        return f"Round {view.number}: let it stand" + (f" ({reason})" if reason else "")

    author.change(work)


def say_who_went_out(author: Author, round_id: str, person: str | None) -> None:
    """A person, NOBODY, or None to let the cards tell."""

    def work(table: Table) -> str:
        view = table.round(round_id)
        out = person and name_at(view, person)
        settle(view, replace(view.round, out=out))
        verb = "knocked" if view.round.rules.scoring == "gin" else "went out"
        said = f"the cards tell who {verb}" if out is None else f"{out or 'nobody'} {verb}"
        return f"Round {view.number}: {said}"

    author.change(work)


def name_wild_rank(author: Author, round_id: str, rank: int) -> None:
    def work(table: Table) -> str:
        view = table.round(round_id)
        settle(view, replace(view.round, wild=rank))
        return f"Round {view.number}: {plural_rank(rank)} are wild"

    author.change(work)


def adjust(author: Author, round_id: str, person: str, adjustment: Adjustment) -> None:
    points, reason = adjustment = adjustment._replace(
        reason=checked_reason(tidy(adjustment.reason))
    )

    def work(table: Table) -> str:
        view = table.round(round_id)
        name = name_at(view, person)
        adjustments = (*view.round.adjustments.get(name, ()), adjustment)
        if len(adjustments) > MAX_ADJUSTMENTS:
            raise RefusedError(f"The limit is {MAX_ADJUSTMENTS} adjustments a round.")
        settle(view, replace(view.round, adjustments={**view.round.adjustments, name: adjustments}))
        return f"Round {view.number}: {signed(points)} for {name}" + (
            f" ({reason})" if reason else ""
        )

    author.change(work)


def clear_adjustments(author: Author, round_id: str, person: str) -> None:
    def work(table: Table) -> str:
        view = table.round(round_id)
        name = name_at(view, person)
        settle(view, replace(view.round, adjustments={**view.round.adjustments, name: ()}))
        return f"Round {view.number}: removed the adjustments for {name}"

    author.change(work)


def sit_out(author: Author, round_id: str, person: str) -> None:
    """For this round only. Entering for the player brings them back."""

    def work(table: Table) -> str:
        view = table.round(round_id)
        name = name_at(view, person)
        settle(view, replace(view.round, away=view.round.away | {name}))
        return f"Round {view.number}: {name} sat out"

    author.change(work)


def delete(author: Author, round_id: str) -> None:
    def work(table: Table) -> str:
        view = table.round(round_id)
        view.row.deleted = True
        return f"Deleted round {view.number}"

    author.change(work)
