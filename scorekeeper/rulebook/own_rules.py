"""A table's house rules in its own words: which of them fit a question, and what they qualify.

Nothing here understands a rule. It is known by its words, and by the topics that it would find
if it were asked as a question.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from scorekeeper import rulebook
from scorekeeper.rulebook import Answer, Fit
from scorekeeper.rulebook.terms import stem, vocabulary, words_of
from scorekeeper.rummy.limits import MIN_PLAYERS
from scorekeeper.rummy.rules import Rules

_FLAT, _QUALIFIED = "At this table:", "Unless our house rule says otherwise:"
_ASKS_FOR_ALL = re.compile(r"(what are |show )?(the |our |my )?(own )?(house|own|our) ?rules?")
# The points that a rule carries would make it one about negative scores.
_POINTS = re.compile(r",? \(?[+−][\d,]+\)?$")
_SHORT = 3  # letters, as in "the"
_MELDS = "what-is-a-meld wrap-around ace-high-low set-duplicates joker-limit opening first-turn"
_LAY_OFFS = "layoff-points layoff-before-meld layoff-two-melds layoff-chain wrap-around joker-fixed"
_GOING_OUT = "out-discard floating out-playable"
# For each of the referee's questions, the topics on which a house rule could change its verdict.
BEARING_ON = {
    "meld": f"{_MELDS} contract runs-touch sets-differ last-round",
    "lay off": f"{_LAY_OFFS} set-duplicates",
    "swap": "joker-swap joker-fixed",
    "take": "pile-take-all top-discard pile-must-play pickup-for-layoff pile-cards-in-meld",
    "call rummy": "call-when call-own call-late out-playable",
    "discard": f"any-discard throw-back pile-must-play top-discard {_GOING_OUT}",
    "go out": _GOING_OUT,
    "knock": "knock",
}


class Listing(NamedTuple):
    answer: Answer
    own_rules: tuple[str, ...]  # those on its topic that are not listed above it


class Found(NamedTuple):
    own_rules: tuple[str, ...]  # They come first.
    answers: list[Listing]
    fit: Fit = "none"  # of a search's answers


def browse(rules: Rules, own_rules: Sequence[str], players: int = MIN_PLAYERS) -> Found:
    answers = [_listing(answer, own_rules, ()) for answer in rulebook.answers(rules, players)]
    return Found(tuple(own_rules), answers)


def look_up(
    words: str, rules: Rules, own_rules: Sequence[str], players: int = MIN_PLAYERS
) -> Found:
    answers, fit = rulebook.search(words, rules, players)
    best = [answer.topic for answer in answers[:2]] if fit != "none" else []
    scores = {rule: score for rule in own_rules if (score := _score(words, best, rule)) >= 1}
    first = tuple(sorted(scores, key=lambda rule: -scores[rule]))
    return Found(first, [_listing(answer, own_rules, first) for answer in answers], fit)


def bearing_on(question: str, own_rules: Sequence[str]) -> list[str]:
    """Those that could overrule the referee on this question."""
    topics = set(BEARING_ON[question].split())
    return [rule for rule in own_rules if topics.intersection(_topics_of(rule))]


def _listing(answer: Answer, own_rules: Sequence[str], above: Sequence[str]) -> Listing:
    """We cannot tell whether a rule disagrees with an answer, so any beside one gives way."""
    near = tuple(r for r in own_rules if r not in above and answer.topic in _topics_of(r))
    if near or above:
        answer = replace(answer, answer=answer.answer.replace(_FLAT, _QUALIFIED, 1))
    return Listing(answer, near)


def _topics_of(rule: str) -> tuple[str, ...]:
    try:
        return _searched_topics(_POINTS.sub("", rule))
    except ModuleNotFoundError:  # The phone app fetches the search on first use, if it can.
        return ()


@lru_cache(maxsize=1024)
def _searched_topics(rule: str) -> tuple[str, ...]:
    # The full stop keeps the last word from being taken as half typed.
    return tuple(rulebook.topics_of(f"{rule}."))


def _score(question: str, best: Sequence[str], rule: str) -> float:
    """How well a rule fits a question whose best answers have these topics. From 1, it is shown."""
    typed, written = words_of(question), words_of(_POINTS.sub("", rule))
    if not typed:
        return 0
    if _ASKS_FOR_ALL.fullmatch(" ".join(typed)):
        return 1
    words = [_as_in(written, word, at == len(typed)) for at, word in enumerate(typed, 1)]
    # A word that the rulebook ignores, such as "grandpa", may be what a house rule is about.
    asked = _content(words)
    if set(words) <= set(written) and (asked or max(map(len, words)) > _SHORT):
        return 3
    share = len(asked & _content(written)) / max(len(asked), 1)
    topics = _topics_of(rule)
    on_topic = 1 if set(best[:1]) & set(topics) else 0.75 if set(best) & set(topics[:1]) else 0
    # Where the rulebook has an answer, sharing half of the words says too little.
    return on_topic + share * (1.5 if best else 2)


def _content(words: Sequence[str]) -> set[str]:
    return set(vocabulary().terms(words)) - vocabulary().glue


def _as_in(written: Sequence[str], word: str, is_last: bool) -> str:
    """The rule's own spelling of a word that has another ending, a slip, or its end to come."""
    from rapidfuzz.distance import OSA  # Like the model, it waits for the first search.

    def is_near(other: str) -> bool:
        has_slip = len(word) > 4 and OSA.distance(word, other) == 1 and word[0] == other[0]
        is_begun = is_last and len(word) > 2 and other.startswith(word)
        return stem(word) == stem(other) or has_slip or is_begun

    return word if word in written else next(filter(is_near, written), word)
