"""Turns a question into the numbered word pieces that the network reads."""

from collections import Counter
from collections.abc import Iterator, Sequence

from scorekeeper.rulebook.spelling import Speller
from scorekeeper.rulebook.terms import words_of
from scorekeeper.rummy.rules import Scoring

MOST_PIECES = 128
_MOST_CHARACTERS = 600
# "How many points to lay down?" asks about a knock in gin, so the network is told the kind of game.
_GAME_WORDS = {"gin": "gin", "penalties": "contract"}


class Tokenizer:
    """`pieces` are words and `##endings`. `counts` has the words that players use, for spelling."""

    def __init__(self, pieces: Sequence[str], counts: Counter[str]) -> None:
        self._numbers = {piece: number for number, piece in enumerate(pieces)}
        self._longest = max(map(len, pieces))
        self.counts = counts
        self.speller = Speller(counts, english=self._numbers)

    def words(self, text: str) -> list[str]:
        typed = words_of(text[:_MOST_CHARACTERS])
        return list(self.speller.mended(typed, unfinished=text[-1:].isalnum()))

    def numbers(self, words: Sequence[str], scoring: Scoring) -> list[int]:
        pieces = [piece for word in words for piece in self._pieces(word)]
        ending = ["[SEP]", _GAME_WORDS.get(scoring, "points")]
        # A long story ends with its question, so the start is what goes.
        kept = pieces[-(MOST_PIECES - 1 - len(ending)) :]
        return [self._numbers[piece] for piece in ("[CLS]", *kept, *ending)]

    def _pieces(self, word: str) -> Iterator[str]:
        """The longest known piece, again and again, as in WordPiece."""
        mark = ""
        while word:
            sizes = range(min(len(word), self._longest), 0, -1)
            size = next((size for size in sizes if mark + word[:size] in self._numbers), 0)
            if not size:
                yield "[UNK]"
                return
            yield mark + word[:size]
            word, mark = word[size:], "##"
