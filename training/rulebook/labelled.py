"""The questions that the model learns from, each with the articles that answer it.

The files in questions/ are model-written and model-labelled. A heading names the keys of the
articles that answer the lines under it, best first. Nothing in benchmarks/ may be copied there.
"""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from scorekeeper.rulebook.answering import answering_rules
from scorekeeper.rulebook.articles import articles
from scorekeeper.rulebook.conditional_text import facts_of, said
from scorekeeper.rulebook.glossary import glossary
from scorekeeper.rummy.cards import RANK_WORDS
from scorekeeper.rummy.rules import Rules

QUESTIONS = Path(__file__).with_name("questions")
GAMES_OF_FILES = {"gin": "gin-500", "contract": "contract"}

MEANING_ASKED = (
    "What is {}?", "What is a {}?", "What does {} mean?", "What is meant by {}?", "{} is what?",
    "A {} is what?", "{} means what?", "define {}", "meaning of {}", "What's the {}?",
    "What does the term {} refer to?", "What do people mean by {}?", "{} definition",
)  # fmt: skip
_WORTH_ASKED = ("How much is a {}?", "What is a {} worth?", "{} points", "A {} counts as what?")
# The articles that best answer "What is …?" for a word of the glossary, if not it alone.
_MEANING_GIVEN = {
    "box": "gin-boxes glossary", "shutout": "gin-shutout glossary",
    "boathouse": "out-discard glossary", "buy": "buying glossary", "contract": "contract glossary",
    "deadwood": "glossary knock leftovers", "float": "floating glossary", "gin": "knock glossary",
    "go-out": "glossary out-discard", "house-rule": "house-rules glossary",
    "joker": "joker-value glossary", "knock": "knock glossary", "lay-off": "glossary layoff-points",
    "leftovers": "glossary leftovers", "meld": "glossary what-is-a-meld",
    "misdeal": "misdeal glossary", "opening": "opening glossary", "partners": "partners glossary",
    "round-the-corner": "wrap-around glossary", "rummy-call": "call-when glossary",
    "run": "what-is-a-meld glossary", "set": "what-is-a-meld glossary",
    "special-card": "special-cards glossary", "target": "exact-target glossary",
    "undercut": "knock glossary", "wild": "glossary joker-value",
}  # fmt: skip
# As names of something else, these ask for no meaning: "What is the penalty?"
_EVERYDAY = {"penalty", "fine", "deal", "out", "open", "side", "rum", "may I", "throw", "cut"}


class Labelled(NamedTuple):
    question: str
    keys: tuple[str, ...]
    game: str = ""  # where these are its answers only in that game


def written() -> Iterator[Labelled]:
    for path in sorted(QUESTIONS.glob("*.toml")):
        for keys, lines in tomllib.loads(path.read_text("utf-8")).items():
            for line in lines.splitlines():
                yield Labelled(line, tuple(keys.split()), GAMES_OF_FILES.get(path.stem, ""))


def from_articles() -> Iterator[Labelled]:
    """Each article's own question, which counts three times, and its answer at the usual table."""
    for key, article in articles().items():
        answer = said(article.answer, facts_of(answering_rules(article, Rules())))
        for text in (*[article.question] * 3, key, answer):
            yield Labelled(text, (key,))


def from_ranks() -> Iterator[Labelled]:
    """So short that, for a rank left out, they would pass for questions about shopping."""
    for rank in RANK_WORDS[2:]:
        yield from (Labelled(form.format(rank), ("card-values",)) for form in _WORTH_ASKED)


def from_glossary() -> Iterator[Labelled]:
    for key, word in glossary(Rules()).items():
        keys = tuple(_MEANING_GIVEN.get(key, "glossary").split())
        for name in (word.term, *word.also):
            if name not in _EVERYDAY:
                yield from (Labelled(form.format(name), keys) for form in MEANING_ASKED)
