"""The rulebook: what tables argue about, answered by one table's rules, to browse or search."""

from typing import NamedTuple

from scorekeeper.rulebook.answering import Answer, comes_up, write
from scorekeeper.rulebook.articles import articles
from scorekeeper.rulebook.definitions import with_definitions
from scorekeeper.rulebook.ranking import Fit, ranked
from scorekeeper.rummy.limits import MIN_PLAYERS
from scorekeeper.rummy.rules import Rules

__all__ = ["Answer", "Fit", "Results", "answers", "search", "topics_of"]

FEWEST_ANSWERS, MOST_ANSWERS = 3, 5
_WORTH_LISTING = 0.05
_ON_TOPIC = 0.2


class Results(NamedTuple):
    answers: list[Answer]  # nearest first, each of a different topic
    fit: Fit  # Only a clear one is to be shown as the answer.


def answers(rules: Rules, players: int = MIN_PLAYERS) -> list[Answer]:
    """Those about this table's game, in browsing order."""
    return [write(each, rules, players) for each in articles().values() if comes_up(each, rules)]


def search(question: str, rules: Rules, players: int = MIN_PLAYERS) -> Results:
    words, hits, fit = ranked(question, rules.scoring)
    count = max(FEWEST_ANSWERS, sum(hit.chance >= _WORTH_LISTING for hit in hits[:MOST_ANSWERS]))
    found = (write(hit.article, rules, players) for hit in hits[:count])
    return Results(
        [with_definitions(a, words, rules) if a.topic == "glossary" else a for a in found], fit
    )


def topics_of(text: str) -> list[str]:
    """The topics that a text is likely to be about, best first, without a search's runners-up."""
    return [hit.article.topic for hit in ranked(text, "melds").hits if hit.chance >= _ON_TOPIC]
