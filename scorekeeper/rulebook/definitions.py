"""The glossary's answer to a question: what the words that it names mean."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorekeeper.rulebook.answering import Answer
from scorekeeper.rulebook.glossary import Word, glossary
from scorekeeper.rulebook.terms import stem, words_of
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.words import listed

_MOST_WORDS = 3
# Words of the glossary that only say where the question comes up, or how it is asked.
_SETTING = re.compile(
    r"\b(?:(?:gin|contract) rummy|500 rum|(?:you|we|they|people) call|called|may i"
    r"|(?:in|of|play|playing) (?:a |the )?(?:gin|contract|hand|round))\b"
)


def with_definitions(general: Answer, words: Sequence[str], rules: Rules) -> Answer:
    """The glossary's `general` answer stands if the question names none of its words."""
    named = list(dict.fromkeys(_named(words, rules)))[:_MOST_WORDS]
    if not named:
        return general
    terms = listed(f"“{_term(word)}”" for word in named)
    meanings = " ".join(map(_meaning, named))
    return replace(
        general,
        question=f"What {'does' if len(named) == 1 else 'do'} {terms} mean?",
        answer=f"At this table: {meanings}",
        example="",
        elsewhere=" ".join(_other_names(word) for word in named if word.also),
    )


def _named(words: Sequence[str], rules: Rules) -> Iterator[Word]:
    """The longest name at each place, so that "discard pile" is one word and not two."""
    names = {
        tuple(map(stem, words_of(name))): word
        for word in glossary(rules).values()
        for name in (word.term, *word.also)
    }
    rest = tuple(map(stem, _SETTING.sub("", " ".join(words)).split()))
    while rest:
        name = max((name for name in names if rest[: len(name)] == name), key=len, default=())
        if name:
            yield names[name]
        rest = rest[len(name) or 1 :]


def _term(word: Word) -> str:
    return word.term[0].lower() + word.term[1:].replace("“", "").replace("”", "")


def _meaning(word: Word) -> str:
    meaning = f"“{_term(word)}” means {word.meaning[0].lower()}{word.meaning[1:]}"
    return meaning if word.comes_up else f"{meaning} It does not come up under your rules."


def _other_names(word: Word) -> str:
    return f"For “{_term(word)}”, people also say {listed((f'“{n}”' for n in word.also), 'or')}."
