"""An outcome as a few plain columns, of which thousands can be read and counted in a moment."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from scorekeeper.rummy.game.outcome import Outcome
from scorekeeper.rummy.rules import Rules, Scoring

Ranks = list[list[list[str]]]  # best first: the sides that were level, and their people


class Digest(NamedTuple):
    id: str
    year: int  # 0 for a game with no date
    kind: str
    people: str  # who played, sorted, with spaces between
    winners: str  # likewise
    finish: str  # such as `a b=c d>e f`
    # Of single rounds, signed so that higher is better. They mean nothing without `forms`.
    best: int
    worst: int
    comeback: int
    forms: str  # each of `people`'s rounds, points, best and worst, if any round stands

    def merged(self, kept: Mapping[str, str]) -> "Digest":
        """With one id for each person who has several."""

        def ids(text: str) -> str:
            return re.sub("[0-9a-z]+", lambda match: kept.get(match[0], match[0]), text)

        return self._replace(
            people=ids(self.people), winners=ids(self.winners), finish=ids(self.finish)
        )


class Kind(NamedTuple):
    """Games whose scores can be compared. House rules count only if they change what one means."""

    game: str
    scoring: Scoring
    target: str  # All that tells one typed game from another.
    partners: str
    best: str

    @classmethod
    def of(cls, rules: Rules) -> "Kind":
        target = str(rules.target) if rules.scoring == "totals" else "none"
        return cls(rules.game, rules.scoring, target, "yes" if rules.partners else "no", rules.best)

    @classmethod
    def read(cls, key: str) -> "Kind":
        return cls._make(key.split("."))

    @property
    def key(self) -> str:
        return ".".join(self)


class FiguresByGame(NamedTuple):
    """One person's, in each of several games."""

    person: str
    rounds: list[int]
    points: list[int]
    best: list[int]
    worst: list[int]


def digest_of(game: Outcome) -> Digest:
    """A year is the server's own, or New Year's Eve in America would fall in the next."""
    people = sorted(person for each in game.standings for person in game.present(each.side))
    forms, sign = [game.forms[person] for person in people if game.rounds], game.rules.sign
    ranks = (level for _, level in groupby(game.ranked, game.merit))
    return Digest(
        id=game.id,
        year=game.date.astimezone().year if game.date else game.year or 0,
        kind=Kind.of(game.rules).key,
        people=" ".join(people),
        winners=" ".join(sorted(p for side in game.winners for p in game.present(side))),
        finish=">".join("=".join(" ".join(game.present(it.side)) for it in at) for at in ranks),
        best=max((sign * form.best.points for form in forms), default=0),
        worst=min((sign * form.worst.points for form in forms), default=0),
        comeback=game.comeback.deficit if game.comeback else 0,
        forms=",".join(f"{f.rounds},{f.points},{f.best.points},{f.worst.points}" for f in forms),
    )


def ranks_of(finish: str) -> Ranks:
    return [[side.split() for side in level.split("=")] for level in finish.split(">")]


def forms_of(people: str, forms: Iterable[str]) -> Iterator[FiguresByGame]:
    """From games between the same people. One call to the JSON parser reads them all."""
    numbers, players = json.loads(f"[{','.join(forms)}]"), people.split()
    for seat, person in enumerate(players):
        yield FiguresByGame(person, *(numbers[4 * seat + n :: 4 * len(players)] for n in range(4)))
