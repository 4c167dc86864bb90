import os
import shutil

import pytest
from hypothesis import settings

from tests.clusters import Cluster, postgres_programs
from tests.servers import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), "--no-cdn") as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture(scope="session")
def _laptop(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("laptop"), "--no-cdn") as running:
        yield running


@pytest.fixture
def laptop(_laptop):
    """A real server that a test may kill or put to sleep."""
    _laptop.revive()
    yield _laptop
    assert "Traceback" not in _laptop.output, _laptop.output


@pytest.fixture(scope="session")
def cluster():
    if not postgres_programs():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed.")
    with Cluster() as running:
        yield running


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def new_database(request, tmp_path_factory):
    """Makes an empty database and gives its URL. A test that uses this runs on both kinds."""
    if request.param == "postgresql":
        return request.getfixturevalue("cluster").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('database')}/scorekeeper.db"


@pytest.fixture(scope="session")
def chromium_path():
    from tests.browser.phones import PROGRAMS

    names = (os.environ.get("CHROMIUM"), *PROGRAMS)
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@pytest.fixture(scope="session")
def chromium(chromium_path):
    from playwright.sync_api import Error, sync_playwright

    from tests.browser.phones import FLAGS

    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=chromium_path, args=FLAGS)
        except Error:
            if chromium_path or os.environ.get("CI"):
                raise
            pytest.skip("Chromium is not installed; put it on the PATH or name it in CHROMIUM")
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def webkit(tmp_path_factory):
    from tests.webkit.browsers import PROGRAMS, running_webkit

    if not all(map(shutil.which, PROGRAMS)):
        reason = "WebKit is not installed; on Debian it is webkit2gtk-driver and xvfb"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with running_webkit(tmp_path_factory.mktemp("webkit")) as browser:
        yield browser
