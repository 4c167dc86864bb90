"""Chromium, reaching the server by a name that is not a secure context, as phones on a LAN do."""

from collections import defaultdict

import pytest

from tests.browser.phones import Phone
from tests.sheets import sheet_text


class WarmContexts:
    """Lends browser contexts that hold nothing of earlier tests but their cached scripts and styles."""

    def __init__(self, browser):
        self.browser, self.idle, self.lent = browser, defaultdict(list), {}

    def new_context(self, **options):
        idle = self.idle[repr(options)]
        context = idle.pop() if idle else self.browser.new_context(**options)
        self.lent[context] = idle
        return context

    def take_back(self, phone):
        context = phone.page.context
        if not phone.leave() or context not in self.lent or len(context.pages) != 1:
            return context.close()
        devtools = context.new_cdp_session(phone.page)
        for origin in phone.origins:
            devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        phone.page.close()
        context.clear_cookies()
        context.set_offline(False)
        return self.lent.pop(context).append(context)


@pytest.fixture(scope="session")
def warm_contexts(chromium):
    return WarmContexts(chromium)


@pytest.fixture
def phone(chromium, warm_contexts, server):
    """Makes phones, each with cookies of its own. A script error on any of them fails the test."""
    phones = []

    def new_phone(path=None, on=server, is_new=False, **options):
        """A new one has an empty cache too."""
        phones.append(
            Phone(chromium if is_new else warm_contexts, f"http://lan.test:{on.port}", **options)
        )
        return phones[-1].go(path) if path else phones[-1]

    yield new_phone
    errors = [error for each in phones for error in each.errors]
    for each in phones:
        warm_contexts.take_back(each)
    assert errors == []


@pytest.fixture
def keypad(phone, server):
    """Makes a table as `sheet_text` does, and gives it with Ann's phone at the keys."""

    def at(*rounds, **header):
        table = server.table(sheet_text(*rounds, **header))
        return table, phone(table["play"]).tap("Ann", "Enter my cards")

    return at
