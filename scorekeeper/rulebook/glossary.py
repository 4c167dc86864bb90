"""The words that players use, each explained for one table, and where they stand in a sentence."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from scorekeeper.rulebook.articles import data
from scorekeeper.rulebook.conditional_text import facts_of, holds, said
from scorekeeper.rummy.rules import Rules

_PLAYS_CARDS = "scoring!=totals"


@dataclass(frozen=True)
class Word:
    key: str
    term: str
    also: tuple[str, ...]  # its other names
    meaning: str
    comes_up: bool  # at this table


@lru_cache(maxsize=64)
def glossary(rules: Rules) -> Mapping[str, Word]:
    """By key, in the order of the alphabet."""
    facts = facts_of(rules)
    words = (
        Word(
            key,
            entry["term"],
            tuple(entry.get("also", ())),
            said(entry["meaning"], facts),
            holds(entry.get("holds", _PLAYS_CARDS), facts),
        )
        for key, entry in data("glossary.toml").items()
    )
    return {word.key: word for word in sorted(words, key=lambda word: word.term)}


def pieces(text: str, seen: set[str]) -> Iterator[tuple[str, str]]:
    """The text in pieces, each with the key of the word that it is, or with none.

    Only a word's first use is picked out. `seen` has those met so far, and is added to.
    """
    start = 0
    for match in _jargon().finditer(text):
        if (key := str(match.lastgroup).replace("_", "-")) not in seen:
            seen.add(key)
            yield text[start : match.start()], ""
            yield match[0], key
            start = match.end()
    yield text[start:], ""


@cache
def _jargon() -> re.Pattern[str]:
    groups = (
        f"(?P<{key.replace('-', '_')}>{entry['linked']})"
        for key, entry in data("glossary.toml").items()
        if "linked" in entry
    )
    return re.compile(rf"(?<![\w-])(?:{'|'.join(groups)})(?![\w-])", re.IGNORECASE)
