"""Says a question another way each time, so that the model learns what it asks and not how."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from string import ascii_lowercase

from scorekeeper.rulebook.answering import answering_rules
from scorekeeper.rulebook.articles import articles
from scorekeeper.rulebook.model import NOTHING, UNANSWERED
from scorekeeper.rummy.rules.compose import read_rules
from training.rulebook.labelled import GAMES_OF_FILES, MEANING_ASKED, Labelled

WORDINGS = tomllib.loads(Path(__file__).with_name("wordings.toml").read_text("utf-8"))

_ALIKE = {phrase: row for row in WORDINGS["alike"] for phrase in row}
_REPLACEABLE = re.compile(rf"\b(?:{'|'.join(sorted(_ALIKE, key=len, reverse=True))})\b")
_NAMES_A_GAME = re.compile(r"\bin (\w+ )?rummy|500 rum|rummy 500|^(\w+ )?(rummy|rum)$")
_SHOWS_ITS_GAME = re.compile(r"knock|\bgin\b|undercut|deadwood|contract|\bbuy|shanghai")


class Paraphraser:
    """Every question that it gives has a `game`: that of the table at which it is asked."""

    def __init__(self, chance: Random, foreign_words: Sequence[str]) -> None:
        self._chance, self._foreign_words = chance, foreign_words

    def varied(self, labelled: Labelled) -> Labelled:
        text = _REPLACEABLE.sub(self._alike, labelled.question.lower())
        game = table = labelled.game or self._game_for(labelled.keys[0])
        if labelled.keys != (NOTHING,) and not _NAMES_A_GAME.search(text):
            if self._happens(0.5 if len(text.split()) > 2 else 0.15):
                text = self._named(text, WORDINGS["names"][game])
                table = "standard" if self._happens(0.25) else game
            elif _SHOWS_ITS_GAME.search(text) and self._happens(0.4):
                table = "standard"
        return Labelled(self._slipped(self._padded(text)), labelled.keys, table)

    def unrelated(self, labelled: Sequence[Labelled], count: int) -> Iterator[Labelled]:
        """Questions in a rule's form, but about other things or other games."""
        for _ in range(count):
            form = self._chance.choice([*WORDINGS["elsewhere"], *MEANING_ASKED])
            text = form.format(*self._chance.choices(self._foreign_words, k=3))
            if self._happens(0.3):
                asked = self._chance.choice(labelled).question
                if not re.search("rum|gin|meld", asked, re.IGNORECASE):
                    text = self._named(asked, WORDINGS["other_games"])
            yield Labelled(text, (NOTHING,))

    def unanswered(self, count: int) -> Iterator[Labelled]:
        """Questions about rummy that turn on a word which the rulebook does not have."""
        for form in self._chance.choices(WORDINGS["unanswered"], k=count):
            words = self._chance.choices(self._foreign_words, k=2)
            yield Labelled(form.format(*words), (UNANSWERED,))

    def _happens(self, chance: float) -> bool:
        return self._chance.random() < chance

    def _alike(self, phrase: re.Match[str]) -> str:
        return self._chance.choice(_ALIKE[phrase[0]]) if self._happens(0.4) else phrase[0]

    def _game_for(self, key: str) -> str:
        game = self._chance.choice(list(GAMES_OF_FILES.values()))
        return game if self._happens(0.25) and _comes_up(key, game) else "standard"

    def _named(self, text: str, names: Sequence[str]) -> str:
        form = self._chance.choice(WORDINGS["naming"])
        return form.format(game=self._chance.choice(names), question=text)

    def _padded(self, text: str) -> str:
        if len(text.split()) < 4:
            return text
        if self._happens(0.1):
            text = f"{self._chance.choice(WORDINGS['openers'])} {text}"
        return f"{text} {self._chance.choice(WORDINGS['closers'])}" if self._happens(0.08) else text

    def _slipped(self, text: str) -> str:
        """Now and then a word is mistyped, left out, or one that the model has never met."""
        words = text.split()
        at = self._chance.randrange(len(words))
        if self._happens(0.12) and len(words[at]) > 3:
            words[at] = self._mistyped(words[at])
        elif self._happens(0.1) and len(words) > 6:
            del words[at]
        elif self._happens(0.12) and len(words) > 5:
            words.insert(at, self._chance.choice(self._foreign_words))
        return " ".join(words)

    def _mistyped(self, word: str) -> str:
        at = self._chance.randrange(1, len(word) - 1)
        one, other = word[at : at + 2]
        slips = (
            other,
            other + one,
            one + one + other,
            self._chance.choice(ascii_lowercase) + other,
        )
        return word[:at] + self._chance.choice(slips) + word[at + 2 :]


@cache
def _comes_up(key: str, game: str) -> bool:
    rules = read_rules(game)
    return key in (NOTHING, UNANSWERED) or answering_rules(articles()[key], rules) is rules
