"""Which articles a question asks for, and how surely."""

from typing import Literal, NamedTuple

from scorekeeper.rulebook.articles import Article, articles
from scorekeeper.rummy.rules import Scoring

# The best article answers the question; one of the best may; or the rulebook has no answer.
Fit = Literal["clear", "near", "none"]

# Well under a half, because a question about rummy is seldom in this much doubt.
_UNRELATED = 0.25
# These are chosen on training/rulebook/thresholds.tsv.
_CLEAR, _CLEAR_BY_WORDS_ALONE = 0.65, 0.7
_NO_ANSWER = 0.4
# Training has met few of the questions that have no answer, so a small chance of one says much.
_WEIGHT_OF_DOUBT = 7


class Hit(NamedTuple):
    article: Article
    chance: float


class Ranking(NamedTuple):
    words: list[str]  # as they were understood
    hits: list[Hit]  # one for each topic, best first; none for a question about something else
    fit: Fit


def ranked(question: str, scoring: Scoring) -> Ranking:
    # Here, so that NumPy loads with the first search and not with the server.
    from scorekeeper.rulebook.model import NOTHING, UNANSWERED, model

    words = model().tokenizer.words(question)
    chances = model().chances(words, scoring)
    unrelated, unanswered = chances.pop(NOTHING), chances.pop(UNANSWERED)
    if not words or unrelated >= _UNRELATED:
        return Ranking(words, [], "none")
    hits: dict[str, Hit] = {}
    for key in sorted(chances, key=lambda key: -chances[key]):
        hits.setdefault(articles()[key].topic, Hit(articles()[key], chances[key]))
    doubt, needed = unrelated + unanswered, _CLEAR if model().network else _CLEAR_BY_WORDS_ALONE
    is_clear = max(chances.values()) - _WEIGHT_OF_DOUBT * doubt >= needed
    fit: Fit = "clear" if is_clear else "near" if doubt < _NO_ANSWER else "none"
    return Ranking(words, list(hits.values()), fit)
