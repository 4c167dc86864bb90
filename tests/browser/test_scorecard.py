"""The pad, and the one document that it shares with the ways to enter."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import LONG_NAMES, UNREADABLE
from tests.sheets import sheet_text


def eight(server, rounds=20):
    def lines(number):
        scores = (f"{name} total: {(seat * 37 + number * 53) % 210 - 125}\n" for seat, name in enumerate(LONG_NAMES))  # fmt: skip
        return f"round\n{''.join(scores)}out: {LONG_NAMES[number % 8]}\n"

    return server.table(f"players: {', '.join(LONG_NAMES)}\n" + "".join(map(lines, range(rounds))))


@pytest.mark.parametrize("size", [(390, 664), (820, 1100), (1180, 760)])
def test_eight_long_names_fit_whole_and_the_newest_round_is_in_sight(phone, server, size):
    gran = phone(eight(server, 30)["watch"], size=size)
    expect(gran.page.locator(".pad tbody tr").last).to_be_in_viewport(ratio=0.95)
    expect(gran.page.locator(".standing").first).to_be_in_viewport(ratio=0.95)
    assert gran.page.evaluate(UNREADABLE) == []


def test_print_and_the_big_screen_break_no_name(phone, server):
    watch = eight(server, 5)["watch"]
    paper = phone(watch).tap("More", "Print the scorecard")
    assert paper.printed_pages() == 1
    assert paper.page.evaluate(UNREADABLE) == []
    tv = phone(watch, size=(1280, 720)).tap("More", "Big screen")
    assert tv.page.evaluate(UNREADABLE) == []
    tv.tap("Back").sees("This phone")


@pytest.mark.parametrize("size", [(390, 664), (820, 1100), (1280, 720)])
def test_the_big_screen_breaks_no_name_while_a_round_is_open(phone, server, size):
    table = eight(server, 5)
    server.call("PUT", table["api"] + "/rounds/6", "Mary Jo total: 5")
    tv = phone(table["watch"] + "/big-screen", size=size).sees("Round 6 is open")
    assert tv.page.evaluate(UNREADABLE) == []
    tv.page.locator("main").evaluate("it => it.scrollTo(0, it.scrollHeight)")
    expect(tv.connect(False).page.locator("#connection")).to_be_in_viewport(ratio=1)


def test_the_pad_follows_the_newest_round(phone, server):
    table = server.table(sheet_text(*["Ann total: 5 | Bob total: 9"] * 15))
    gran = phone(table["watch"])
    server.call("PUT", table["api"] + "/rounds/16", "Ann total: 1\nBob total: 2")
    expect(gran.control("17 open")).to_be_in_viewport(ratio=0.95)


def test_back_and_forward_between_scores_and_keys_need_no_server(phone, server):
    ann = phone(server.table(sheet_text())["play"]).tap("Ann")
    ann.page.context.set_offline(True)
    ann.tap("Enter my cards").stroke("5H 7H").tap("Add up", "Type", "Cards").page.go_back()
    expect(ann.control("Enter my cards")).to_be_visible()
    ann.page.go_forward()
    assert ann.sees("Laid down +18").lit() == "5H 6H 7H"


def test_the_phone_keeps_the_last_scorecard_that_it_was_sent(phone, server):
    table = server.table(sheet_text())
    gran = phone(table["watch"]).lock(True)
    newer = gran.page.context.new_page()
    newer.goto(gran.page.url)
    server.call("PUT", table["api"] + "/rounds/1", "Ann total: 7\nBob total: 9")
    expect(newer.locator(".standing").first).to_contain_text("493 to go")
    gran.sees_totals({"Ann": 0, "Bob": 0}).page.evaluate("dispatchEvent(new Event('pageshow'))")
    gran.sees_totals({"Ann": 7, "Bob": 9})


@pytest.mark.parametrize("failure", ["abort", "503"])
def test_the_buttons_recover_after_a_failed_request(phone, server, failure):
    table = server.table(sheet_text())
    ann = phone(table["play"]).tap("Ann")
    ann.page.wait_for_selector("[data-htmx-powered]")
    ann.page.route("**/controls", lambda it: it.abort() if failure == "abort" else it.fulfill(status=503), times=1)  # fmt: skip
    server.call("PUT", table["api"] + "/rounds/1", "Ann total: 510\nBob total: 9")
    expect(ann.control("Rematch")).to_be_visible()


def test_a_save_and_an_edit_are_confirmed_and_can_be_undone_and_redone(phone, server):
    ann = phone(server.table(sheet_text("Bob hand: 4D"))["play"]).tap("Ann", "Enter my cards")
    ann.enter("5-7H").sees("Round 1 checked. Ann +18").tap("Undo").sees_totals({"Ann": 0, "Bob": 0})
    ann.sees("Undone: the save for Ann").tap("Redo").sees_totals({"Ann": 18, "Bob": -4})
    assert "?" not in ann.page.url
    ann.tap("1 checked", "Edit Ann").enter("8H").sees("Round 1 checked. Ann +26")
    ann.tap("Undo").sees_totals({"Ann": 18, "Bob": -4})


def test_a_tap_on_an_empty_cell_enters_for_that_player(phone, server):
    host = phone(server.table(sheet_text())["play"])
    host.page.get_by_text("to enter").last.tap()
    expect(host.page.locator("#player option:checked")).to_have_text("Bob")


@pytest.mark.parametrize("size", [(820, 1100), (1180, 760), (844, 390)])
def test_tablets_and_landscape_have_scorecard_and_keys_side_by_side(phone, server, size):
    host = phone(server.table(sheet_text())["play"], size=size).tap("Enter everyone’s cards")
    pad, keys = (host.page.locator(part).bounding_box() for part in (".pad", "#keys"))
    assert 250 < pad["x"] + pad["width"] <= keys["x"]
    expect(host.page.locator("#keys")).to_be_in_viewport(ratio=1)


def test_dates_are_in_the_phones_time_zone(phone, server):
    play = server.table(sheet_text())["play"]
    shown = [
        phone(play, timezone_id=zone).go("/").page.locator("time").inner_text()
        for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago")  # 25 hours apart
    ]
    assert shown[0] != shown[1]


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_a_win_moves_only_for_those_who_want_it(phone, server, motion, moves):
    won = server.table(sheet_text("Ann total: 510 | Bob total: 3"))["watch"]
    cup = phone(won, reduced_motion=motion).sees("Ann wins!").page.locator(".finish > span")
    assert (cup.evaluate("it => getComputedStyle(it).animationName") != "none") == moves
