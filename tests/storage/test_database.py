import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import create_engine, inspect

from scorekeeper.services.store import Store
from scorekeeper.services.tables import owner_key
from scorekeeper.storage.database import UnusableDatabaseError, open_database
from scorekeeper.storage.rows import TableRow


def keys(engine):
    """Alembic's comparison passes over primary keys and unnamed unique constraints."""
    schema = inspect(engine)
    return {
        table: (
            schema.get_pk_constraint(table)["constrained_columns"],
            sorted(each["column_names"] for each in schema.get_unique_constraints(table)),
        )
        for table in TableRow.metadata.tables
    }


def test_the_migrations_produce_exactly_the_models_schema(tmp_path):
    migrated = open_database(f"sqlite:///{tmp_path}/new/folder/scores.db")
    with migrated.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), TableRow.metadata) == []
    modelled = create_engine("sqlite://")
    TableRow.metadata.create_all(modelled)
    assert keys(migrated) == keys(modelled)


def test_each_database_has_its_own_lasting_owner_key(tmp_path):
    first, again, other = (owner_key(Store(f"sqlite:///{tmp_path}/{name}.db")) for name in "aab")
    assert first == again != other


def test_a_database_from_a_newer_release_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "scores.db"
    open_database(f"sqlite:///{path}").dispose()
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("UPDATE alembic_version SET version_num = '999'")
        before = list(database.iterdump())
        with pytest.raises(UnusableDatabaseError, match=r"newer release.*Upgrade"):
            open_database(f"sqlite:///{path}")
        assert list(database.iterdump()) == before


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("scores.db", "Cannot open"),
        ("sqlite://", "needs a file"),
        ("sqlite:///{}", "not a database"),
    ],
)
def test_what_is_not_a_database_is_refused_with_the_reason(tmp_path, url, reason):
    notes = tmp_path / "notes.txt"
    notes.write_text("Ann owes Bob a rematch.\n" * 20)
    with pytest.raises(UnusableDatabaseError, match=reason):
        open_database(url.format(notes))
