"""Trains the encoder to tell the articles apart."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import click
import torch
from torch import Tensor
from torch.nn import functional

from scorekeeper.rulebook.model.tokenizer import Tokenizer
from training.rulebook.encoder import Encoder
from training.rulebook.training_set import Question

_BATCH = 32
_RATE = 1.5e-4
_ARTICLE_RATE = 1e-3
_WARM_UP = 0.06
_SMOOTHING = 0.03


class Batch(NamedTuple):
    numbers: Tensor
    answers: Tensor


def batches_of(questions: Sequence[Question], tokenizer: Tokenizer, chance: Random) -> list[Batch]:
    by_length = defaultdict(list)
    for words, scoring, answer in questions:
        numbers = tokenizer.numbers(words, scoring)
        by_length[len(numbers)].append((numbers, answer))
    batches = [
        Batch(*map(torch.tensor, zip(*rows[at : at + _BATCH], strict=True)))
        for rows in by_length.values()
        for at in range(0, len(rows), _BATCH)
    ]
    chance.shuffle(batches)
    return batches


@torch.no_grad()
def place_articles(encoder: Encoder, batches: Sequence[Batch]) -> None:
    """Each starts amid its questions, so that the first steps undo little of what is known."""
    encoder.eval()
    meanings = torch.cat([encoder.meanings(batch.numbers) for batch in batches])
    answers = torch.cat([batch.answers for batch in batches])
    encoder.articles.weight.copy_(functional.normalize(answers.T @ (meanings - meanings.mean(0))))


def fine_tune(encoder: Encoder, batches: Sequence[Batch]) -> None:
    body = [each for each in encoder.parameters() if each is not encoder.articles.weight]
    groups = [{"params": body}, {"params": [encoder.articles.weight], "lr": _ARTICLE_RATE}]
    optimiser = torch.optim.AdamW(groups, _RATE, fused=True)
    total = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / total / _WARM_UP, 1 - step / total)
    )
    encoder.train()
    with click.progressbar(batches, label="Training") as shown:
        for numbers, answers in shown:
            # A sum, so that a question in a small batch counts no more than any other.
            loss = functional.cross_entropy(
                encoder(numbers), answers, reduction="sum", label_smoothing=_SMOOTHING
            )
            loss.backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
