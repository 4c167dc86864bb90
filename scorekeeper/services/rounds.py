"""Everything about a round that is not an entry."""

from collections.abc import Callable
from dataclasses import replace

from scorekeeper.rummy.cards import rank_label
from scorekeeper.rummy.entries import with_card_swapped
from scorekeeper.rummy.game import Game, rounds
from scorekeeper.rummy.game.changes import Action
from scorekeeper.rummy.game.scored import ScoredRound, game_id_of
from scorekeeper.rummy.problems import require
from scorekeeper.rummy.round import NOBODY, Adjustment, Round
from scorekeeper.rummy.words import tidy
from scorekeeper.services.arrivals import Expected, game_for, who_said
from scorekeeper.services.authors import Author, ClashError
from scorekeeper.services.ledger import Ledger
from scorekeeper.services.store import fingerprint


def question_seen(scored: ScoredRound) -> str:
    return fingerprint(repr(scored.verdict.question))


def faults_seen(scored: ScoredRound) -> str:
    return fingerprint([repr((f.code, f.player, f.cards)) for f in scored.verdict.faults])


def answer(author: Author, round_id: str, seen: str, choice: int) -> None:
    def work(game: Game) -> tuple[Game, Action]:
        scored = game.round(round_id)
        question = scored.verdict.question
        if not question or seen != question_seen(scored) or not 0 <= choice < len(question.answers):
            return game, Action("")  # Someone was quicker. The next page shows how it stands.
        player, prompt, (label, entry) = *question[:2], question.answers[choice]
        action = Action("answered", (player,), scored.number, remarks=(prompt, label))
        return rounds.enter(game, round_id, {player: entry}), action

    author.change_game(game_id_of(round_id), work)


def mend_slip(author: Author, round_id: str, seen: str) -> None:
    """Says yes to "Was it Q♠?"."""

    def work(game: Game) -> tuple[Game, Action]:
        scored = game.round(round_id)
        for fault in scored.verdict.faults if seen == faults_seen(scored) else ():
            if fault.slip and fault.player:
                entry = with_card_swapped(scored.round.entries[fault.player], *fault.slip)
                game = rounds.enter(game, round_id, {fault.player: entry})
        return game, Action("entered", round=scored.number)

    author.change_game(game_id_of(round_id), work)


def overrule(author: Author, round_id: str, seen: str, reason: str) -> None:
    def work(game: Game) -> Game:
        require(
            seen == faults_seen(game.round(round_id)),
            "The round’s problems have changed. Look at them again first.",
        )
        return rounds.amend(game, round_id, overrule=tidy(reason))

    _change(author, round_id, Action("overruled", text=tidy(reason)), work)


def say_who_went_out(author: Author, round_id: str, out: str | None) -> None:
    """A person, NOBODY, or None to let the cards tell."""

    def work(game: Game) -> tuple[Game, Action]:
        action = action_of_going_out(game.round(round_id).round, out)
        return rounds.amend(game, round_id, out=out), action

    author.change_game(game_id_of(round_id), work, unless_stale=True)


def say_at_once(author: Author, round_id: str, *, at_once: bool) -> None:
    action = Action("at_once" if at_once else "not_at_once")
    _change(
        author,
        round_id,
        action,
        lambda g: rounds.amend(g, round_id, at_once=at_once),
        unless_stale=True,
    )


def action_of_going_out(round_: Round, out: str | None) -> Action:
    kind = "knocked" if round_.rules.scoring == "gin" else "went_out"
    people = () if out in (None, NOBODY) else (rounds.seated(round_, str(out)),)
    return Action("out_unsaid" if out is None else kind, people, round_.number)


def name_wild_rank(author: Author, round_id: str, rank: int) -> None:
    action = Action("wild", number=rank)
    _change(
        author, round_id, action, lambda g: rounds.amend(g, round_id, wild=rank), unless_stale=True
    )


def give_wild_rank(
    author: Author, round_id: str, rank: int, shown: int | None, expected: Expected | None
) -> None:
    """From a phone that may have waited, and so names the rank that it showed, not a version."""

    def work(ledger: Ledger) -> Action:
        game = game_for(ledger, round_id, expected)
        round_ = game.round(round_id).round
        if round_.wild is not None and round_.wild not in (rank, shown):
            theirs = f"{rank_label(round_.wild) if round_.wild else 'joker'}s are wild"
            message = f"Someone has said meanwhile that {theirs}."
            by = who_said(ledger, round_id, lambda each: each.wild)
            raise ClashError(message, theirs, {"shownWild": round_.wild, "by": by})
        ledger.put(rounds.amend(game, round_id, wild=rank))
        return Action("wild", round=round_.number, number=rank)

    author.change(work)


def adjust(author: Author, round_id: str, person: str, points: int, reason: str) -> str:
    """Gives the id of the round that took it."""
    adjustment = Adjustment(points, tidy(reason))

    def work(game: Game) -> tuple[Game, Action]:
        scored = rounds.to_adjust(game, round_id)
        action = Action("adjusted", (person,), scored.number, *adjustment)
        return rounds.adjust(game, scored.id, person, adjustment), action

    author.change_game(game_id_of(round_id), work)
    with author.store.reading(author.table_id) as ledger:  # A repeat has not run the work.
        change = ledger.made_by(author.operation)
    return change.edits.round_ids[0] if change else round_id


def clear_adjustments(author: Author, round_id: str, person: str) -> None:
    action = Action("unadjusted", (person,))
    _change(
        author,
        round_id,
        action,
        lambda g: rounds.adjust(g, round_id, person, None),
        unless_stale=True,
    )


def sit_out(author: Author, round_id: str, person: str) -> None:
    _change(
        author, round_id, Action("missed", (person,)), lambda g: rounds.sit_out(g, round_id, person)
    )


def delete(author: Author, round_id: str) -> None:
    def work(game: Game) -> tuple[Game, Action]:
        number = (game.find(round_id) or game.upcoming).number
        return rounds.delete(game, round_id), Action("deleted_round", round=number)

    author.change_game(game_id_of(round_id), work, unless_stale=True)


def _change(
    author: Author,
    round_id: str,
    action: Action,
    work: Callable[[Game], Game],
    *,
    unless_stale: bool = False,
) -> None:
    def numbered(game: Game) -> tuple[Game, Action]:
        return work(game), replace(action, round=game.round(round_id).number)

    author.change_game(game_id_of(round_id), numbered, unless_stale=unless_stale)
