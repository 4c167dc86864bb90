"""WebKitGTK, which has Safari's engine, at an address that is not a secure context."""

import pytest

from tests.sheets import sheet_text
from tests.webkit.iphones import IPhone


@pytest.fixture
def iphone(webkit, laptop):
    """A script error fails the test."""
    yield IPhone(webkit.driver, f"http://[::ffff:127.0.0.1]:{laptop.port}")
    webkit.driver.delete_all_cookies()
    webkit.driver.get("about:blank")
    assert webkit.take_errors() == []


@pytest.fixture
def at_table(iphone, laptop):
    """Makes a table as `sheet_text` does, and opens its scorecard."""

    def at(*rounds, **header):
        table = laptop.table(sheet_text(*rounds, **header))
        iphone.go(table["play"])
        return table

    return at
