"""What only Chromium can imitate: an older iPhone's lack of features."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import UNREADABLE, crowded_table
from tests.sheets import sheet_text

NOTICE = "getComputedStyle(document.body, '::before').content"


def without_styles(visitor, pattern):
    """Misspells these features, so that the browser does not know them."""

    def misspell(route):
        answer = route.fetch(url=route.request.url.replace("lan.test", "127.0.0.1"))
        route.fulfill(response=answer, body=re.sub(pattern, r"x\g<0>", answer.text()))

    visitor.page.route(re.compile(r"\.css$"), misspell)
    return visitor


@pytest.mark.parametrize("lack", ["dvh", r"has\("])
def test_a_browser_that_is_too_old_is_told_so_without_a_script(phone, server, lack):
    for path in ("/", server.table(sheet_text())["play"]):
        old = without_styles(phone(java_script_enabled=False), lack).go(path)
        assert "needs iOS 15.4 or newer" in old.page.evaluate(NOTICE)
        assert phone(path).page.evaluate(NOTICE) == "none"


def ios_15(phone):
    visitor = without_styles(phone(size=(375, 628)), "cq[ih]|container|scripting|overscroll")
    visitor.page.add_init_script("delete AbortSignal.timeout")
    return visitor


def test_ios_15_saves_a_round_and_shows_large_totals(phone, server):
    ann = ios_15(phone).go(server.table(sheet_text("Bob total: 5"))["play"])
    ann.tap("Ann", "Enter my cards").enter("7-10H").has_sent_all().sees_totals(
        {"Ann": 34, "Bob": 5}
    )
    expect(ann.page.locator(".standing > .points").first).to_have_css("font-size", "56px")
    assert ann.page.evaluate(NOTICE) == "none"


def test_ios_15_fits_eight_players_on_the_scorecard(phone, server):
    page = ios_15(phone).go(crowded_table(server)["play"]).page
    expect(page.locator(".standing abbr").first).to_be_visible()
    assert page.evaluate(UNREADABLE) == []
