"""What every view needs: the site, and the table that the request's link leads to."""

from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass

from flask import Flask, current_app, g, request

from scorekeeper.config import Settings
from scorekeeper.rummy.cards import card_names
from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.scored import ScoredRound, game_id_of
from scorekeeper.rummy.game.table import Table
from scorekeeper.services import hosting
from scorekeeper.services.authors import Author
from scorekeeper.services.current import Current, CurrentGames
from scorekeeper.services.ledger import Ledger
from scorekeeper.services.store import Store, fingerprint
from scorekeeper.services.tables import Link
from scorekeeper.storage.rows import TableRow, new_id
from scorekeeper.web.http import cookies
from scorekeeper.web.http.host import Host
from scorekeeper.wording.names import Names

EVERYONE = "-"  # The seat of a phone that is shared. No person has such an id.


@dataclass(frozen=True)
class Site:
    settings: Settings
    host: Host
    store: Store
    games: CurrentGames


def install(app: Flask) -> None:
    app.teardown_request(lambda _: g.pop("card_names", ExitStack()).close())


def site() -> Site:
    running: Site = current_app.extensions["site"]
    return running


def link() -> Link:
    followed: Link = g.link
    return followed


def seat() -> str:
    """The person whose phone this is, or EVERYONE, if they have said."""
    return cookies.recall(link().table_id).seat if link().can_play else ""


def reading() -> AbstractContextManager[Ledger]:
    return site().store.reading(link().table_id)


def current(at_least: int = 0) -> Current:
    """The table as it was when the request came. Unlike `reading`, this is shared."""
    now = site().games.of(link().table_id, max(link().version, at_least))
    _name_cards_as(now.game)
    return now


def game_and_names(game_id: str) -> tuple[Game, Names]:
    with reading() as ledger:
        return _name_cards_as(ledger.game(game_id)), ledger.names


def round_and_table(round_id: str) -> tuple[ScoredRound, Table]:
    with reading() as ledger:
        return _name_cards_as(ledger.game(game_id_of(round_id))).round(round_id), ledger.table


def _name_cards_as(game: Game) -> Game:
    """A page names cards as the first game that it reads has them."""
    if "card_names" not in g:
        g.card_names = ExitStack()
        g.card_names.enter_context(card_names(game.rules.has_princesses))
    return game


def operation() -> str:
    """The form is part of it: one that is changed and sent again is a new operation."""
    return fingerprint(sorted(request.form.items(multi=True))) if "op" in request.form else new_id()


def author() -> Author:
    seen = request.form.get("version", type=int)
    return Author(site().store, link().table_id, seat(), operation(), seen and max(seen, 0))


def is_host(table: TableRow) -> bool:
    host_key = cookies.recall(table.id).host_key
    return hosting.is_host(site().store, table, host_key, cookies.owner_key())
