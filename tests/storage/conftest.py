import shutil
from pathlib import Path

import pytest

from scorekeeper.storage import formats, migrations
from tests.storage.databases import app_on, store_of


@pytest.fixture
def url(new_database):
    return new_database()


@pytest.fixture
def app(url):
    app = app_on(url)
    yield app
    store_of(app).engine.dispose()


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Call it to become a release with one more format, whose migration runs this SQL."""

    def upgrade(sql="CREATE TABLE novelties (id INTEGER)"):
        folder = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "migrations")
        latest = len(list(folder.glob("versions/format_*.py")))
        (folder / "versions/format_next.py").write_text(
            f"from alembic import op\nrevision, down_revision = 'next', '{latest}'\n"
            f"def upgrade():\n    op.execute('UPDATE tables SET version = version + 100')\n    op.execute({sql!r})\n"
        )
        monkeypatch.setattr(formats, "MIGRATIONS", str(folder))

    return upgrade
