"""`python -m training.rulebook`. README.md beside this file has the method."""

from pathlib import Path
from random import Random

import click
import numpy as np
import torch

from scorekeeper.rulebook import model
from scorekeeper.rulebook.articles import articles
from scorekeeper.rulebook.model.arrays import packed
from training.rulebook.encoder import Encoder
from training.rulebook.fine_tuning import batches_of, fine_tune, place_articles
from training.rulebook.training_set import TrainingSet
from training.rulebook.word_classifier import train_classifier

_WORD_PASSES = 10


@click.command(context_settings={"show_default": True})
@click.option("--seed", default=500)
@click.option("--passes", default=10, help="Of the network, over all the questions.")
@click.option("--resume", is_flag=True, help="Go on from the package's network, which is quicker.")
@click.option("--out", type=Path, default=Path(model.__file__).parent, show_default=False)
def main(seed: int, passes: int, resume: bool, out: Path) -> None:
    """Train the rulebook's search on its questions, and write its weights into the package."""
    torch.set_num_threads(1)  # Sums then always add up in the same order.
    torch.manual_seed(seed)
    chance, keys = Random(seed), [*articles(), model.UNANSWERED, model.NOTHING]
    encoder = Encoder(len(keys))
    if resume:
        encoder.resume(model.stored(model.NETWORK_FILE))
    training_set = TrainingSet(encoder.pieces, keys, chance)
    tokenizer = training_set.tokenizer
    rounds = [training_set.one_pass() for _ in range(max(passes, _WORD_PASSES))]
    np.savez_compressed(
        out / model.WORDS_FILE,
        keys=packed(keys),
        pieces=packed(encoder.pieces),
        words=packed(tokenizer.counts),
        counts=np.array(list(tokenizer.counts.values())),
        **train_classifier([question for each in rounds[:_WORD_PASSES] for question in each]),
    )
    place_articles(encoder, batches_of(rounds[-1], tokenizer, chance))
    questions = [question for each in rounds[:passes] for question in each]
    fine_tune(encoder, batches_of(questions, tokenizer, chance))
    np.savez_compressed(out / model.NETWORK_FILE, **encoder.arrays())


if __name__ == "__main__":
    main()
