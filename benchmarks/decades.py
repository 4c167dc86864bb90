"""A table that has been played at for twenty years."""

import random
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import count

from sqlalchemy import URL

from scorekeeper.rummy.game import Game, rounds
from scorekeeper.rummy.game.changes import Action, Change, Edits, game_edit
from scorekeeper.rummy.game.table import Filed, Table
from scorekeeper.services.importing import new_table, store_table
from scorekeeper.services.store import Store
from scorekeeper.storage.contents import Contents
from scorekeeper.storage.rows import new_id
from scorekeeper.storage.shapes import CHANGE, FILED
from tests.sheets import PLAYERS, rules_of
from tests.simulation import as_round, play_round

DIFFERENT_GAMES = 100
_NAMES = {f"{seat + 1:x}" * 16: name for seat, name in enumerate(PLAYERS[:4])}
_BEGAN = datetime(2005, 1, 1, 20, tzinfo=UTC)


def store_decades(url: str | URL, games: int, *, history: bool = False) -> str:
    """Gives the table's play token. Each game has eight rounds of four players' cards."""
    ids, versions = [new_id() for _ in range(games)], count(1)

    def filed() -> Iterator[Filed]:
        for number, game_id in enumerate(ids):
            game = FILED.read(_played(number % DIFFERENT_GAMES)[0].replace("GAME", game_id)).game
            yield Filed(replace(game, date=_BEGAN + timedelta(days=7300 * number / games)))

    def changes() -> Iterator[Change]:
        for number, game_id in enumerate(ids if history else ()):
            for text in _played(number % DIFFERENT_GAMES)[1]:
                change, version = CHANGE.read(text.replace("GAME", game_id)), next(versions)
                at = _BEGAN + timedelta(seconds=3600 * version + random.random())
                yield replace(change, version=version, at=at)

    store = Store(url)
    contents = Contents(_BEGAN, Table(_NAMES), filed(), changes())
    row = store_table(store, lambda: new_table(contents), new_id())
    store.engine.dispose()
    return row.play_token


@cache
def _played(seed: int) -> tuple[str, list[str]]:
    """A game and its history as JSON, in which each player's entry is a change."""
    rng, people = random.Random(seed), {name: person for person, name in _NAMES.items()}
    game = Game(rules_of(), tuple(_NAMES), "GAME")
    changes = [Change(0, _BEGAN, "host", Action("started", game.seats), Edits(added={"GAME": 0}))]
    for number in range(1, 9):
        entries = as_round(rng, play_round(rng, game.rules, 4)).renamed(people).entries
        for person, entry in entries.items():
            was, game = game, rounds.enter(game, f"GAME-{number}", {person: entry})
            edits = Edits(games={"GAME": game_edit(was, game)})
            changes.append(Change(0, _BEGAN, person, Action("entered", round=number), edits))
    return FILED.write(Filed(replace(game, stopped=True))), [*map(CHANGE.write, changes)]
