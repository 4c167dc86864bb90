"""What the model is shown in each pass over the labelled questions."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain
from random import Random
from typing import NamedTuple

from scorekeeper.rulebook.model import NOTHING
from scorekeeper.rulebook.model.tokenizer import Tokenizer
from scorekeeper.rulebook.terms import words_of
from scorekeeper.rummy.rules import Scoring
from scorekeeper.rummy.rules.compose import read_rules
from training.rulebook.labelled import Labelled, from_articles, from_glossary, from_ranks, written
from training.rulebook.variations import WORDINGS, Paraphraser

_FEWEST_OF_AN_ARTICLE = 40
_MEANINGS_ASKED = 300
_MADE_UP_UNRELATED = 350
_MADE_UP_UNANSWERED = 200
_RUNNERS_UP = 0.3  # the share of a question's answer that its later keys have between them
_rules = cache(read_rules)


class Question(NamedTuple):
    words: list[str]
    scoring: Scoring
    answer: list[float]  # a share for each key


class TrainingSet:
    def __init__(self, pieces: Sequence[str], keys: Sequence[str], chance: Random) -> None:
        self._keys, self._chance = keys, chance
        self._labelled = [*written(), *from_articles(), *from_ranks()]
        self._meanings = list(from_glossary())
        self._related = [each for each in self._labelled if each.keys != (NOTHING,)]
        asked = (each.question for each in (*self._related, *self._meanings))
        texts = chain(asked, *WORDINGS["alike"], *WORDINGS["names"].values())
        counts = Counter(word for text in texts for word in words_of(text))
        self.tokenizer = Tokenizer(pieces, counts)
        foreign = [p for p in pieces if p.isalpha() and len(p) > 3 and p not in counts]
        self._paraphraser = Paraphraser(chance, foreign)

    def one_pass(self) -> list[Question]:
        """Every question, varied afresh."""
        return [
            Question(self.tokenizer.words(text), _rules(game).scoring, self._answer(keys))
            for text, keys, game in map(self._paraphraser.varied, self._drawn())
        ]

    def _drawn(self) -> list[Labelled]:
        drawn = [*self._labelled, *self._chance.sample(self._meanings, _MEANINGS_ASKED)]
        drawn += self._paraphraser.unrelated(self._related, _MADE_UP_UNRELATED)
        drawn += self._paraphraser.unanswered(_MADE_UP_UNANSWERED)
        for key in self._keys:
            own = [each for each in drawn if each.keys[0] == key]
            drawn += self._chance.choices(own, k=max(0, _FEWEST_OF_AN_ARTICLE - len(own)))
        self._chance.shuffle(drawn)
        return drawn

    def _answer(self, keys: Sequence[str]) -> list[float]:
        best, *others = keys
        shares = {key: _RUNNERS_UP / len(others) for key in others}
        shares[best] = 1 - sum(shares.values())
        return [shares.get(key, 0.0) for key in self._keys]
