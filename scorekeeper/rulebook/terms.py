"""Turns what people type into terms: cards named, phrases and synonyms folded, words stemmed."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from scorekeeper.rulebook.articles import data
from scorekeeper.rummy.cards import RANK_LABELS, RANK_WORDS, SUIT_SYMBOLS, SUIT_WORDS
from scorekeeper.rummy.words import folded

_RANKS = {label.lower(): word for label, word in zip(RANK_LABELS[1:], RANK_WORDS[1:], strict=True)}
_SUITS = {
    mark.lower(): word for suit, word in SUIT_WORDS.items() for mark in (suit, SUIT_SYMBOLS[suit])
}
_RANK = r"(?:10|[2-9ajqk])"
# Either ranks run together (ka2), or one rank with its suit (10h).
_RANKS_TOGETHER = re.compile(r"j?q?ka(?:23?)?|a234?|aaa|kkk")
_CARD = re.compile(rf"({_RANK})([shcd♠♥♣♦])")
# Alone, "a" is an article. Next to another rank it is an ace.
_ACE = re.compile(
    r"(?<=\b[kq] )a\b|(?<=\bking )a(?= (?:2|two)\b)|\ba(?= (?:2 3|k q)\b)|(?<=\b2 )a$"
)
_LONGEST_PHRASE = 4


def words_of(text: str) -> list[str]:
    """Plain lower-case words, with card notation spelled out."""
    plain = re.sub(r"(?<=\d),(?=000)|'", "", folded(text))
    plain = re.sub(r"(?<![\w-])-(?=\d\d)", "negative ", plain)
    words: list[str] = []
    for word in re.findall(r"[^\W_]+[♠♥♣♦]?", plain):
        if _RANKS_TOGETHER.fullmatch(word):
            words += [_RANKS[rank] for rank in word]
        elif word != "as" and (card := _CARD.fullmatch(word)):
            words += [_RANKS[card[1]], _SUITS[card[2]]]
        else:
            words.append(word)
    return [w if w == "a" else _RANKS.get(w, w) for w in _ACE.sub("ace", " ".join(words)).split()]


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    # Only when it is needed, since it loads three dozen languages.
    import snowballstemmer  # type: ignore[import-untyped]

    # A stemmer keeps state while it works, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


class Vocabulary:
    def __init__(self) -> None:
        lists = data("vocabulary.toml")
        self.filler = {stem(word) for word in lists["filler"].split()}
        self.glue = {stem(word) for word in lists["glue"].split()}
        self._forms = {stem(w): stem(base) for base, ws in lists["forms"].items() for w in ws}
        self._meanings: dict[tuple[str, ...], list[str]] = {}
        for meaning, phrases in lists["synonyms"].items():
            for phrase in map(words_of, phrases.split(",")):
                self._meanings[self._stems(phrase)] = [stem(term) for term in meaning.split()]

    def _stems(self, words: Sequence[str]) -> tuple[str, ...]:
        stems = (self._forms.get(stem(word), stem(word)) for word in words)
        return tuple(each for each in stems if each not in self.filler)

    def terms(self, words: Sequence[str]) -> list[str]:
        """The longest known phrase at each place gives way to its meaning."""
        stems, at = self._stems(words), 0
        terms: list[str] = []
        while at < len(stems):
            phrases = (stems[at : at + size] for size in range(_LONGEST_PHRASE, 0, -1))
            phrase = next((each for each in phrases if each in self._meanings), stems[at : at + 1])
            terms += self._meanings.get(phrase, phrase)
            at += len(phrase)
        return terms


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary()
