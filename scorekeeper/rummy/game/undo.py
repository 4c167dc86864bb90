"""Taking a change back, while keeping whatever else has been done since."""

from bisect import bisect_left
from dataclasses import replace
from operator import attrgetter
from typing import Any, TypeVar, cast

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.changes import Action, Change, Edits, GameEdit, RoundEdit, facts
from scorekeeper.rummy.game.lifecycle import change_rules
from scorekeeper.rummy.game.rounds import Judge, judged
from scorekeeper.rummy.game.scored import ScoredRound, serial_of
from scorekeeper.rummy.game.validity import check_round
from scorekeeper.rummy.problems import RefusedError, require
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.scoring import unscored
from scorekeeper.rummy.verdicts import Verdict

V = TypeVar("V")
_CHANGED_SINCE = "It has been changed again since."


def reverted(now: V, before: V, after: V) -> V:
    """`now`, with each fact that went from `before` to `after` put back."""
    if before in (after, now):
        return now
    parts, old, new = facts(now), facts(before), facts(after)
    if parts is None or old is None or new is None:
        if now != after:
            raise RefusedError(_CHANGED_SINCE)
        return before
    merged = {name: reverted(parts.get(name), old.get(name), new.get(name)) for name in parts | old}
    if not isinstance(now, frozenset | dict):
        return cast(V, replace(cast(Any, now), **merged))
    return cast(V, type(now)({name: part for name, part in merged.items() if part is not None}))


def undone(game: Game, edit: GameEdit, judge: Judge) -> Game:
    result = reverted(game, edit.before, edit.after) or game
    gone, restored = [], []
    for round_id, each in edit.rounds.items():
        now = game.find(round_id)
        round_ = reverted(now.round if now else None, each.before, each.after)
        # Awarded scores are no fact of the round, so an edit may have changed those alone.
        awards = now and now.round == each.before == each.after and now.posted != each.posted
        if round_ is None:
            gone.append(round_id)
        elif not now or round_ != now.round or awards:
            restored.append(_restored(game, round_id, round_, each, judge))
    result = result.without_rounds(*gone).with_rounds(*restored)
    if result.rules != game.rules:  # Rounds that were started since follow, and may not fit.
        return change_rules(
            replace(result, rules=game.rules), result.rules, rescore=False, judge=judge
        )
    return result


def as_if_scored(round_: Round) -> Verdict:
    """A judge for trying an undo. Validity asks whether a round posts, and never what it scores."""
    if round_.missing:
        return unscored(round_)
    return Verdict("ok", scores=dict.fromkeys(round_.players, 0))


def takes_away(game_id: str, entries_now: int, edits: Edits) -> bool:
    """Whether an undo removes a game that the change added. One that has been played stays."""
    is_played = entries_now > edits.added[game_id]
    is_stand_in = edits.removed and not edits.added[game_id]
    require(not is_played or is_stand_in, "That game has been played since.")
    return not is_played


def action_of_undoing(change: Change) -> Action:
    """However often a change is undone and done again, each action names the first."""
    if change.action.kind not in ("undid", "redid"):
        return Action("undid", number=change.version)
    return replace(change.action, kind="redid" if change.action.kind == "undid" else "undid")


def _restored(
    game: Game, round_id: str, round_: Round, edit: RoundEdit, judge: Judge
) -> ScoredRound:
    now = game.find(round_id)
    if now and now.round != edit.after:  # Its old scores were for other cards or other rules.
        scored = judged(now, round_, judge=judge)
        reopens = now.verdict.scores and not edit.posted
        return replace(scored, kept=None) if reopens else scored
    check_round(round_)
    earlier = bisect_left(game.rounds, serial_of(round_id), key=attrgetter("serial"))
    verdict = judge(replace(round_, number=earlier + 1))
    return ScoredRound(round_id, round_, verdict, None if edit.posted == verdict else edit.posted)
