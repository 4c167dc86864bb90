"""Writes an entry out for one table."""

from dataclasses import dataclass

from scorekeeper.rulebook.entries import Entry
from scorekeeper.rulebook.examples import example_of
from scorekeeper.rulebook.wording import facts_of, holds, said
from scorekeeper.rummy.compose import read_rules
from scorekeeper.rummy.options import OPTIONS
from scorekeeper.rummy.rules import Rules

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


def answering_rules(entry: Entry, rules: Rules) -> Rules:
    """The table's own rules, unless the question cannot come up under them."""
    setting = entry.setting
    return rules if holds(setting.holds, facts_of(rules)) else read_rules(setting.borrowed)


def write(entry: Entry, rules: Rules) -> Answer:
    used = answering_rules(entry, rules)
    answer = said(entry.answer, facts_of(used))
    example = example_of(entry, used).text
    if used is not rules:
        setting = entry.setting
        why = _TOTALS_ONLY if rules.scoring == "totals" else setting.otherwise
        answer = f"{said(why, facts_of(rules))} {setting.caption}: {answer}"
        example = f"{setting.caption}: {example}"
    # Only options that this table can change are offered.
    options = (name for name in entry.options.split() if rules.scoring in OPTIONS[name].scorings)
    return Answer(
        topic=entry.topic,
        group=entry.group,
        key=entry.key,
        question=entry.question,
        answer=f"At this table: {answer}",
        example=example,
        elsewhere=entry.elsewhere,
        options=tuple(options),
    )


def house_answer(number: int, text: str) -> Answer:
    return Answer(
        topic="house-rule",
        group="Your house rules",
        key=f"house-rule-{number}",
        question=f"Your house rule {number}",
        answer=text,
        example="",
        elsewhere="",
        options=(),
    )
