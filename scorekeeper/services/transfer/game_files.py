"""One game as a scoresheet, CSV or JSON, and the JSON read back."""

import json
from dataclasses import dataclass, field
from datetime import datetime

from scorekeeper.formats.lines import MAX_BYTES
from scorekeeper.formats.result import report_json
from scorekeeper.formats.scoresheet import Sheet
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.formats.scoresheet.writer import write_sheet
from scorekeeper.formats.spreadsheet.writer import write_csv
from scorekeeper.rummy.limits import MAX_NAME, MAX_PLAYERS
from scorekeeper.rummy.names import find_player
from scorekeeper.rummy.rules.compose import title
from scorekeeper.services.transfer import packing
from scorekeeper.services.transfer.column_shapes import NOTE
from scorekeeper.services.transfer.shapes import (
    either,
    flag,
    in_utc,
    moment,
    record,
    require,
    several,
    text,
)
from scorekeeper.services.views import GameView
from scorekeeper.storage.rows import Json, now


@dataclass(frozen=True)
class Game:
    """A scoresheet, and what a scoresheet cannot say about a game."""

    sheet: Sheet
    started_at: datetime = field(default_factory=now)
    note: str = ""
    stopped: bool = False
    away: tuple[str, ...] = ()
    first_dealer: str | None = None


def export_game(game: GameView, kind: str) -> bytes:
    if kind == "csv":
        return write_csv(game.sheet())
    if kind == "json":
        return json.dumps(_document(game), ensure_ascii=False, indent=1).encode()
    heading = f"{title(game.rules)}, {game.row.started_at:%Y-%m-%d}. {game.row.note}"
    return write_sheet(game.sheet(), heading).encode()


def _document(game: GameView) -> Json:
    row = game.row
    return {
        "format": packing.GAME,
        "version": packing.VERSION,
        "started_at": in_utc(row.started_at).isoformat(),
        "note": row.note,
        "players": game.players,
        "away": [name for person, name in game.names.items() if person in row.away],
        "first_dealer": game.names.get(row.first_dealer or ""),
        "stopped": row.stopped,
        **report_json(game.report),
        "sheet": write_sheet(game.sheet()),
    }


def read_game(document: Json) -> Game:
    """The scoresheet inside is the truth; the result beside it is for other programs."""
    sheet = record({"sheet": text(MAX_BYTES, read_sheet)})(document)["sheet"]
    player = text(MAX_NAME, lambda name: find_player(name, sheet.players))
    details = {
        "started_at": moment,
        "note": NOTE,
        "stopped": flag,
        "away": lambda names: tuple(several(player, MAX_PLAYERS)(names)),
        "first_dealer": either([None], player),
    }
    game = Game(sheet, **record(details)(document))
    require(set(game.away) != set(sheet.players), "everyone is away")
    return game
