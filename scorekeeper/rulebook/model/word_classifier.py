"""A question's words and pairs of words, each of which speaks for some articles."""

from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from math import hypot

import numpy as np

from scorekeeper.rulebook.model.arrays import Floats, Quantised, Stored, lines_of
from scorekeeper.rulebook.terms import stem, vocabulary
from scorekeeper.rummy.rules import Scoring

_AS_TYPED = 0.6
_NEIGHBOURS = 0.6
_COMPANIONS = 0.4
_NEARBY = 5


def features_of(words: Sequence[str], scoring: Scoring) -> dict[str, float]:
    """Terms, neighbouring pairs in order, and nearby pairs in any order, each with its strength."""
    terms = vocabulary().terms(words)
    features = dict.fromkeys([f"@{scoring}", *terms], 1.0)
    features |= {f"={stem(word)}": _AS_TYPED for word in words}
    features |= {f"{one} {other}": _NEIGHBOURS for one, other in pairwise(terms)}
    content = [term for term in terms if term not in vocabulary().glue]
    for at in range(len(content)):
        for one, other in combinations(sorted(content[at : at + _NEARBY]), 2):
            features[f"{one}+{other}"] = _COMPANIONS
    length = hypot(*features.values())
    return {feature: strength / length for feature, strength in features.items()}


class WordClassifier:
    """Logistic regression: every known feature has a vote for or against each article."""

    def __init__(self, stored: Stored) -> None:
        self._rows = {feature: row for row, feature in enumerate(lines_of(stored["features"]))}
        self._votes = Quantised(stored, "votes")

    def logits(self, features: Mapping[str, float]) -> Floats:
        known = {self._rows[name]: features[name] for name in features if name in self._rows}
        return np.array(list(known.values()), np.float32) @ self._votes[list(known)]
