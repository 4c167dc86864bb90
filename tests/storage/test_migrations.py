import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from sqlalchemy import inspect

from scorekeeper.rummy.game.changes import Action
from scorekeeper.services.authors import Author
from scorekeeper.storage import formats
from scorekeeper.storage.database import UnusableDatabaseError, open_database
from scorekeeper.storage.engines import engine_for
from tests.sheets import sheet_text
from tests.storage.databases import app_on, forking, id_of, outsider, store_of, together
from tests.web.visitors import LEGAL, Table

NEWER = "UPDATE alembic_version SET version_num = '999'"


def versions(url):
    with outsider(url) as sql:
        return sql("SELECT version FROM tables").scalars().all()


def dump(file):
    with closing(sqlite3.connect(file)) as database:
        return list(database.iterdump())


@forking
def test_servers_that_start_together_create_the_database_once(url):
    together(lambda _: open_database(url), 6)
    with outsider(url) as sql:
        assert sql("SELECT count(*) FROM secrets").scalar() == 1


@forking
def test_servers_that_start_together_migrate_it_once(app, url, next_release):
    Table(app, sheet_text(LEGAL))
    store_of(app).engine.dispose()
    next_release()
    together(lambda _: open_database(url), 6)
    assert versions(url) == [101]


def test_a_migration_that_fails_changes_nothing(app, url, next_release):
    Table(app, sheet_text(LEGAL))
    next_release("CREATE TABLE games (id INTEGER)")
    with pytest.raises(UnusableDatabaseError, match="already exists"):
        open_database(url)
    assert versions(url) == [1]


def test_a_sqlite_file_is_copied_before_it_is_migrated_and_only_then(tmp_path, next_release):
    url = f"sqlite:///{tmp_path}/scores.db"
    Table(app_on(url), sheet_text(LEGAL))  # Still only in the write-ahead log.
    before = dump(tmp_path / "scores.db")
    open_database(url)
    next_release()
    open_database(url)
    open_database(url)
    (copy,) = tmp_path.glob("scores-format-*")
    assert dump(copy) == before != dump(tmp_path / "scores.db")


def test_upgrades_that_fail_or_are_cut_short_pile_up_no_copies(tmp_path, next_release):
    url = f"sqlite:///{tmp_path}/scores.db"
    Table(app_on(url), sheet_text(LEGAL))
    next_release("CREATE TABLE ballast (id INTEGER)")
    with outsider(url) as sql:
        sql("CREATE TABLE ballast (id INTEGER)")
    with pytest.raises(UnusableDatabaseError):
        open_database(url)
    assert not list(tmp_path.glob("scores-format-*"))
    with outsider(url) as sql:
        sql("DROP TABLE ballast")
    for _ in range(2):
        with engine_for(url).connect() as never_committed:
            formats.migrate(never_committed)
    assert len(list(tmp_path.glob("scores-format-*"))) == 1


def test_a_database_from_a_newer_release_is_refused_and_left_alone(url):
    with outsider(url) as sql:
        sql("CREATE TABLE alembic_version AS SELECT '999' AS version_num")
    with pytest.raises(UnusableDatabaseError, match=r"newer release.*Upgrade"):
        open_database(url)
    with outsider(url) as sql:
        assert inspect(sql.__self__).get_table_names() == ["alembic_version"]


def test_a_running_server_stops_writing_once_a_newer_release_has_migrated(app, url):
    table = Table(app, sheet_text(LEGAL))
    form, client = table.entry(), app.test_client()
    with outsider(url) as sql:
        sql(NEWER)
    for answer in (table.put(2, "Ann total: 5"), client.post("/api/tables", data=sheet_text())):
        assert answer.status_code == 503
        assert "newer release" in answer.json["message"]
    assert "In hand: 5D" in form.submit("/cards", hand="5D").text
    assert client.get("/healthz").status_code == 503
    assert versions(url) == [1]


def test_a_save_that_a_migration_overtakes_is_not_written(app, url):
    table = Table(app, sheet_text(LEGAL))

    def work(ledger):
        ledger.put_table(replace(ledger.table, house_rules=("No humming",)))
        with outsider(url) as sql:
            sql(NEWER)
        return Action("wrote_rule", text="No humming")

    with pytest.raises(UnusableDatabaseError, match="newer release"):
        Author(store_of(app), id_of(table)).change(work)
    with store_of(app).engine.connect() as same_connection:
        assert same_connection.exec_driver_sql("SELECT version FROM tables").scalar() == 1


def test_nothing_is_saved_while_a_migration_runs(app):
    table = Table(app, sheet_text(LEGAL))
    with store_of(app).engine.connect() as migration:
        formats.lock_out_writers(migration)
        assert table.put(2, "Ann total: 5").status_code == 503
    assert table.state["version"] == 1
