"""The family's statistics, as pure functions of outcomes that are given oldest first."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

from scorekeeper.rummy.game.outcome import Outcome
from scorekeeper.rummy.round import Side
from scorekeeper.rummy.rules.compose import compose, title
from scorekeeper.rummy.rules.options import OPTIONS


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
    game: Outcome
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
    round: int
    game: Outcome


class Kind(NamedTuple):
    """Games whose scores can be compared."""

    name: str
    games: int
    forms: list[Form]  # best average first
    best: Feat
    worst: Feat
    comeback: Comeback | None


def wins(games: Sequence[Outcome]) -> list[Wins]:
    """In finished games, most first. Partners and those who tie have a win each."""
    won, played = Counter[str](), Counter[str]()
    for game in (game for game in games if game.winners):
        for side, _, has_won in game.standings:
            for person in game.present(side):
                played[person] += 1
                won[person] += has_won
    rows = [Wins(person, won[person], count) for person, count in played.items()]
    return sorted(rows, key=lambda row: (-row.won, row.played))


def head_to_head(games: Sequence[Outcome]) -> list[Rivalry]:
    """In finished games, those who met most often first. Partners are not opponents."""
    ahead, level = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for game in (game for game in games if game.winners):
        for upper, lower in combinations(game.ranked, 2):
            tally = level if game.merit(upper) == game.merit(lower) else ahead
            tally.update(product(game.present(upper.side), game.present(lower.side)))
    rivalries: dict[frozenset[str], Rivalry] = {}
    for a, b in [*(pair for pair, _ in ahead.most_common()), *level]:
        rivalry = Rivalry(a, b, ahead[a, b], ahead[b, a], level[a, b] + level[b, a])
        rivalries.setdefault(frozenset((a, b)), rivalry)
    return sorted(rivalries.values(), key=lambda each: -(each.ahead + each.behind + each.level))


def kind_of(game: Outcome) -> str:
    """House rules leave the kind alone, unless they change what a score means."""
    rules = game.rules
    words = [title(rules)]
    if rules.scoring != compose(rules.game).scoring:
        words.append(OPTIONS["scoring"].words(rules).lower())
    if rules.scoring == "totals" and rules.target != "none":
        words.append(f"to {rules.target}")  # All that tells one typed game from another.
    if rules.partners:
        words.append("partners")
    if rules.best == "lowest":
        words.append("lowest wins")
    return " · ".join(words)


def kinds(games: Sequence[Outcome]) -> list[Kind]:
    """The most played first. The rounds of unfinished games count too."""
    grouped = defaultdict(list)
    for game in games:
        if game.forms:
            grouped[kind_of(game)].append(game)
    return sorted((_kind(*each) for each in grouped.items()), key=lambda kind: -kind.games)


def _kind(name: str, games: Sequence[Outcome]) -> Kind:
    sign, people = games[0].rules.sign, dict.fromkeys(p for game in games for p in game.forms)
    feats = [
        Feat(person, points, game, number)
        for game in games
        for person, form in game.forms.items()
        for points, number in (form.best, form.worst)
    ]
    # Whoever did it first keeps it, so each game's feats go in the order of its rounds.
    places = {game.id: place for place, game in enumerate(games)}
    feats.sort(key=lambda feat: (places[feat.game.id], feat.round))
    comebacks = (Comeback(*game.comeback, game) for game in games if game.comeback)
    return Kind(
        name=name,
        games=len(games),
        forms=sorted((_form(p, games) for p in people), key=lambda form: -sign * form.average),
        best=max(feats, key=lambda feat: sign * feat.points),
        worst=min(feats, key=lambda feat: sign * feat.points),
        comeback=max(comebacks, key=lambda each: each.deficit, default=None),
    )


def _form(person: str, games: Sequence[Outcome]) -> Form:
    forms = [game.forms[person] for game in games if person in game.forms]
    rounds = sum(form.rounds for form in forms)
    points = [feat.points for form in forms for feat in (form.best, form.worst)]
    worst, *_, best = sorted(points, key=lambda each: games[0].rules.sign * each)
    return Form(person, rounds, sum(form.points for form in forms) / rounds, best, worst)
