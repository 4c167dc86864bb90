"""The scoresheet: a whole game as plain text. docs/scoresheets.md is its specification."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.lifecycle import played
from scorekeeper.rummy.game.scored import ScoredRound
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.rules import Rules


@dataclass(frozen=True)
class Sheet:
    rules: Rules
    players: tuple[str, ...]
    rounds: tuple[Round, ...] = ()
    starts: Mapping[str, int] = field(default_factory=dict)

    def renamed(self, names: Mapping[str, str]) -> "Sheet":
        return Sheet(
            self.rules,
            tuple(names[player] for player in self.players),
            tuple(round_.renamed(names) for round_ in self.rounds),
            {names[player]: points for player, points in self.starts.items()},
        )


def game_of(sheet: Sheet, game_id: str = "") -> Game:
    """Scores every round."""
    return played(Game(sheet.rules, sheet.players, game_id, starts=sheet.starts), sheet.rounds)


def sheet_of(game: Game, names: Mapping[str, str]) -> Sheet:
    rounds = tuple(_for_everyone(each, game.seats) for each in game.rounds)
    return Sheet(game.rules, game.seats, rounds, game.starts).renamed(names)


def _for_everyone(scored: ScoredRound, seats: tuple[str, ...]) -> Round:
    """A scoresheet seats everyone in every round, which must not change an old round's deck."""
    round_, rules = scored.round, scored.round.rules
    packs = rules.pack_count(len(round_.players))
    if packs != rules.pack_count(len(seats)) and rules.scoring != "totals":
        rules = replace(rules, packs=packs)
    return replace(
        round_,
        rules=rules,
        players=seats,
        away=round_.away | (set(seats) - set(round_.players)),
        awarded=scored.posted.scores if scored.posted else {},
    )
