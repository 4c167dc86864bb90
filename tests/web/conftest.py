from dataclasses import replace

import pytest

from scorekeeper.config import Settings
from scorekeeper.web import create_app
from tests.sheets import sheet_text
from tests.web.visitors import Table, Visitor


@pytest.fixture(scope="session")
def app(request, tmp_path_factory):
    """On SQLite, and also on PostgreSQL for a test that is marked ON_BOTH_DATABASES."""
    folder = str(tmp_path_factory.mktemp("web"))
    is_postgres = getattr(request, "param", "") == "postgresql"
    database = request.getfixturevalue("cluster").new_database() if is_postgres else ""
    # Every test comes from one address, and together they make more tables than its allowance.
    settings = Settings(database=database, data_dir=folder, cdn=False, new_tables=100_000)
    app = create_app(settings)
    app.testing = True
    return app


@pytest.fixture
def twin(app):
    """A second app on the same database, as after a restart or in another worker."""
    return create_app(app.extensions["site"].settings)


@pytest.fixture
def change_host(app, monkeypatch):
    """Takes fields of `Host`, which hold for one test."""
    site = app.extensions["site"]
    return lambda **fields: monkeypatch.setitem(
        app.extensions, "site", replace(site, host=replace(site.host, **fields))
    )


@pytest.fixture
def visitor(app):
    return Visitor(app)


@pytest.fixture
def new_table(app):
    """Takes rounds and rules as `sheet_text` does."""
    return lambda *rounds, **header: Table(app, sheet_text(*rounds, **header))
