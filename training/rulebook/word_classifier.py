"""Learns each feature's votes, for scorekeeper/rulebook/model/word_classifier.py."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from scorekeeper.rulebook.model.arrays import packed
from scorekeeper.rulebook.model.word_classifier import features_of
from training.rulebook.rounding import rounded
from training.rulebook.training_set import Question

_FEWEST_USES = 5
_BATCH = 128
_READINGS = 2
_RATE = 0.5
_LEVELS = 7


def train_classifier(questions: Sequence[Question]) -> dict[str, np.ndarray]:
    """As the package stores them."""
    features = [features_of(words, scoring) for words, scoring, _ in questions]
    uses = Counter(feature for own in features for feature in own)
    rows = {feature: row for row, feature in enumerate(c for c in uses if uses[c] >= _FEWEST_USES)}
    known = [{rows[name]: own[name] for name in own if name in rows} for own in features]
    answers = torch.tensor([question.answer for question in questions])

    votes = nn.EmbeddingBag(len(rows), answers.shape[1], mode="sum", sparse=True)
    nn.init.zeros_(votes.weight)
    optimiser = torch.optim.Adagrad(votes.parameters(), _RATE, initial_accumulator_value=0.01)
    for at in [*range(0, len(known), _BATCH)] * _READINGS:
        batch = known[at : at + _BATCH]
        logits = votes(
            torch.tensor([row for own in batch for row in own]),
            torch.tensor([0, *accumulate(map(len, batch[:-1]))]),
            torch.tensor([strength for own in batch for strength in own.values()]),
        )
        functional.cross_entropy(logits, answers[at : at + _BATCH], reduction="sum").backward()
        with torch.sparse.check_sparse_tensor_invariants(enable=False):  # Unset, it warns.
            optimiser.step()
        optimiser.zero_grad()
    numbers, steps = rounded(votes.weight.detach(), _LEVELS)
    return {"features": packed(rows), "votes": numbers.numpy(), "votes.step": steps.numpy()}
