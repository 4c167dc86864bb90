"""A table's games as a whole: the series score, earlier wins, and a choice of games."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from scorekeeper.rummy.game.changes import Action
from scorekeeper.rummy.game.digest import Digest
from scorekeeper.rummy.game.outcome import Outcome
from scorekeeper.rummy.game.table import Table
from scorekeeper.services.authors import Author
from scorekeeper.services.ledger import Ledger
from scorekeeper.services.statistics import wins_of
from scorekeeper.services.store import Store
from scorekeeper.storage.engines import quick_rows
from scorekeeper.storage.rows import now

_EVENING = timedelta(hours=12)  # Counted back from now, it needs no time zone and spans midnight.
_EARLIER_WINNERS = (
    "SELECT winners, count(*) FROM games WHERE table_id = ? AND deleted = false AND id <> ? "
    "GROUP BY winners"
)


class Choice(NamedTuple):
    """Which games the record is narrowed to."""

    year: int | None = None
    kind: str = ""
    people: frozenset[str] = frozenset()  # who all played
    period: str = ""  # "tonight" or "month"

    def among(self, games: list[Digest], ledger: Ledger) -> list[Digest]:
        if self == Choice():
            return games
        if self.period:
            ids = _tonight(ledger) if self.period == "tonight" else _this_month(ledger)
            games = [game for game in games if game.id in ids]
        lineups = {it for it in {game.people for game in games} if self.people <= {*it.split()}}
        return [
            game
            for game in games
            if game.people in lineups and self.year in (None, game.year)
            if self.kind in ("", game.kind)
        ]


def games_of(ledger: Ledger) -> list[Digest]:
    """Oldest first. The one on the scorecard has no winners while it is being played on."""
    current = ledger.outcome(str(ledger.current_id))
    playing = "" if current.is_over else current.id
    games = [it._replace(winners="") if it.id == playing else it for it in ledger.digests()]
    return [game.merged(ledger.table.merged) for game in games] if ledger.table.merged else games


def series(store: Store, table_id: str, table: Table, game: Outcome) -> dict[str, int]:
    """Games won by those players of the game on the scorecard who have won any."""
    by_id = wins_of(quick_rows(store.engine, _EARLIER_WINNERS, [table_id, game.id]))
    by_id.update(person for side in game.winners for person in game.present(side) if game.is_over)
    won = Counter(table.tally)
    for person, games in by_id.items():
        won[table.who(person)] += games
    seated = (person for each in game.standings for person in each.side)
    return {person: games for person in seated if (games := won[table.who(person)])}


def set_tally(author: Author, sent: Mapping[str, int]) -> None:
    """Whoever is not named keeps their number."""

    def work(ledger: Ledger) -> Action:
        tally = {person: won for person, won in {**ledger.table.tally, **sent}.items() if won}
        ledger.put_table(replace(ledger.table, tally=tally))
        return Action("tallied" if tally else "untallied")

    author.change(work, unless_stale=True)


def _tonight(ledger: Ledger) -> set[str]:
    """Games begun or entered lately. Last week's Rematch may have had its first round tonight."""
    since, version = now() - _EVENING, ledger.row.version + 1
    ids = ledger.begun_between(since, now() + _EVENING)  # An imported day is stored as noon.
    while changes := [it for it in ledger.changes_before(version, 50) if it.at >= since]:
        ids.update(key for it in changes if it.action.kind == "entered" for key in it.edits.games)
        version = changes[-1].version
    return ids


def _this_month(ledger: Ledger) -> set[str]:
    today = now().astimezone()
    first = datetime(today.year, today.month, 1)
    following = (first + timedelta(days=31)).replace(day=1)
    return ledger.begun_between(first.astimezone(UTC), following.astimezone(UTC))
