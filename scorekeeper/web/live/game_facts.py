"""What a phone needs in order to carry a game on by itself: its rounds, its sides and its end."""

from collections.abc import Mapping

from scorekeeper.formats.scoresheet.writer import header_lines
from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.scored import ScoredRound
from scorekeeper.rummy.game.table import Table
from scorekeeper.rummy.rules.kinds import contract_words
from scorekeeper.web.http import sent
from scorekeeper.web.live.round_facts import out_field, round_facts, troubled_rounds

MOST_OPEN = 30
# In place of a dealer whom a phone cannot name until the round before has been checked.
_DUE_TO_DEAL = {"went_out": "Whoever went out", "lowest": "The worst score"}


def game_facts(game: Game, table: Table) -> sent.Facts:
    """`rounds` has only what differs from `upcoming`. A phone asks for any other by its id."""
    rules, names = game.rules, table.names
    upcoming = round_facts(game, game.upcoming, table)
    unposted = [each for each in game.rounds if not each.posted][-MOST_OPEN:]
    in_play = {each.id: each for each in (*troubled_rounds(game), *unposted)}
    starts = {names[player]: points for player, points in game.starts.items()}
    deals = range(1, 1 + (len(rules.deal) if isinstance(rules.deal, tuple) else 1))
    return {
        "gameId": game.id,
        "current": game.current.id,
        "isOver": game.is_over,
        "winners": [names[person] for side in game.race.winners for person in side],
        "upcoming": upcoming,
        "rounds": {
            key: _besides(round_facts(game, each, table), upcoming) for key, each in in_play.items()
        },
        "lines": [_line(each, game.seats) for each in game.rounds],
        "sides": [list(side) for side in game.sides],
        "starts": dict(game.starts),
        "sign": rules.sign,
        "target": None if rules.target == "none" else rules.target,
        "lastRound": None if rules.rounds == "none" else rules.rounds,
        "deals": [rules.dealt(len(game.playing), number) for number in deals],
        "dueToDeal": _DUE_TO_DEAL.get(rules.next_dealer),
        "contracts": [contract_words(each) for each in rules.contracts],
        "header": header_lines(rules, [names[player] for player in game.seats], starts),
    }


def _besides(facts: Mapping[str, object], usual: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in facts.items() if value != usual[key]}


def _line(scored: ScoredRound, seats: tuple[str, ...]) -> sent.Line:
    if not (posted := scored.posted):
        return {"id": scored.id}
    scores = [posted.scores.get(p) or (0 if p in scored.earned else None) for p in seats]
    line: sent.Line = {"id": scored.id, "scores": scores, "out": out_field(posted.out)}
    if scored.round.adjustments:
        line["adjustments"] = {p: scored.round.adjustment(p) for p in scored.round.adjustments}
    if posted is scored.kept:
        line["isTroubled"] = True
    return line
