"""The rulebook: what tables argue about, answered by one table's rules, to browse or search."""

from collections.abc import Sequence

from scorekeeper.rulebook.articles import articles
from scorekeeper.rulebook.ranking import ranked
from scorekeeper.rulebook.writing import Answer, house_answer, write
from scorekeeper.rummy.rules import Rules

__all__ = ["Answer", "answers", "search"]

MOST_ANSWERS = 5


def answers(rules: Rules) -> list[Answer]:
    """Every answer, in browsing order."""
    return [write(article, rules) for article in articles().values()]


def search(words: str, rules: Rules, house_rules: Sequence[str] = ()) -> list[Answer]:
    """The answers that fit, best first. Only the topic `house-rule` can come more than once."""
    found: dict[str | int, Answer] = {}
    for hit in ranked(words, house_rules):
        if isinstance(hit, int):
            found[hit] = house_answer(hit + 1, house_rules[hit])
        elif (article := articles()[hit]).topic not in found:
            found[article.topic] = write(article, rules)
        if len(found) == MOST_ANSWERS:
            break
    return list(found.values())
