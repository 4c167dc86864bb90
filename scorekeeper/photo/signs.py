"""What is printed for a rank, in the decks of different countries."""

import numpy as np

from scorekeeper.photo.networks import Floats
from scorekeeper.rummy.cards import ACE, JACK, KING, RANK_LABELS

JOKER_SIGN, NO_INDEX, UNKNOWN_SIGN = "joker", "nothing", "unknown"
# The reader's answers. New signs go last, so that training can go on from old weights.
SIGNS = (
    JOKER_SIGN, *RANK_LABELS[1:], NO_INDEX, UNKNOWN_SIGN, "1", "E", "B", "V", "Kn", "D", "R", "H",
)  # fmt: skip

# For the ace, jack, queen and king.
Letters = tuple[str, str, str, str]
ENGLISH: Letters = ("A", "J", "Q", "K")
FOREIGN: tuple[Letters, ...] = (
    ("1", "V", "D", "R"), ("A", "V", "D", "R"),  # French
    ("A", "B", "D", "K"), ("1", "B", "D", "K"),  # German
    ("E", "Kn", "D", "K"), ("A", "Kn", "D", "K"),  # Swedish
    ("A", "B", "V", "H"),  # Dutch, in which V is the queen
)  # fmt: skip
_DECKS = (ENGLISH, *FOREIGN)
_ODDS = np.array([40] + [1] * len(FOREIGN))
_LETTERED = (ACE, JACK, JACK + 1, KING)
# The weight of a letter that the deck should not have. A clear one still counts.
_OUT_OF_PLACE = 0.03


def _meanings(letters: Letters) -> Floats:
    """A row for each sign. Its columns are the joker, the ranks, no index and an unknown one."""
    meanings = np.zeros((len(SIGNS), SIGNS.index(UNKNOWN_SIGN) + 1), np.float32)
    np.fill_diagonal(meanings, 1)
    for deck in (*reversed(_DECKS), letters):
        for letter, rank in zip(deck, _LETTERED, strict=True):
            meanings[SIGNS.index(letter)] = 0
            meanings[SIGNS.index(letter), rank] = 1 if letter in letters else _OUT_OF_PLACE
    return meanings


_MEANINGS = np.stack([_meanings(letters) for letters in _DECKS])


def ranks_of(signs: Floats) -> Floats:
    """For all the indices of a picture, which between them tell what kind of deck it shows.

    So among jacks and queens, a 10 whose 0 is covered does not pass for a French ace.
    """
    by_deck = signs @ _MEANINGS
    fits = np.log(by_deck.sum(axis=2)).sum(axis=1) + np.log(_ODDS)
    ranks = np.tensordot(np.exp(fits - fits.max()), by_deck, 1) / np.exp(fits - fits.max()).sum()
    # A letter that is out of place is left in some doubt, however clear.
    return np.asarray(ranks / (ranks.sum(axis=1, keepdims=True) * 0.995 + 0.005), np.float32)
