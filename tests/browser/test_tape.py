"""The adding tape."""

import re

from playwright.sync_api import expect

from tests.sheets import sheet_text


def tape(phone, server, *rounds, **header):
    table = server.table(sheet_text(*rounds, **header))
    return table, phone(table["play"]).tap("Enter everyone’s cards", "Add up")


def field(host, label):
    return host.page.get_by_label(label)


def test_a_plain_total_costs_its_digits_and_one_touch_and_the_way_is_remembered(phone, server):
    _, host = tape(phone, server)
    host.press("3 5").tap("Next: Bob").press("− 2 0").save().sees_totals({"Ann": 35, "Bob": -20})
    host.tap("Enter everyone’s cards").taps = 0
    host.press("4 0").tap("Next: Bob").press("7").save().sees_totals({"Ann": 75, "Bob": -13})
    assert host.taps == 3 + 2


def test_it_adds_up_and_keeps_the_sum_for_any_phone_to_edit(phone, server):
    table = server.table(sheet_text("Bob total: 5"))
    ann = phone(table["play"]).tap("Ann", "Enter my cards", "Add up")
    ann.press("3 0 + 2 7 +15 − 1 9").tap("Save +53").sees_totals({"Ann": 53, "Bob": 5})
    bob = phone(table["play"]).tap("1").sees("30 + 27 + 15 − 19").tap("Edit Ann")
    expect(field(bob, "Ann: total")).to_have_value("30 + 27 + 15 − 19")
    field(bob, "Ann: total").evaluate("it => it.setSelectionRange(7, 7)")
    bob.press("erase 9").tap("Save +55")
    ann.sees_totals({"Ann": 55, "Bob": 5})
    assert "Ann total: 55\nAnn tape: 30 + 29 + 15 - 19" in server.sheet(table)


def test_a_minus_after_the_number_is_not_taken_for_a_plus(phone, server):
    _, host = tape(phone, server)
    host.press("2 0 −").tap("Next: Bob").sees("For a score below zero, put it first")
    expect(field(host, "Ann: total")).to_have_attribute("aria-invalid", "true")
    host.press("erase")
    expect(field(host, "Ann: total")).to_have_attribute("aria-invalid", "false")


def test_a_sum_that_the_server_refuses_comes_back_with_its_field_marked(phone, server):
    _, host = tape(phone, server, rules="5000")
    host.press("9 0").tap("Next: in hand", "Next: Bob", "Next: in hand")
    host.press("9 9 9 9 9 9 9").save().sees("too large")
    expect(field(host, "Bob: in hand")).to_have_attribute("aria-invalid", "true")
    expect(field(host, "Ann: laid down")).to_have_value("90")


def test_filling_one_half_keeps_the_cards_of_the_other(phone, server):
    table = server.table(sheet_text("Bob table: KS KH KD"))
    ann = phone(table["play"]).tap("Ann", "Enter my cards").stroke("5H 7H")
    ann.tap("Add up", "Count laid down and in hand separately")
    field(ann, "Ann: in hand").tap()
    ann.press("4").save().sees_totals({"Ann": 14, "Bob": 30})
    assert "Ann table: 5H 6H 7H\nAnn hand: 4 points" in server.sheet(table)
    ann.tap("1 checked", "Edit Ann", "Cards").tap_cards("8H").tap("Save +22")
    ann.sees_totals({"Ann": 22, "Bob": 30})


def test_who_went_out_can_be_said_and_cleared(phone, server):
    table, host = tape(phone, server, "Ann total: 9")
    host.press("5").tap("Out: Bob").save().sees("+5 out").tap("1", "Edit Bob", "Out: Bob").save()
    expect(host.page.locator(".out")).to_have_count(0)
    assert "out:" not in server.sheet(table)


def test_the_tape_works_by_keyboard(phone, server):
    _, host = tape(phone, server)
    host.page.keyboard.type("30+5\n-7\n")
    host.sees_totals({"Ann": 35, "Bob": -7}).sees(re.compile("Round 1 scored. Ann .35, Bob −7"))
