"""Writes an article out for one table."""

from dataclasses import dataclass

from scorekeeper.rulebook.articles import Article
from scorekeeper.rulebook.conditional_text import facts_of, holds, said
from scorekeeper.rulebook.examples import example_of
from scorekeeper.rummy.limits import MIN_PLAYERS
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import read_rules
from scorekeeper.rummy.rules.options import OPTIONS

_TOTALS_ONLY = "only totals are kept, so your game’s own rules decide."


@dataclass(frozen=True)
class Answer:
    topic: str
    group: str
    key: str
    question: str
    answer: str
    example: str
    elsewhere: str
    options: tuple[str, ...]


def comes_up(article: Article, rules: Rules) -> bool:
    conditions = [article.premise.holds, *filter(None, [article.also_browsed])]
    return any(holds(condition, facts_of(rules)) for condition in conditions)


def answering_rules(article: Article, rules: Rules) -> Rules:
    """The table's own rules, unless the question cannot come up under them."""
    premise = article.premise
    return rules if holds(premise.holds, facts_of(rules)) else read_rules(premise.borrowed)


def write(article: Article, rules: Rules, players: int = MIN_PLAYERS) -> Answer:
    used = answering_rules(article, rules)
    answer = said(article.answer, facts_of(used))
    example = example_of(article, used, players).text
    if used is not rules:
        premise = article.premise
        why = _TOTALS_ONLY if rules.scoring == "totals" else premise.otherwise
        answer = f"{said(why, facts_of(rules))} {premise.caption}: {answer}"
        example = f"{premise.caption}: {example}"
    # Only options that this table can change are offered.
    options = (name for name in article.options.split() if rules.scoring in OPTIONS[name].scorings)
    return Answer(
        topic=article.topic,
        group=article.group,
        key=article.key,
        question=article.question,
        answer=f"At this table: {answer}",
        example=example,
        elsewhere=article.elsewhere,
        options=tuple(options),
    )
