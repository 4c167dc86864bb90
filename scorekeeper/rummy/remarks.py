"""Something to be said, kept as facts. `wording/` has a sentence for each code."""

from dataclasses import dataclass

from scorekeeper.rummy.cards import Cards


@dataclass(frozen=True)
class Remark:
    """Codes are stored, so a code keeps its meaning once it is released."""

    code: str
    cards: Cards = ()
    others: Cards = ()
    people: tuple[str, ...] = ()
    number: int = 0
    limit: int = 0
    text: str = ""  # notation, a player's own words, or a whole sentence from format 1
