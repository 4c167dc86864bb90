"""The scoresheet: a whole game as plain text. docs/scoresheets.md is its specification."""

from dataclasses import dataclass

from scorekeeper.rummy.round import Round
from scorekeeper.rummy.rules import Rules


@dataclass(frozen=True)
class Sheet:
    rules: Rules
    players: tuple[str, ...]
    rounds: tuple[Round, ...] = ()
