"""Making a table from a file or a form, and bringing games into one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import lru_cache, partial

from sqlalchemy import insert
from sqlalchemy.exc import IntegrityError
from sqlmodel import select

from scorekeeper.formats.game_file import GameFile
from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.changes import Action, Change
from scorekeeper.rummy.game.lifecycle import makes_way
from scorekeeper.rummy.game.outcome import Outcome, outcome_of
from scorekeeper.rummy.game.table import Filed, Table, checked_table
from scorekeeper.rummy.game.validity import checked
from scorekeeper.rummy.words import folded
from scorekeeper.services.authors import Author
from scorekeeper.services.ledger import Ledger
from scorekeeper.services.people import people_called
from scorekeeper.services.store import Store, fingerprint
from scorekeeper.storage.columns import Columns, change_columns, game_columns, round_columns
from scorekeeper.storage.contents import Contents
from scorekeeper.storage.rows import ChangeRow, GameRow, RoundRow, TableRow, new_id, now
from scorekeeper.storage.shapes import TABLE
from scorekeeper.storage.spooled_list import SpooledList

_NO_WINS: Mapping[str, int] = {}


@dataclass(frozen=True)
class NewTable:
    """Rows that are ready to be stored, so that no lock is held while they are made."""

    row: TableRow
    table: Table
    outcomes: SpooledList[Outcome] = field(default_factory=SpooledList)
    games: SpooledList[Columns] = field(default_factory=SpooledList)
    rounds: SpooledList[Columns] = field(default_factory=SpooledList)
    history: SpooledList[Columns] = field(default_factory=SpooledList)


def new_table(contents: Contents) -> NewTable:
    row = TableRow(created_at=contents.created_at, details=TABLE.write(contents.table))
    new = NewTable(row, contents.table)
    for place, filed in enumerate(contents.games, 1):
        game = filed.game
        new.outcomes.extend(() if filed.deleted else [outcome_of(game)])
        new.games.append(game_columns(row.id, filed, place))
        new.rounds.extend(round_columns(row.id, game.id, each) for each in game.rounds)
    new.history.extend(map(partial(change_columns, row.id), contents.history))
    row.version = new.history[-1]["version"] if new.history else 1
    return new


def table_for(file: GameFile, kind: str) -> NewTable:
    """`kind` is that of the first action in its history."""
    return _table_of(
        [file], lambda table: Action(kind, (*table.names,), text=file.sheet.rules.game)
    )


def table_for_imported(files: Sequence[GameFile], wins: Mapping[str, int] = _NO_WINS) -> NewTable:
    """`wins` are earlier wins, by name."""

    def action(table: Table) -> Action:
        if len(files) > 1:
            return Action("imported_games", number=len(files))
        return Action("imported", (*table.names,), text=files[0].sheet.rules.game)

    return _table_of(files, action, wins)


def _table_of(
    files: Sequence[GameFile], action: Callable[[Table], Action], wins: Mapping[str, int] = _NO_WINS
) -> NewTable:
    names = [*_everyone(files), *wins]
    spellings = {folded(name): name for name in reversed(names)}
    ids = {key: new_id() for key in map(folded, names)}
    people = {person: spellings[key] for key, person in ids.items()}
    table = checked_table(Table(people, tally={ids[folded(it)]: n for it, n in wins.items()}))
    games = _games(files, {name: ids[folded(name)] for name in names}, new_id())
    filed = (Filed(checked(game, table.names)) for game in games)
    return new_table(Contents(now(), table, filed, [Change(1, now(), "host", action(table))]))


def store_table(store: Store, make: Callable[[], NewTable], operation: str) -> TableRow:
    """The same operation again gives the table that it made before."""
    made = select(TableRow).filter_by(operation=operation)
    with store.session() as session:
        if row := session.exec(made).first():
            return row
    new = make()
    new.row.operation = operation
    with store.session() as session:
        try:
            session.add(new.row)
            session.flush()
        except IntegrityError:  # Its twin was quicker.
            session.rollback()
            return session.exec(made).one()
        for kind, rows in ((GameRow, new.games), (RoundRow, new.rounds), (ChangeRow, new.history)):
            for batch in rows.batches():
                session.connection().execute(insert(kind), batch)
        session.commit()
    return new.row


def import_games(
    author: Author, files: Sequence[GameFile], wins: Mapping[str, int] = _NO_WINS
) -> str:
    """One change, so that one undo takes it all back. Gives the latest game's id.

    That game goes on the scorecard only if none is in progress there, and of many, only if it is
    unfinished.
    """
    names = _everyone(files)

    @lru_cache(1)
    def scored(people: tuple[str, ...]) -> list[Game]:
        return list(_games(files, dict(zip(names, people, strict=True)), author.operation))

    def imported(ledger: Ledger) -> list[Game]:
        return scored(people_called(ledger, names, author.operation))

    def work(ledger: Ledger) -> Action:
        *earlier, latest = imported(ledger)
        _put_wins(ledger, wins, author.operation)
        is_shown = makes_way(ledger.game(), latest, is_only=ledger.game_count == 1)
        ledger.add(latest, behind=not is_shown or bool(earlier and latest.is_over))
        for game in reversed(earlier):
            ledger.add(game, behind=True)
        if earlier:
            return Action("imported_games", number=len(files))
        return Action("imported", latest.seats, text=latest.rules.game)

    with author.store.reading(author.table_id) as ledger:
        latest = imported(ledger)[-1]  # Any search runs now, while it holds up nobody's save.
    author.change(work)
    return latest.id


def import_wins(author: Author, wins: Mapping[str, int]) -> None:
    """For a file that has earlier wins and no games."""

    def work(ledger: Ledger) -> Action:
        _put_wins(ledger, wins, author.operation)
        return Action("tallied")

    author.change(work)


def _put_wins(ledger: Ledger, wins: Mapping[str, int], salt: str) -> None:
    """They replace those people's earlier wins, so that a file imported twice counts once."""
    won = dict(zip(people_called(ledger, wins, salt), wins.values(), strict=True))
    if won:
        ledger.put_table(replace(ledger.table, tally={**ledger.table.tally, **won}))


def ids_of_imported(author: Author, count: int) -> set[str]:
    """Those that `import_games` gives, by which a form that is sent twice knows its own games."""
    return {_game_id(author.operation, at) for at in range(count)}


def _game_id(salt: str, at: int) -> str:
    return fingerprint([salt, at])


def _everyone(files: Sequence[GameFile]) -> list[str]:
    return list(dict.fromkeys(name for file in files for name in file.sheet.players))


def _games(files: Sequence[GameFile], people: Mapping[str, str], salt: str) -> Iterator[Game]:
    """Oldest first. A game that comes alone and has no date was played today."""
    dates = [file.started_at for file in files if file.started_at]
    if dates and dates[0] > dates[-1]:  # Then each day's games are newest first too.
        files = files[::-1]
    for at, file in enumerate(sorted(files, key=_earliest_start)):
        seats = tuple(people[name] for name in file.sheet.players)
        game = file.game(seats, _game_id(salt, at))
        yield game if game.date or game.year or len(files) > 1 else replace(game, date=now())


def _earliest_start(file: GameFile) -> datetime:
    return file.started_at or datetime(file.year or 1, 1, 1, tzinfo=UTC)
