"""What players do to a round."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.scored import ScoredRound, serial_of
from scorekeeper.rummy.game.validity import check_round
from scorekeeper.rummy.limits import MAX_ROUNDS
from scorekeeper.rummy.problems import NotFoundError, require
from scorekeeper.rummy.round import Adjustment, Entry, Round, next_dealer
from scorekeeper.rummy.scoring import judge_of_many, readjusted, score_round, sketch_round
from scorekeeper.rummy.verdicts import Verdict

Judge = Callable[[Round], Verdict]


def judged(
    was: ScoredRound, round_: Round, *, overruling: bool = False, judge: Judge = score_round
) -> ScoredRound:
    """An earlier overrule holds only while it covers every fault; `overruling` renews it."""
    round_ = dealt(round_)
    check_round(round_)
    same_cards = replace(round_, adjustments=was.round.adjustments, dealer=was.round.dealer)
    if same_cards == was.round and (was.verdict.status == "ok" or not overruling):
        # Another release may read the cards otherwise, and a penalty is no reason to ask it.
        verdict = readjusted(was.verdict, was.round, round_)
        return ScoredRound(
            was.id, round_, verdict, was.kept and readjusted(was.kept, was.round, round_)
        )
    verdict = judge(round_)
    is_covered = set() < _faults(verdict) <= _faults(was.verdict)
    if round_.overrule is not None and not (overruling or is_covered):
        verdict = judge(round_ := replace(round_, overrule=None))
    kept = None if verdict.scores else was.posted
    return ScoredRound(was.id, replace(round_, awarded={}), verdict, kept)


def dealt(round_: Round) -> Round:
    """Someone who sits out passes the deal on."""
    if round_.dealer not in round_.away:
        return round_
    return replace(round_, dealer=next_dealer(round_.players, round_.dealer, round_.away))


def amend(game: Game, round_id: str, **facts: Any) -> Game:
    """Says something of a round, such as who went out. The names are those of `Round`."""
    was = game.round(round_id)
    return _put(game, judged(was, _with_facts(was.round, facts), overruling="overrule" in facts))


def enter(game: Game, round_id: str, entries: Mapping[str, Entry], **facts: Any) -> Game:
    was = game.round(round_id)
    return _put(game, judged(was, _with_facts(_with_entries(was.round, entries), facts)))


def is_ahead(game: Game, round_id: str) -> bool:
    """Whether the round would come after the upcoming one, as a phone on its own names them."""
    if not re.fullmatch(rf"{game.id}-[1-9][0-9]{{0,8}}", round_id):
        return False
    return 0 < serial_of(round_id) - game.upcoming.serial < MAX_ROUNDS - len(game.rounds)


def reaching(game: Game, round_id: str) -> Game:
    """With the rounds before this one begun, and left open for the phones that hold them."""
    while is_ahead(game, round_id):
        game = replace(game, rounds=(*game.rounds, game.upcoming))
    return game


def preview(round_: Round, entries: Mapping[str, Entry]) -> Verdict:
    """How the round would stand with these entries."""
    check_round(round_ := _with_entries(round_, entries))
    return sketch_round(round_)


def merge(game: Game, round_id: str, new: Round) -> Game:
    """Takes what some lines of a scoresheet say, and leaves what they do not name."""
    was = game.round(round_id)
    old = was.round
    away = (old.away - {*new.entries, new.out}) | new.away
    said = {name: fact for name, fact in vars(new).items() if name in _SINGLE and fact is not None}
    merged = replace(
        _with_facts(replace(old, out=None, at_once=None) if old.out in away else old, said),
        rules=new.rules,
        entries={p: entry for p, entry in {**old.entries, **new.entries}.items() if p not in away},
        adjustments={**old.adjustments, **new.adjustments},
        awarded=new.awarded,
        away=away,
    )
    return _put(game, judged(was, merged, overruling=new.overrule is not None))


def adjust(game: Game, round_id: str, player: str, adjustment: Adjustment | None) -> Game:
    """Adds an adjustment or, given none, removes all of the player's."""
    require(
        not game.has_only_final_scores,
        "This game has only final scores, and no rounds. Change the scores on its page instead.",
    )
    adjustments = dict(game.round(round_id).round.adjustments)
    earlier = adjustments.pop(seated(game.round(round_id).round, player), ())
    added = {player: (*earlier, adjustment)} if adjustment else {}
    return amend(game, round_id, adjustments=adjustments | added)


def to_adjust(game: Game, round_id: str) -> ScoredRound:
    """Once a game is over its next round is never scored, so a penalty goes on the last."""
    is_too_late = game.is_over and game.posted and round_id == game.current.id
    return game.posted[-1] if is_too_late else game.round(round_id)


def sit_out(game: Game, round_id: str, player: str) -> Game:
    """For this round only. Entering for the player brings them back."""
    round_ = game.round(round_id).round
    return amend(game, round_id, away=round_.away | {seated(round_, player)})


def delete(game: Game, round_id: str) -> Game:
    """The rounds after it move up, and an open one may then have another contract to meet."""
    if not game.find(round_id):
        return game
    game, judge = game.without_rounds(round_id), judge_of_many()
    for each in game.unfinished:
        if each.round.rules.contracts:
            game = game.with_rounds(replace(each, verdict=judge(each.round)))
    return game


def seated(round_: Round, player: str) -> str:
    if player not in round_.players:
        raise NotFoundError("That player has no seat in this round.")
    return player


# The facts that a round has one of, or has not been told.
_SINGLE = [name for name, field in Round.__dataclass_fields__.items() if field.default is None]


def _with_entries(round_: Round, entries: Mapping[str, Entry]) -> Round:
    """Whoever enters is playing after all, and whoever now holds cards is no longer out."""
    out_entry = entries.get(round_.out or "")
    still_out = not (out_entry and out_entry.holds_cards) or round_.rules.scoring == "gin"
    return replace(
        round_,
        entries={**round_.entries, **{seated(round_, p): entry for p, entry in entries.items()}},
        away=round_.away - set(entries),
        out=round_.out if still_out else None,
        at_once=round_.at_once if still_out else None,
    )


def _with_facts(round_: Round, facts: Mapping[str, Any]) -> Round:
    """Going out at once was said of one player, and does not pass to another."""
    if round_.out and facts.get("out", round_.out) not in (round_.out, None):
        round_ = replace(round_, at_once=None)
    return replace(round_, **facts)


def _put(game: Game, scored: ScoredRound) -> Game:
    """Rounds that were begun before this one had scores learn only now who dealt them."""
    result = game.with_rounds(scored)
    if game.rules.next_dealer == "left" or not scored.posted or game.round(scored.id).posted:
        return result
    for earlier, later in pairwise(game.rounds[scored.number - 1 :]):
        if later.round.dealer != earlier.dealer_of(later.round):
            break  # The players have said who did.
        dealer = result.round(earlier.id).dealer_of(later.round)
        result = result.with_rounds(replace(later, round=replace(later.round, dealer=dealer)))
    return result


def _faults(verdict: Verdict) -> set[object]:
    return {(fault.code, fault.player, fault.cards) for fault in verdict.faults}
