"""A table's games as a whole: the series score, the opening tally, and a choice of games."""

from collections.abc import Mapping
from dataclasses import replace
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

_EARLIER_WINNERS = (
    "SELECT winners, count(*) FROM games WHERE table_id = ? AND deleted = false AND id <> ? "
    "GROUP BY winners"
)


class Choice(NamedTuple):
    """Which games the record is narrowed to."""

    year: int | None = None
    kind: str = ""
    people: frozenset[str] = frozenset()  # who all played

    def among(self, games: list[Digest]) -> list[Digest]:
        if self == Choice():
            return games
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
    return [it._replace(winners="") if it.id == playing else it for it in ledger.digests()]


def series(store: Store, table_id: str, table: Table, game: Outcome) -> dict[str, int]:
    """Games won by each player of the game on the scorecard, or nothing if none has won any."""
    won = wins_of(quick_rows(store.engine, _EARLIER_WINNERS, [table_id, game.id]))
    won.update(table.tally)
    won.update(person for side in game.winners for person in game.present(side) if game.is_over)
    seated = {person: won[person] for each in game.standings for person in each.side}
    return seated if any(seated.values()) else {}


def set_tally(author: Author, sent: Mapping[str, int]) -> None:
    """Whoever is not named keeps their number."""

    def work(ledger: Ledger) -> Action:
        tally = {person: won for person, won in {**ledger.table.tally, **sent}.items() if won}
        ledger.put_table(replace(ledger.table, tally=tally))
        return Action("tallied" if tally else "untallied")

    author.change(work, unless_stale=True)
