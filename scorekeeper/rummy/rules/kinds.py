"""The kinds of value that an option can have, each read from and written as text."""

import re
from dataclasses import dataclass, field
from typing import Any, Protocol

from scorekeeper.rummy.cards import RANK_LABELS, RANKS, Card, plural_rank
from scorekeeper.rummy.limits import MAX_ROUNDS
from scorekeeper.rummy.notation import read_cards, read_rank
from scorekeeper.rummy.rules import Contract, Need
from scorekeeper.rummy.words import counted, listed, read_number


class Kind(Protocol):
    """`read` takes folded text, and raises ValueError if it is not one of `accepts`."""

    @property
    def accepts(self) -> str: ...

    @property
    def choices(self) -> dict[str, str]:
        """Every value with its words, if there are few enough to list."""

    def read(self, text: str) -> Any: ...

    def write(self, value: Any) -> str: ...

    def say(self, value: Any) -> str: ...


@dataclass(frozen=True)
class Choice:
    """One of a few values, each with the words that explain it."""

    meanings: dict[Any, str]

    @property
    def choices(self) -> dict[str, str]:
        return {self.write(value): meaning for value, meaning in self.meanings.items()}

    @property
    def accepts(self) -> str:
        return listed(self.choices, "or")

    def read(self, text: str) -> Any:
        word = re.sub(r"[ -]", "_", text)
        for value in self.meanings:
            synonyms = {"yes": ("true", "on"), "no": ("false", "off")}.get(self.write(value), ())
            if word == self.write(value).lower() or word in synonyms:
                return value
        raise ValueError(text)

    def write(self, value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return str(value)

    def say(self, value: Any) -> str:
        return self.meanings[value]


class WildRank(Choice):
    def __init__(self) -> None:
        ranks = {rank: f"{plural_rank(rank).capitalize()} are wild" for rank in RANKS}
        each_round = "Named in each round, by the dealer’s upcard"
        super().__init__({"none": "No rank is wild", "each_round": each_round, **ranks})

    @property
    def accepts(self) -> str:
        return "none, each_round or a rank"

    def read(self, text: str) -> Any:
        return read_rank(text) or super().read(text)

    def write(self, value: Any) -> str:
        return RANK_LABELS[value] if isinstance(value, int) else str(value)


@dataclass(frozen=True)
class Number:
    """A whole number, or one of a few values that have words of their own."""

    sentence: str = "{}"
    least: int = 0
    most: int = 10_000
    named: dict[Any, str] = field(default_factory=dict)
    unit: str = "point"

    @property
    def choices(self) -> dict[str, str]:
        return {}

    @property
    def accepts(self) -> str:
        words = [word for word in self.named if isinstance(word, str)]
        return listed([f"a number from {self.least} to {self.most:,}", *words], "or")

    def read(self, text: str) -> Any:
        if text in self.named:
            return text
        number = read_number(re.sub(r" ?(points?|pts)$", "", text))
        if not self.least <= number <= self.most:
            raise ValueError(text)
        return number

    def write(self, value: Any) -> str:
        return str(value)

    def say(self, value: Any) -> str:
        return self.named.get(value) or self.sentence.format(counted(value, self.unit))


class _Typed:
    """A kind with too many values to list."""

    @property
    def choices(self) -> dict[str, str]:
        return {}


class Deal(_Typed):
    accepts = "auto, upcard, a number from 1 to 30, or one number for each round (10 10 12)"

    def read(self, text: str) -> Any:
        if text in ("auto", "upcard"):
            return text
        counts = tuple(map(int, text.replace(",", " ").split()))
        if not 0 < len(counts) <= MAX_ROUNDS or not all(1 <= count <= 30 for count in counts):
            raise ValueError(text)
        return counts

    def write(self, value: Any) -> str:
        return value if isinstance(value, str) else " ".join(map(str, value))

    def say(self, value: Any, extra: int = 0) -> str:
        if value == "auto":
            return f"{13 + extra} each for two players, otherwise {7 + extra}"
        if value == "upcard":
            more = f", and {extra} for the special cards" if extra else ""
            return f"An upcard each, then that many more (pictures 10, ace 11){more}"
        counts = ", ".join(str(count + extra) for count in value)
        if len(value) == 1:
            return f"{counts} each"
        return f"Round by round: {counts}; the last number repeats"


class CardValues(_Typed):
    accepts = "none, or natural cards and ranks with their values (QS=40 10=5)"

    def read(self, text: str) -> Any:
        if text in ("", "none"):
            return ()
        values = {}
        for item in re.split(r"[ ,;]+", re.sub(r" ?= ?", "=", text).strip(",; ")):
            name, points = item.split("=")
            # Exact labels only: a loose reading would take QS for the plural of Q.
            is_rank = read_rank(name) and not re.fullmatch(r"(10|.)s", name)
            (card,) = [Card(read_rank(name) or 0)] if is_rank else read_cards(name)
            if card.name:
                raise ValueError(text)
            values[card] = Number().read(points)
        return tuple(sorted(values.items()))

    def write(self, value: Any) -> str:
        return " ".join(f"{card}={points}" for card, points in value) or "none"

    def say(self, value: Any) -> str:
        phrases = [
            f"{card.label} is {points}" if card.suit else f"{plural_rank(card.rank)} are {points}"
            for card, points in value
        ]
        sentence = listed(phrases or ["none"])
        return sentence[0].upper() + sentence[1:]


class Contracts(_Typed):
    accepts = "none, or each round’s melds with commas between rounds (S3 S3, S3 R4, 3xR4)"

    def read(self, text: str) -> Any:
        if text in ("", "none"):
            return ()
        rounds = [part for part in re.split(r"[,;]", text) if part.strip()]
        if not 0 < len(rounds) <= MAX_ROUNDS:
            raise ValueError(text)
        return tuple(map(self._contract, rounds))

    def _contract(self, text: str) -> Contract:
        needs: list[Need] = []
        for word in re.sub(r" ?[x×*] ?", "x", text).replace("+", " ").split():
            match = re.fullmatch(r"(?:([1-6])x)?(s[2-8]|r(?:[3-9]|1[0-3]))", word)
            if not match:
                raise ValueError(text)
            need = Need("set" if match[2][0] == "s" else "run", int(match[2][1:]))
            needs += [need] * int(match[1] or 1)
        if not 0 < len(needs) <= 6:
            raise ValueError(text)
        return tuple(needs)

    def write(self, value: Any) -> str:
        return ", ".join(" ".join(map(str, contract)) for contract in value) or "none"

    def say(self, value: Any) -> str:
        rounds = (f"{n}. {contract_words(contract)}" for n, contract in enumerate(value, 1))
        return "; ".join(rounds) or "None"


def contract_words(contract: Contract) -> str:
    """`two sets of 3 and a run of 4`."""
    phrases = []
    for need in dict.fromkeys(contract):
        count = contract.count(need)
        how_many = ("a", "two", "three", "four", "five", "six")[count - 1]
        ending = "s" if count > 1 else ""
        meld = f"pair{ending}" if need.size == 2 else f"{need.kind}{ending} of {need.size}"
        phrases.append(f"{how_many} {meld}")
    return listed(phrases)
