"""A game as a whole: its start, a change of rules, its end and the next one."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.rounds import Judge, adjust, dealt, judged
from scorekeeper.rummy.game.scored import ScoredRound
from scorekeeper.rummy.problems import RefusedError, require
from scorekeeper.rummy.round import Round, next_dealer
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import check_playable, check_player_count, title
from scorekeeper.rummy.rules.options import GROUPS, Option, differences
from scorekeeper.rummy.scoring import judge_of_many


class OpenRoundError(RefusedError):
    pass


def played(game: Game, rounds: Sequence[Round]) -> Game:
    """A game that has no rounds yet, after these."""
    scored: list[ScoredRound] = []
    judge = judge_of_many()
    for serial, round_ in enumerate(rounds, 1):
        due = scored[-1].dealer_of(round_) if scored else next_dealer(game.seats, None, round_.away)
        kept = dealt(replace(round_, dealer=round_.dealer or due, awarded={}))
        scored.append(ScoredRound(f"{game.id}-{serial}", kept, judge(round_)))
    return replace(game, rounds=tuple(scored))


def change_rules(game: Game, rules: Rules, *, rescore: bool, judge: Judge | None = None) -> Game:
    """Open rounds follow the new rules, and posted ones only if they are to be scored again."""
    judge = judge or judge_of_many()
    check_playable(rules)
    check_player_count(rules, len(game.seats))
    require(
        rules.scoring == game.rules.scoring or not game.entries,
        f"{title(rules)} is scored unlike the rounds so far. Start it as a new game.",
    )

    def under(each: ScoredRound) -> ScoredRound:
        old = each.round
        if (each.posted and not rescore) or not differences(rules, old.rules):
            return each
        wild = old.wild if rules.wild_rank == old.rules.wild_rank else None
        players = tuple(player for player in game.seats if player in old.players)
        return judged(each, replace(old, rules=rules, wild=wild, players=players), judge=judge)

    return replace(game, rules=rules, rounds=tuple(map(under, game.rounds)))


def rescorings(game: Game, rules: Rules) -> dict[tuple[Option, str], list[int]]:
    """What scoring again would change: each option, its old words, and the rounds that had them."""
    found: dict[tuple[Option, str], list[int]] = {}
    for each in game.posted:
        for option in differences(rules, each.round.rules):
            found.setdefault((option, option.words(each.round.rules)), []).append(each.number)
    return found


def has_earlier_rules(game: Game) -> bool:
    """Whether a posted round might score otherwise under today's rules."""
    return any(option not in GROUPS["Winning"] for option, _ in rescorings(game, game.rules))


def stop(game: Game, *, drop_open: bool) -> Game:
    """Whoever leads has won. Penalties that were waiting in an open round go on the last one."""
    if game.is_over:
        return game
    require(game.posted, "Nothing has been scored yet, so nobody leads.")
    if game.unfinished and not drop_open:
        raise OpenRoundError(f"Round {game.unfinished[0].number} is still open.")
    last = game.posted[-1]
    for each in (each for each in game.rounds if not each.posted):
        game = game.without_rounds(each.id)
        for player, adjustments in each.round.adjustments.items():
            if player not in last.round.players:  # They have only just joined.
                start = game.starts.get(player, 0) + each.round.adjustment(player)
                game = replace(game, starts={**game.starts, player: start})
                continue
            for adjustment in adjustments:
                game = adjust(game, last.id, player, adjustment)
    return replace(game, stopped=True, played_past="")


def play_on(game: Game) -> Game:
    game = replace(game, stopped=False)
    return replace(game, played_past=game.posted[-1].id) if game.is_over else game


def following(game: Game, rules: Rules, seats: tuple[str, ...]) -> Game:
    """The next game. Among the same players, the deal passes on."""
    if seats != game.playing:
        return Game(rules, seats)
    due = game.current.round.dealer
    dealer = due if due in seats else next_dealer(game.seats, due, game.away)
    return Game(rules, seats, first_dealer=dealer)


def makes_way(current: Game, imported: Game, *, is_only: bool) -> bool:
    """Whether an import goes on the scorecard. A rematch may be in its first round, unscored."""
    return current.is_over or (not current.rounds and (is_only or not imported.is_over))


def added_up(game: Game, rules: Rules) -> list[int]:
    """The posted rounds that these rules might score otherwise, but that lack the cards for it."""
    return [
        each.number
        for each in game.posted
        if any(it.hides_table or it.hand_points for it in each.round.entries.values())
        if any(option not in GROUPS["Winning"] for option in differences(rules, each.round.rules))
    ]
