"""Reaches a database as the application, as the command line, or as another program would."""

import multiprocessing
import os
from contextlib import contextmanager
from copy import copy

import pytest
from alembic.command import upgrade
from alembic.config import Config
from click.testing import CliRunner
from sqlalchemy import Engine, MetaData, create_engine, event

from scorekeeper.cli import main
from scorekeeper.config import Settings
from scorekeeper.services.tables import follow_link
from scorekeeper.storage.engines import engine_for
from scorekeeper.storage.files import opened_sqlite
from scorekeeper.storage.formats import MIGRATIONS
from scorekeeper.web import create_app
from tests.web.visitors import Table

forking = pytest.mark.skipif(not hasattr(os, "fork"), reason="It forks processes.")


def app_on(url):
    app = create_app(Settings(database=url, cdn=False))
    app.testing = True
    return app


def store_of(app):
    return app.extensions["site"].store


def seen_from(app, table):
    """The same links, followed on another server."""
    table = copy(table)
    table.app = app
    return table


@contextmanager
def outsider(url):
    engine = engine_for(url)
    with engine.begin() as connection:
        yield connection.exec_driver_sql
    engine.dispose()


@contextmanager
def full_disk(folder):
    """No database in the folder can grow."""

    def limit(connection):
        if str(connection.engine.url.database).startswith(str(folder)):
            connection.connection.execute("PRAGMA max_page_count = 1")  # Its present size.

    event.listen(Engine, "engine_connect", limit)
    try:
        yield
    finally:
        event.remove(Engine, "engine_connect", limit)


def command(name, file, url):
    flags = ["--database", url, "--data-dir", str(file.parent)]
    return CliRunner().invoke(main, [name, str(file), *flags], catch_exceptions=False)


def fork(work, *arguments):
    process = multiprocessing.get_context("fork").Process(target=work, args=arguments, daemon=True)
    process.start()
    return process


def together(work, count):
    """Runs work(0), work(1)... in processes that start at the same moment. All must succeed."""
    start = multiprocessing.get_context("fork").Barrier(count)

    def run(number):
        start.wait(60)
        work(number)

    processes = [fork(run, number) for number in range(count)]
    for process in processes:
        process.join(120)
        process.kill()
    assert [process.exitcode for process in processes] == [0] * count


def load_dump(dump, url, format_="1"):
    """Fills an empty database of either kind as the release of that format would have left it."""
    source, target = create_engine("sqlite://"), engine_for(url)
    with source.connect() as old, target.begin() as new:
        old.connection.executescript(dump)
        config = Config(attributes={"connection": new})
        config.set_main_option("script_location", MIGRATIONS)
        upgrade(config, format_)
        for name in ("changes", "rounds", "games", "people", "tables"):
            new.exec_driver_sql(f"DROP TABLE IF EXISTS format_1_{name}")
        schema = MetaData()
        schema.reflect(old)
        for table in schema.sorted_tables:
            new.execute(table.delete())
            if rows := old.execute(table.select()).mappings().all():
                new.execute(table.insert(), rows)
    target.dispose()


def table_at(app, play):
    table = Table.__new__(Table)
    table.app, table.play, table.api = app, play, play.replace("/play/", "/api/tables/")
    return table


def id_of(table):
    return follow_link(store_of(table.app), "play", table.play.rpartition("/")[2]).table_id


def overwrite_pages(file, first, count=4, filler=b"\xa5"):
    """As a failing disk would. Pages count from 0."""
    with file.open("r+b") as pages:
        pages.seek(4096 * first)
        pages.write(filler * 4096 * count)


def damage_rounds(file):
    with opened_sqlite(file) as database:
        ((root,),) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'rounds'")
    overwrite_pages(file, root - 1, 1)
