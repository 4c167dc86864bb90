"""Works out every game's outcome and digest again, as each upgrade does."""

from pydantic import ValidationError
from sqlalchemy import BindParameter, Connection, bindparam, update
from sqlmodel import col, select

from scorekeeper.storage.columns import outcome_columns, read_game
from scorekeeper.storage.errors import UnusableDatabaseError
from scorekeeper.storage.rows import GameRow, RoundRow

_TABLE: BindParameter[str] = bindparam("table")
_KEY: BindParameter[str] = bindparam("key")
_GAME = select(GameRow.game).filter_by(table_id=_TABLE, id=_KEY)
_ROUNDS = (
    select(RoundRow.scored).filter_by(table_id=_TABLE, game_id=_KEY).order_by(col(RoundRow.serial))
)
_REWRITE = update(GameRow).filter_by(table_id=_TABLE, id=_KEY)


def renew_outcomes(connection: Connection) -> None:
    """From the posted scores. No card is scored again."""
    for table_id, game_id in connection.execute(select(GameRow.table_id, GameRow.id)).all():
        key = {"table": table_id, "key": game_id}
        head = connection.execute(_GAME, key).scalar_one()
        try:
            game = read_game(head, connection.scalars(_ROUNDS, key).all())
        except ValidationError as error:
            raise UnusableDatabaseError(
                f"The database was not upgraded, because game {game_id} of table {table_id} "
                "is damaged."
            ) from error
        connection.execute(_REWRITE, key | outcome_columns(game))
