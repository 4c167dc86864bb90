"""The family's statistics, as pure functions of digests that are given oldest first.

Games that ended alike are counted together, so that twenty years cost little more than two.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate, combinations, product
from operator import attrgetter
from typing import NamedTuple

from scorekeeper.rummy.game.digest import Digest, FiguresByGame, Kind, forms_of, ranks_of
from scorekeeper.rummy.game.outcome import Outcome


class Wins(NamedTuple):
    person: str
    won: int  # with `before`
    played: int
    before: int  # from before the record begins
    streak: int
    longest_streak: int


class Points(NamedTuple):
    person: str
    points: int
    played: int


class Rivalry(NamedTuple):
    """How often each of two opponents finished ahead. The first has done so at least as often."""

    first: str
    second: str
    ahead: int
    behind: int
    level: int


class Champion(NamedTuple):
    year: int
    people: list[str]
    won: int
    games: int


class Lead(NamedTuple):
    first: str
    second: str
    leads: list[int]  # in games won: at the start, and after each game
    years: list[int]  # of each game


class RecordRound(NamedTuple):
    person: str
    points: int
    game: Outcome
    round: int


class PlayerFigures(NamedTuple):
    person: str
    rounds: int
    average: float
    best: int
    worst: int


class Figures(NamedTuple):
    kind: Kind
    games: int
    forms: list[PlayerFigures]  # best average first
    best: RecordRound
    worst: RecordRound
    comeback: Outcome | None


def wins(games: Sequence[Digest], tally: Mapping[str, int]) -> list[Wins]:
    """In finished games, most first. Partners and those who tie have a win each."""
    ends = [(game.people, game.winners) for game in games if game.winners]
    marks: dict[str, dict[tuple[str, str], str]] = {person: {} for person in tally}
    for people, winners in dict.fromkeys(ends):
        for person in people.split():
            marks.setdefault(person, {})[people, winners] = (
                "W" if person in winners.split() else "L"
            )
    rows = []
    for person, own in marks.items():
        results, before = "".join(filter(None, map(own.get, ends))), tally.get(person, 0)
        won, streaks = before + results.count("W"), [*map(len, results.split("L"))]
        rows.append(Wins(person, won, len(results), before, streaks[-1], max(streaks)))
    return sorted(rows, key=lambda row: (-row.won, row.played))


def points(games: Iterable[Outcome], who: Callable[[str], str]) -> dict[str, list[Points]]:
    """Totals added up, best first, and apart by which total is best. Partners have one each."""
    totals = defaultdict[str, defaultdict[str, list[int]]](lambda: defaultdict(list))
    for game in games:
        for side, total, _ in game.standings if game.rounds or game.winners else ():
            for person in game.present(side):
                totals[game.rules.best][who(person)].append(total)
    return {
        best: sorted(
            (Points(person, sum(own), len(own)) for person, own in totals[best].items()),
            key=attrgetter("points"),
            reverse=best == "highest",
        )
        for best in sorted(totals)
    }


def wins_of(winners: Iterable[tuple[str, int]]) -> Counter[str]:
    """From how many games each set of winners has won."""
    won = Counter[str]()
    for people, games in winners:
        for person in people.split():
            won[person] += games
    return won


def champions(games: Sequence[Digest]) -> list[Champion]:
    """The latest year first."""
    years = defaultdict(list)
    for (year, winners), count in Counter(map(attrgetter("year", "winners"), games)).items():
        if year and winners:
            years[year].append((winners, count))
    found = []
    for year, winners_of_year in sorted(years.items(), reverse=True):
        most = max((won := wins_of(winners_of_year)).values())
        best = [person for person, count in won.items() if count == most]
        found.append(Champion(year, best, most, sum(count for _, count in winners_of_year)))
    return found


def lead(games: Sequence[Digest], first: Wins, second: Wins) -> Lead:
    steps = {
        winners: (first.person in winners.split()) - (second.person in winners.split())
        for winners in set(map(attrgetter("winners"), games))
    }
    finished = [game for game in games if game.winners]
    leads = accumulate((steps[it.winners] for it in finished), initial=first.before - second.before)
    return Lead(first.person, second.person, [*leads], [game.year for game in finished])


def head_to_head(games: Sequence[Digest]) -> list[Rivalry]:
    """In finished games, those who met most often first. Partners are not opponents."""
    ahead, level = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for finish, count in Counter(game.finish for game in games if game.winners).items():
        sides = [(rank, side) for rank, at in enumerate(ranks_of(finish)) for side in at]
        for (upper_rank, upper), (lower_rank, lower) in combinations(sides, 2):
            for pair in product(upper, lower):
                (level if upper_rank == lower_rank else ahead)[pair] += count
    rivalries: dict[frozenset[str], Rivalry] = {}
    for a, b in [*(pair for pair, _ in ahead.most_common()), *level]:
        rivalry = Rivalry(a, b, ahead[a, b], ahead[b, a], level[a, b] + level[b, a])
        rivalries.setdefault(frozenset((a, b)), rivalry)
    return sorted(rivalries.values(), key=lambda each: -(each.ahead + each.behind + each.level))


def figures(games: Sequence[Digest], outcome: Callable[[str], Outcome]) -> list[Figures]:
    """For each kind of game, the most played first. The rounds of unfinished games count too."""
    kinds = defaultdict(list)
    for game in games:
        if game.forms:
            kinds[game.kind].append(game)
    found = (_figures(Kind.read(kind), its, outcome) for kind, its in kinds.items())
    return sorted(found, key=lambda each: -each.games)


def _figures(kind: Kind, games: Sequence[Digest], outcome: Callable[[str], Outcome]) -> Figures:
    """Whoever did it first keeps it, as `max` and `min` have it."""
    best = outcome(max(games, key=attrgetter("best")).id)
    worst = outcome(min(games, key=attrgetter("worst")).id)
    comeback, sign = max(games, key=attrgetter("comeback")), best.rules.sign
    return Figures(
        kind=kind,
        games=len(games),
        forms=sorted(_player_figures(games, sign), key=lambda form: -sign * form.average),
        best=max(_record_rounds(best), key=lambda feat: sign * feat.points),
        worst=min(_record_rounds(worst), key=lambda feat: sign * feat.points),
        comeback=outcome(comeback.id) if comeback.comeback else None,
    )


def _record_rounds(game: Outcome) -> list[RecordRound]:
    feats = (
        RecordRound(person, points, game, number)
        for person, form in game.forms.items()
        for points, number in (form.best, form.worst)
    )
    return sorted(feats, key=attrgetter("round"))


def _player_figures(games: Sequence[Digest], sign: int) -> Iterable[PlayerFigures]:
    lineups, people = defaultdict(list), defaultdict[str, list[FiguresByGame]](list)
    for game in games:
        lineups[game.people].append(game.forms)
    for lineup in lineups.items():
        for each in forms_of(*lineup):
            people[each.person].append(each)
    better, worse = (max, min) if sign > 0 else (min, max)
    for person, own in people.items():
        rounds, points = sum(sum(it.rounds) for it in own), sum(sum(it.points) for it in own)
        best, worst = better(better(it.best) for it in own), worse(worse(it.worst) for it in own)
        yield PlayerFigures(person, rounds, points / rounds, best, worst)
