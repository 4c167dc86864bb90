"""Says how likely a question is to ask for each article. training/rulebook/ makes its weights.

Two classifiers are averaged, because they err on different questions: a network that knows
English, and one that counts the players' own words. The second is small, and works alone where
network.npz is left out. Both are plain NumPy, which has wheels for every system.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from scorekeeper.rulebook.model.arrays import Stored, lines_of, softmax
from scorekeeper.rulebook.model.network import Network
from scorekeeper.rulebook.model.tokenizer import Tokenizer
from scorekeeper.rulebook.model.word_classifier import WordClassifier, features_of
from scorekeeper.rummy.rules import Scoring

# These two stand among the articles.
NOTHING = "nothing"  # for a question about something else
UNANSWERED = "unanswered"  # for one about rummy that the rulebook has no answer to
WORDS_FILE, NETWORK_FILE = "words.npz", "network.npz"


class Model:
    def __init__(self, words: Stored, network: Stored | None) -> None:
        self.keys = lines_of(words["keys"])
        counts = zip(lines_of(words["words"]), words["counts"].tolist(), strict=True)
        self.tokenizer = Tokenizer(lines_of(words["pieces"]), Counter(dict(counts)))
        self.word_classifier = WordClassifier(words)
        self.network = Network(network) if network else None

    def chances(self, words: Sequence[str], scoring: Scoring) -> dict[str, float]:
        """For each of `keys`, adding up to 1."""
        logits = self.word_classifier.logits(features_of(words, scoring))
        if self.network:
            logits = (logits + self.network.logits(self.tokenizer.numbers(words, scoring))) / 2
        return dict(zip(self.keys, softmax(logits).tolist(), strict=True))


def stored(name: str) -> Stored:
    with files(__name__).joinpath(name).open("rb") as file, np.load(file) as arrays:
        return dict(arrays)


@cache
def model() -> Model:
    has_network = files(__name__).joinpath(NETWORK_FILE).is_file()
    return Model(stored(WORDS_FILE), stored(NETWORK_FILE) if has_network else None)
