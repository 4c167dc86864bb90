"""The real site, built once, and one installed app that the tests share, since starting is slow."""

import os
import shutil
from functools import cache

import pytest

from scorekeeper.phone.site import Runtime, own_files, site_files
from tests.phone.apps import App
from tests.phone.hosts import NO_RELAY, StaticHost


@pytest.fixture(scope="session")
def build():
    """Gives the files of a site, in which these files of our own are added or replaced."""
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("npm is not installed.")
    runtime = Runtime(print)
    compiled = cache(lambda items, real=runtime.compiled: real(dict(items)))
    runtime.compiled = lambda files: compiled(tuple(files.items()))
    return lambda changed={}, relay=NO_RELAY: site_files(own_files() | changed, runtime, relay)


@pytest.fixture(scope="session")
def site(build):
    return build()


@pytest.fixture(scope="module")
def new_app(chromium, chromium_path, site, tmp_path_factory):
    """Makes phones that have never seen the app, each with a host of its own."""
    apps = []

    def new():
        profile = tmp_path_factory.mktemp("profile")
        apps.append(App(chromium.browser_type, chromium_path, profile, StaticHost(dict(site))))
        return apps[-1]

    yield new
    for each in apps:
        each.close().host.stop()
    assert [error for each in apps for error in each.errors] == []
