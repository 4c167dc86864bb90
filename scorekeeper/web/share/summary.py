"""What leaves a phone for its watchers. An entry changes nothing in it until its round posts."""

from collections.abc import Sequence

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.outcome import outcome_of
from scorekeeper.rummy.game.scored import ScoredRound
from scorekeeper.web.http.sent import RoundSummary, SideSummary, Summary
from scorekeeper.web.live.standings import bars
from scorekeeper.wording.names import Names
from scorekeeper.wording.rule_sheet import short_title


def summary_of(game: Game, names: Names) -> Summary:
    players = [player for side in game.sides for player in side]
    last = game.posted[-1].number if game.posted else 0
    dealer = None if game.is_over else game.current.round.dealer
    return Summary(
        title=short_title(game.rules),
        target=None if game.rules.target == "none" else game.rules.target,
        sign=game.rules.sign,
        current=0 if game.is_over else game.current.number,
        dealer=players.index(dealer) if dealer else None,
        first=1,
        sides=[
            SideSummary(
                names=[names[player] for player in bar.side],
                before=game.running[bar.side][0],
                total=bar.total,
                place=bar.place,
                hasWon=bar.side in game.race.winners,
            )
            for bar in sorted(bars(outcome_of(game), names), key=lambda bar: bar.seat)
        ],
        rounds=[_round(scored, players) for scored in game.rounds[:last]],
    )


def _round(scored: ScoredRound, players: Sequence[str]) -> RoundSummary:
    if not (posted := scored.posted):
        return RoundSummary(scores=[], extras=[], out=None)
    took_part = {*scored.round.playing, *scored.round.adjustments}
    scores = {p: points for p, points in posted.scores.items() if points or p in took_part}
    return RoundSummary(
        scores=[scores.get(player) for player in players],
        extras=[scored.extras(player) for player in players],
        out=players.index(posted.out) if posted.out in players else None,
    )
