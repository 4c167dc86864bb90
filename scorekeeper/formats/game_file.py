"""One game as a scoresheet, CSV or JSON, and the JSON read back."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, StrictBool
from typing_extensions import TypedDict

from scorekeeper.formats.documents import GAME, VERSIONS
from scorekeeper.formats.result import result_json
from scorekeeper.formats.scoresheet import Sheet, game_of, sheet_of
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.formats.scoresheet.writer import write_sheet
from scorekeeper.formats.spreadsheet.dates import local_day
from scorekeeper.formats.spreadsheet.writer import write_csv
from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.lifecycle import play_on
from scorekeeper.rummy.game.race import Totals
from scorekeeper.rummy.limits import MIN_PLAYERS
from scorekeeper.rummy.names import find_player
from scorekeeper.rummy.round import Round, sides
from scorekeeper.rummy.rules.compose import title
from scorekeeper.storage.codec import Codec, Many, shape_of
from scorekeeper.storage.scalars import Moment, Typed, Year
from scorekeeper.wording.names import Names


@dataclass(frozen=True)
class GameFile:
    """A scoresheet, and what a scoresheet cannot say about a game."""

    sheet: Sheet
    started_at: datetime | None = None
    note: str = ""
    stopped: bool = False
    away: tuple[str, ...] = ()
    first_dealer: str | None = None
    plays_on: bool = False  # although someone has won
    year: int | None = None  # if `started_at` is unknown

    def game(self, seats: tuple[str, ...], game_id: str = "") -> Game:
        """Scored, with these people for its players."""
        own = self.renamed(seats)
        away = frozenset(own.away)
        game = replace(
            game_of(own.sheet, game_id),
            date=self.started_at,
            year=None if self.started_at else self.year,
            note=self.note,
            stopped=self.stopped,
            # Format 1 could be left with one player.
            away=away if len(seats) - len(away) >= MIN_PLAYERS else frozenset(),
            first_dealer=own.first_dealer or None,
        )
        return play_on(game) if self.plays_on and game.posted else game

    def renamed(self, names: tuple[str, ...]) -> "GameFile":
        new = dict(zip(self.sheet.players, names, strict=True))
        away = tuple(new[find_player(name, self.sheet.players)] for name in self.away)
        dealer = self.first_dealer and new[find_player(self.first_dealer, self.sheet.players)]
        return replace(self, sheet=self.sheet.renamed(new), away=away, first_dealer=dealer)

    def totals(self) -> Totals:
        """Rounds that are only typed totals are added up unscored, as there may be thousands."""
        sheet = self.sheet
        if sheet.rules.has_end_bonuses or not all(map(_is_only_totals, sheet.rounds)):
            return game_of(sheet).race.totals
        points = Counter(sheet.starts)
        for round_ in sheet.rounds:
            points.update({player: entry.total or 0 for player, entry in round_.entries.items()})
        return {it: sum(points[p] for p in it) for it in sides(sheet.rules, sheet.players)}


def _is_only_totals(round_: Round) -> bool:
    typed = [entry for entry in round_.entries.values() if entry.total is not None]
    return len(typed) == len(round_.playing) and not (
        round_.adjustments or round_.awarded or round_.out
    )


@shape_of(GameFile)
class _GameFileShape(TypedDict):
    """The scoresheet inside is the truth; the result beside it is for other programs."""

    sheet: Annotated[str, AfterValidator(read_sheet)]
    started_at: Moment | None
    year: Year | None
    note: Typed
    stopped: StrictBool
    away: Many[str]
    first_dealer: str | None
    plays_on: StrictBool


GAME_FILE = Codec[GameFile](_GameFileShape)


def write_game(game: Game, names: Names, kind: str) -> bytes:
    sheet = sheet_of(game, names)
    if kind == "csv":
        return write_csv(sheet)
    if kind == "txt":
        day = f", {local_day(game.date)}" if game.date else ""
        heading = f"{title(game.rules)}{day}. {game.note}"
        return write_sheet(sheet, heading).encode()
    document: dict[str, Any] = {
        "format": GAME,
        "version": VERSIONS[GAME],
        "started_at": game.date and game.date.isoformat(),
        "year": game.year,
        "note": game.note,
        "players": sheet.players,
        "away": [names[person] for person in game.seats if person in game.away],
        "first_dealer": game.first_dealer and names[game.first_dealer],
        "stopped": game.stopped,
        "plays_on": any(each.id == game.played_past for each in game.posted[-1:]),
        **result_json(game, names),
        "sheet": write_sheet(sheet),
    }
    return json.dumps(document, ensure_ascii=False, indent=1).encode()
