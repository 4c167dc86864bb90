"""What only a table's host may do."""

from sqlalchemy import delete
from sqlmodel import col, select

from scorekeeper.services.store import Author, Store
from scorekeeper.services.table import Table
from scorekeeper.services.tables import owner_key, same_secret
from scorekeeper.storage.rows import ChangeRow, GameRow, PersonRow, RoundRow, TableRow, new_secret


def is_host(store: Store, table: TableRow, host_key: str, owner: str) -> bool:
    """The browser that made the table is, and so is any that has opened the owner link."""
    return same_secret(host_key, table.host_key) or same_secret(owner, owner_key(store))


def replace_links(author: Author, *, play_too: bool) -> None:
    """Whoever had the play link could see the watch link, so that is replaced either way."""

    def work(table: Table) -> str:
        table.row.watch_token = new_secret()
        if play_too:
            table.row.play_token = new_secret()
        table.row.links_version = table.row.version + 1
        table.has_secret_edits = True
        return "Replaced both links" if play_too else "Replaced the watch link"

    author.change(work)


def delete_table(store: Store, table_id: str) -> None:
    games = select(GameRow.id).where(GameRow.table_id == table_id)
    with store.engine.begin() as connection:
        # Taken first, as by every change, so that no save can slip in between the deletions.
        connection.execute(select(TableRow.id).filter_by(id=table_id).with_for_update())
        connection.execute(delete(RoundRow).where(col(RoundRow.game_id).in_(games)))
        for rows in (ChangeRow, GameRow, PersonRow):
            connection.execute(delete(rows).where(col(rows.table_id) == table_id))
        connection.execute(delete(TableRow).where(col(TableRow.id) == table_id))
    store.announce(table_id)
