"""The family's statistics, as pure functions of results that are given oldest first."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

from scorekeeper.rummy.rules.compose import compose
from scorekeeper.rummy.rules.options import OPTIONS
from scorekeeper.services.results import Result, Side


class Wins(NamedTuple):
    person: str
    won: int
    played: int


class Rivalry(NamedTuple):
    """How often each of two opponents finished ahead. The first has done so at least as often."""

    first: str
    second: str
    ahead: int
    behind: int
    level: int


class Feat(NamedTuple):
    person: str
    points: int
    game: Result
    round: int


class Form(NamedTuple):
    person: str
    rounds: int
    average: float
    best: int
    worst: int


class Comeback(NamedTuple):
    side: Side
    deficit: int
    game: Result
    round: int


class Kind(NamedTuple):
    """Games whose scores can be compared."""

    name: str
    games: int
    forms: list[Form]  # best average first
    best: Feat
    worst: Feat
    comeback: Comeback | None


def wins(games: Sequence[Result]) -> list[Wins]:
    """In finished games, most first. Partners and those who tie have a win each."""
    won, played = Counter[str](), Counter[str]()
    for game in (game for game in games if game.winners):
        for side in game.sides:
            for person in _present(game, side):
                played[person] += 1
                won[person] += side.has_won
    rows = [Wins(person, won[person], count) for person, count in played.items()]
    return sorted(rows, key=lambda row: (-row.won, row.played))


def head_to_head(games: Sequence[Result]) -> list[Rivalry]:
    """In finished games, those who met most often first. Partners are not opponents."""
    ahead, level = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for game in (game for game in games if game.winners):
        for upper, lower in combinations(game.ranked, 2):
            tally = level if game.merit(upper) == game.merit(lower) else ahead
            tally.update(product(_present(game, upper), _present(game, lower)))
    rivalries: dict[frozenset[str], Rivalry] = {}
    for a, b in [*(pair for pair, _ in ahead.most_common()), *level]:
        rivalry = Rivalry(a, b, ahead[a, b], ahead[b, a], level[a, b] + level[b, a])
        rivalries.setdefault(frozenset((a, b)), rivalry)
    return sorted(rivalries.values(), key=lambda each: -(each.ahead + each.behind + each.level))


def comeback(game: Result) -> Comeback | None:
    """The furthest that a winner was behind the leader, before the last round."""
    found = [
        Comeback(
            winner,
            max(
                game.sign * (totals[i] - game.running[winner][i])
                for totals in game.running.values()
            ),
            game,
            scored.number,
        )
        for winner in game.winners
        for i, scored in enumerate(game.rounds[:-1])
    ]
    return max((each for each in found if each.deficit), key=_deficit, default=None)


def kind_of(game: Result) -> str:
    """House rules leave the kind alone, unless they change what a score means."""
    rules = game.rules
    words = [game.title]
    if rules.scoring != compose(rules.game).scoring:
        words.append(OPTIONS["scoring"].words(rules).lower())
    if rules.scoring == "totals" and rules.target != "none":
        words.append(f"to {rules.target}")  # All that tells one typed game from another.
    if rules.partners:
        words.append("partners")
    if rules.best == "lowest":
        words.append("lowest wins")
    return " · ".join(words)


def kinds(games: Sequence[Result]) -> list[Kind]:
    """The most played first. The rounds of unfinished games count too."""
    grouped = defaultdict(list)
    for game in games:
        if game.players:
            grouped[kind_of(game)].append(game)
    return sorted((_kind(*each) for each in grouped.items()), key=lambda kind: -kind.games)


def _kind(name: str, games: Sequence[Result]) -> Kind:
    sign = games[0].sign
    feats = [
        Feat(person, points - scored.adjusted.get(person, 0), game, scored.number)
        for game in games
        for scored in game.rounds
        for person, points in scored.scores.items()
        if person in scored.playing
    ]
    feats.sort(key=lambda feat: -sign * feat.points)  # Stable: whoever did it first keeps it.
    by_person = defaultdict(list)
    for feat in feats:
        by_person[feat.person].append(feat.points)
    forms = [Form(p, len(s), sum(s) / len(s), s[0], s[-1]) for p, s in by_person.items()]
    return Kind(
        name=name,
        games=len(games),
        forms=sorted(forms, key=lambda form: -sign * form.average),
        best=feats[0],
        worst=min(feats, key=lambda feat: sign * feat.points),
        comeback=max(filter(None, map(comeback, games)), key=_deficit, default=None),
    )


def _deficit(each: Comeback) -> int:
    return each.deficit


def _present(game: Result, side: Side) -> list[str]:
    return [person for person in side.people if person in game.players]
