"""Slips that must not become a wrong score."""

import re

from playwright.sync_api import expect

from tests.sheets import sheet_text

THEIRS = re.compile("^Keep the other")


def scores(server, table):
    return [tuple(it["scores"].values()) for it in server.call("GET", table["api"])[1]["rounds"]]


def test_return_on_the_table_moves_to_the_hand(keypad):
    _, ann = keypad("Bob total: 5")
    ann.tap("Type").page.get_by_role("textbox", name="Laid down").focus()
    ann.page.keyboard.type("5H 6H 7H\n2C\n")
    ann.sees_totals({"Ann": 16, "Bob": 5})


def test_keys_that_were_open_ask_before_they_set_a_win_aside(keypad, server):
    table, ann = keypad("Bob hand: 2C", players=3, target=20)
    ann.enter("9-JH").tap("Start round 2").tap_cards("5-7S")
    server.call("PUT", table["api"] + "/rounds/1", "Cal hand: 3C")
    ann.until("document.querySelector('.finish')").page.reload()
    ann.tap("I went out").sees("Ann has won").tap("No, go back")
    assert len(scores(server, table)) == 1
    ann.tap("I went out", "Yes, play on").sees("Saved for Ann")


def test_mending_a_hand_card_opens_on_the_hand(phone, server):
    table = server.table(sheet_text("Ann table: 5-7H | Ann hand: KS | Bob table: KS KH KD"))
    phone(table["play"]).tap("Edit Ann").tap_cards("QS KS").save().sees_totals({"Ann": 8, "Bob": 30})  # fmt: skip


def test_adding_up_for_everyone_goes_all_the_way_round(phone, server):
    bob = phone(server.table(sheet_text(players=3))["play"]).tap("Bob", "For everyone")
    bob.add_up(1, 2, 3).sees_totals({"Ann": 1, "Bob": 2, "Cal": 3})


def test_a_phone_that_missed_a_round_moves_all_of_its_rounds(phone, server):
    table = server.table(sheet_text())
    ann = phone(table["play"]).tap("Ann").connect(False)
    server.call("PUT", table["api"] + "/rounds/1", "Ann total: 1\nBob total: 2")
    ann.tap("For everyone").add_up(3, 4).tap("For everyone").add_up(5, 6)
    ann.connect(True).sees("Which is right?")
    assert scores(server, table) == [(1, 2)]
    ann.tap("Move them all to rounds 2 and 3").has_sent_all()
    assert scores(server, table) == [(1, 2), (3, 4), (5, 6)]


def test_a_clash_shows_the_newest_version_with_its_author_and_points(keypad, phone, server):
    table, ann = keypad(players=3)
    ann.connect(False).enter("5-7H")
    server.call("PUT", table["api"] + "/rounds/1", "Ann total: 1")
    ann.connect(True).sees("a total of 1")
    bob = phone(table["play"]).tap("Bob")
    bob.page.locator(".provisional").tap()
    bob.tap("Edit Ann", "Cards").enter("KS KH KD")
    expect(ann.page.locator(".option")).to_have_text([re.compile(r"by Ann.*5♥.*\+18"), re.compile(r"by Bob.*K♠.*\+30")])  # fmt: skip


def test_yes_discard_holds_though_the_server_returned_meanwhile(keypad, server):
    table, ann = keypad()
    ann.connect(False).add_up(9).tap("Show", "Discard Ann in round 1").connect(True)
    expect(ann.page.locator("#connection")).not_to_contain_text("No connection")
    ann.page.wait_for_timeout(300)
    ann.tap("Yes, discard").has_sent_all()
    assert "Ann total" not in server.sheet(table)


def test_a_skip_outlasts_the_tab_and_can_be_taken_back(phone, laptop):
    table = laptop.table(sheet_text())
    ann = phone(table["play"], on=laptop).tap("Ann").has_its_copy()
    laptop.kill()
    ann.tap("Skip to round 2").reopen(table["play"]).sees("Round 2 · Bob deals")
    ann.tap("Back to round 1").sees("Round 1 · Ann deals")


def test_digits_replace_a_total_that_has_arrived_and_save_asks_first(keypad, server):
    table, ann = keypad(players=3)
    field = ann.tap("Add up").page.get_by_label("Ann: total")
    server.call("PUT", table["api"] + "/rounds/1", "Ann total: 4")
    expect(field).to_have_value("4")
    ann.press("4 1").tap("Save +41").sees("Someone else got there first").tap("Replace it")
    ann.has_sent_all().tap("Edit mine").page.keyboard.type("21\n")
    expect(ann.page.locator(".provisional")).to_have_text("+21")
