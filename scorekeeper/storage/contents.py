"""Everything that a table holds, without its links: what a table file carries."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from scorekeeper.rummy.game.changes import Change
from scorekeeper.rummy.game.table import Filed, Table


class Contents(NamedTuple):
    """Games and history come one at a time, oldest first, and the games must be taken first."""

    created_at: datetime
    table: Table
    games: Iterable[Filed]
    history: Iterable[Change]
