import numpy as np
import pytest

from scorekeeper.photo.credible import SURE
from scorekeeper.photo.signs import SIGNS, ranks_of


def ranks(*indices):
    return ranks_of(np.array([[index.get(sign, 0) for sign in SIGNS] for index in indices]))


@pytest.mark.parametrize(("company", "rank"), [("R", 11), ("D", 11), ("B", 12), ("H", 12)])
def test_a_v_is_a_french_jack_or_a_dutch_queen(company, rank):
    assert ranks({"V": 1}, {company: 1})[0, rank] > 0.8


@pytest.mark.parametrize(("company", "rank"), [("J Q A", 10), ("V D R", 1)])
def test_a_1_is_an_ace_only_in_a_deck_that_could_have_one(company, rank):
    assert (
        ranks({"1": 0.8, "10": 0.2}, *({sign: 1} for sign in company.split()))[0].argmax() == rank
    )


def test_a_clear_letter_from_another_deck_counts_but_is_doubted():
    assert 0.6 < ranks({"D": 1}, {"Q": 1}, {"J": 1})[0, 12] < SURE < ranks({"D": 1})[0, 12]
