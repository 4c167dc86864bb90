"""Tables as the home page lists them, and as a new table may copy them."""

from datetime import datetime
from typing import NamedTuple

from scorekeeper.rummy.game.outcome import Outcome
from scorekeeper.rummy.game.table import Table
from scorekeeper.services import tables
from scorekeeper.storage.scalars import in_utc
from scorekeeper.web.http import cookies
from scorekeeper.web.http.addresses import table_path
from scorekeeper.web.http.context import site
from scorekeeper.wording.names import Names


class Listing(NamedTuple):
    id: str
    path: str
    role: str
    table: Table
    game: Outcome  # on its scorecard
    names: Names
    changed_at: datetime

    @property
    def players(self) -> list[str]:
        """In seat order, where partners sit opposite."""
        seats = zip(*(each.side for each in self.game.standings), strict=True)
        return [self.names[person] for across in seats for person in across]


def listing(table_id: str, role: str) -> Listing:
    with site().store.reading(table_id) as ledger:
        row, game = ledger.row, ledger.outcome(str(ledger.current_id))
        times = (change.at for change in ledger.changes_before(row.version + 1, 1))
        changed_at = next(times, in_utc(row.created_at))
        path = table_path(row, role)
        return Listing(table_id, path, role, ledger.table, game, ledger.names, changed_at)


def own_tables() -> list[Listing]:
    """This browser's: those that it plays at first, and of those the one last changed."""
    found = [
        listing(link.table_id, visit.role)
        for visit in cookies.visits().values()
        if visit.role and (link := tables.follow_link(site().store, visit.role, visit.token))
    ]
    return sorted(found, key=lambda it: (it.role == "play", it.changed_at), reverse=True)


def table_like(table_id: str | None) -> Listing | None:
    """Only one whose link this browser holds."""
    return next((each for each in own_tables() if each.id == table_id), None) if table_id else None
