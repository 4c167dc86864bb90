"""The names that jacks and jokers have in the special cards' deck."""

import re

from scorekeeper.rummy.cards import JACK, RANK_LABELS

_NAMES = {
    "J": "P", "jack": "princess", "jacks": "princesses", "Jacks": "Princesses",
    "Joker": "Mother Nature",
}  # fmt: skip
# A bare "Jack" or "jack" may be a player.
_USUAL = re.compile(
    r"\b(?:J(?=[♠♥♣♦])|jack(?= of )|(?<=\b[Aa]s a )jack\b|[Jj]acks(?= are wild|$)"
    r"|Joker\b(?! Rummy| or |, if))"
)


def with_princesses(text: str) -> str:
    """Renames cards and the rank, and leaves the titles of rules alone."""
    return _USUAL.sub(lambda match: _NAMES[match[0]], text)


def rank_label(rank: int, princesses: bool) -> str:
    return _NAMES["J"] if princesses and rank == JACK else RANK_LABELS[rank]
