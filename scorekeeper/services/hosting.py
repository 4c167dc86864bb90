"""What only a table's host may do."""

from sqlalchemy import delete
from sqlmodel import col, select

from scorekeeper.rummy.game.changes import Action
from scorekeeper.services.authors import Author
from scorekeeper.services.ledger import Ledger
from scorekeeper.services.store import Store
from scorekeeper.services.tables import owner_key, same_secret
from scorekeeper.storage.rows import (
    ChangeRow,
    GameRow,
    OldLinkRow,
    RecallRow,
    RoundRow,
    TableRow,
    new_secret,
)


def is_host(store: Store, table: TableRow, host_key: str, owner: str) -> bool:
    """The browser that made the table is, and so is any that has opened the owner link."""
    return same_secret(host_key, table.host_key) or same_secret(owner, owner_key(store))


def replace_links(author: Author, *, play_too: bool) -> None:
    """Whoever had the play link could see the watch link, so that is replaced either way."""

    def work(ledger: Ledger) -> Action:
        row = ledger.row
        for link in ("watch_token", "play_token") if play_too else ("watch_token",):
            ledger.session.add(OldLinkRow(token=getattr(row, link), table_id=row.id))
            setattr(row, link, new_secret())
        row.links_version = row.version + 1
        return Action("new_links" if play_too else "new_watch_link")

    author.change(work)


def delete_table(store: Store, table_id: str) -> None:
    with store.engine.begin() as connection:
        # Taken first, as by every change, so that no save can slip in between the deletions.
        connection.execute(select(TableRow.id).filter_by(id=table_id).with_for_update())
        for rows in (RoundRow, GameRow, ChangeRow, RecallRow, OldLinkRow):
            connection.execute(delete(rows).where(col(rows.table_id) == table_id))
        connection.execute(delete(TableRow).where(col(TableRow.id) == table_id))
    store.announce(table_id)
