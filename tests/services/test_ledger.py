from dataclasses import replace
from datetime import UTC, datetime

import pytest
from sqlalchemy import event

from scorekeeper.config import Settings
from scorekeeper.rummy.game import Game
from scorekeeper.rummy.game.changes import Action
from scorekeeper.rummy.problems import RefusedError
from scorekeeper.services.ledger import Ledger
from scorekeeper.web import create_app
from tests.sheets import sheet_text
from tests.web.visitors import LEGAL, WON, Table, assert_sound

YEARS = range(1990, 2010)


@pytest.fixture(scope="module")
def app(new_database):
    app = create_app(Settings(database=new_database(), cdn=False))
    app.testing = True
    return app


@pytest.fixture
def table(app):
    return Table(app, sheet_text(LEGAL))


def add_notebook(table, **last):
    """One change that adds a game a year, each with only final scores. Bob won them all."""
    rules, (ann, bob) = table.game.rules, table.game.seats

    def work(ledger):
        for year in YEARS:
            day, scores = datetime(year, 12, 25, tzinfo=UTC), {ann: 0, bob: year - 1700}
            game = Game(rules, (ann, bob), f"y{year}", day, starts=scores, stopped=True)
            ledger.add(replace(game, **last) if year == YEARS[-1] else game, behind=True)
        return Action("imported", (ann, bob))

    table.author().change(work)


def outcomes(table):
    with table.reading() as ledger:
        return ledger.outcomes()


def test_one_change_adds_many_games_and_one_undo_takes_them_away(table):
    add_notebook(table)
    assert [each.date.year for each in outcomes(table)[:-1]] == list(YEARS)
    assert (table.version, table.totals) == (2, (23, 30))
    table.undo()
    assert [each.id for each in outcomes(table)] == [table.game.id]
    table.undo()
    assert len(outcomes(table)) == len(YEARS) + 1


def test_one_invalid_game_among_many_stores_none(table):
    with pytest.raises(RefusedError, match="no seat"):
        add_notebook(table, starts={"stranger": 5})
    assert (table.version, len(outcomes(table))) == (1, 1)


def test_a_game_with_only_final_scores_has_a_winner_and_its_pages(table):
    add_notebook(table)
    record, page = table.open("/record").text, table.open("/record/y1999").text
    assert "Bob 20 – 0 Ann" in record
    assert "Best round 30 Bob" in record
    assert ("Bob wins!" in page, "1999" in page, "Final" in page) == (True, True, True)
    for ending in ("print", "export.txt", "export.csv", "export.json"):
        assert table.open(f"/games/y1999/{ending}").status == 200
    table.open(f"/record/{table.game.id}").tap("Delete the game")
    assert "Bob wins!" in table.open().text
    assert_sound(table)


def test_a_change_loads_only_the_games_that_it_touches(table, monkeypatch):
    add_notebook(table)
    current, note, loaded, read = table.game.id, table.open("/record/y1999"), set(), Ledger._read
    monkeypatch.setattr(Ledger, "_read", lambda it, key: loaded.add(key) or read(it, key))
    note.tap("Save note", note="Snow")
    assert loaded == {"y1999"}
    loaded.clear()
    table.put(2, WON)
    table.seating("rename", "Ann", name="Annie")
    table.open().tap("Rematch")
    assert (table.version, loaded) == (6, {current, table.game.id})


def test_the_record_is_read_without_any_round(app, table):
    table.put(2, WON)
    table.open().tap("Rematch")
    engine, queries = app.extensions["site"].store.engine, []

    def listen(_connection, _cursor, statement, *_):
        queries.append(statement)

    event.listen(engine, "before_cursor_execute", listen)
    try:
        text = table.open("/record").text
    finally:
        event.remove(engine, "before_cursor_execute", listen)
    assert "Best round 510 Ann" in text
    assert any("games.outcome" in query for query in queries)
    assert [query for query in queries if "rounds." in query] == []


def test_an_import_is_undone_and_listed_without_reading_its_games(table, monkeypatch):
    add_notebook(table)
    current, loaded, read = table.game.id, set(), Ledger._read
    monkeypatch.setattr(Ledger, "_read", lambda it, key: loaded.add(key) or read(it, key))
    table.undo()
    table.undo()
    assert (table.version, loaded - {current}) == (4, set())
