import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scorekeeper.web.http.templating import HTMX_CDN, HTMX_FILE
from tests.servers import Server
from tests.sheets import sheet_text


def test_second_copies_and_jokers(phone, server):
    table = server.table(sheet_text(rules="jokers", packs=2))
    ann = phone(table["play"]).tap("Ann", "Enter my cards").tap_cards("5H 6H")
    ann.key("JK").first.tap()
    ann.key("JK").last.tap()
    ann.to_hand().tap("2nd copy").tap_cards("5H").tap("Save +36").has_sent_all()
    assert (
        "Ann table: 5H 6H JK JK\nAnn hand: 5H\n" in server.call("GET", table["api"] + "/sheet")[1]
    )


def test_a_problem_is_shown_on_its_card_and_can_be_overruled(phone, server):
    bob = phone(server.table(sheet_text("Ann table: 6-8D | Ann hand: 2C"))["play"])
    bob.tap("Bob", "Enter my cards").tap_cards("9H").sees("fits no meld. Was it 9♦?")
    expect(bob.key("9H")).to_have_class(re.compile("faulty"))
    expect(bob.key("7D")).to_have_accessible_name("seven of diamonds, entered by Ann")
    bob.tap("I went out", "Let it stand").sees_totals({"Ann": 19, "Bob": 9}).sees("let it stand")


def test_the_second_to_edit_an_entry_is_told_and_keeps_their_cards(phone, server):
    play = server.table(sheet_text())["play"]
    first, second = (phone(play).tap("Ann", "Enter my cards") for _ in range(2))
    second.tap_cards("KS KH KD")
    first.enter("2-4C").sees("to enter")
    second.sees("Someone has just saved").tap("I went out").sees("Someone else got there first")
    second.tap("No, go back")
    assert second.lit() == "KS KH KD"
    second.tap_cards("KC").tap("I went out", "Replace it")
    expect(first.page.locator(".provisional")).to_have_text("+40")


def test_a_double_tap_on_save_counts_once_and_reaches_nothing_else(phone, server):
    table = server.table(sheet_text())
    host = phone(table["play"]).tap("Enter everyone’s cards").tap_cards("2-4C")
    host.page.locator("#save").dblclick(delay=60)
    host.sees("Ann ✓")
    assert "Bob" not in server.call("GET", table["api"] + "/sheet")[1].split("round")[1]
    host.to_hand().tap_cards("5C").page.locator("#save").dblclick(delay=60)
    host.sees("Round 1 checked").sees_totals({"Ann": 9, "Bob": -5})  # And not the tab beneath.


def test_a_locked_phone_catches_up(phone, server):
    table = server.table(sheet_text())
    gran = phone(table["watch"])
    gran.lock(True)
    server.call("PUT", table["api"] + "/rounds/1", "Ann total: 7\nBob total: 9")
    gran.sees_totals({"Ann": 0, "Bob": 0}).lock(False)
    gran.sees_totals({"Bob": 9, "Ann": 7})


HTMX = Path(__file__).parents[2].joinpath("static", HTMX_FILE).read_bytes()
CORS = {"Access-Control-Allow-Origin": "*", "Content-Type": "text/javascript"}
CDNS = {
    "works": lambda route: route.fulfill(body=HTMX, headers=CORS),
    "fails": lambda route: route.abort(),
    "stalls": lambda route: None,
    "lies": lambda route: route.fulfill(body=HTMX + b";", headers=CORS),
}


@pytest.fixture(scope="module")
def cdn_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("cdn")) as running:
        yield running


@pytest.mark.parametrize("cdn", CDNS)
def test_htmx_comes_from_its_cdn_or_else_from_us(phone, cdn_server, cdn):
    ann = phone(on=cdn_server)
    ann.page.route(HTMX_CDN, CDNS[cdn])
    ann.go(cdn_server.table(sheet_text())["play"]).tap("Enter everyone’s cards")
    ann.page.wait_for_selector("[data-htmx-powered]", state="attached")
    ann.enter("9H").tap("Back").sees("+9")
    (script,) = ann.page.locator("script[src$='.min.js'], script[src*='.min.js?']").all()
    assert (script.get_attribute("src") == HTMX_CDN) == (cdn == "works")
