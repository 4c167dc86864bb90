"""A round of each game that the editor treats differently, from the set-up screen on."""

import re

from playwright.sync_api import expect

from tests.sheets import PLAYERS


def start(phone, game, players=2):
    host = phone("/new")
    for seat, name in enumerate(PLAYERS[:players], 1):
        host.page.get_by_label(f"Player {seat}").fill(name)
    host.page.get_by_text("Other games").tap()
    host.page.get_by_role("radio", name=re.compile(f"^{game} [A-Z0-9]")).first.check()
    return host.tap("Start")


def enter_all(host, *entries):
    for seat, (table, hand) in enumerate(entries):
        expect(host.page.locator("#player option:checked")).to_have_text(PLAYERS[seat])
        host.enter(table, hand)
    return host


def test_wild_500_has_the_special_cards_on_the_keypad(phone):
    host = start(phone, "Wild 500").sees("deals 15 each").tap("Enter everyone’s cards")
    host.tap_cards("KS KH JK").to_hand().tap_cards("BONUS STOP").tap("I went out")
    host.sees("Ann ✓").to_hand().tap_cards("MINUS 4D").tap("2nd copy")
    host.tap_cards("MINUS").tap("Save −54").sees_totals({"Ann": 60, "Bob": -54})


def test_contract_needs_hands_only(phone):
    host = start(phone, "Contract Rummy", 3).sees("Contract: two sets of 3").sees("deals 10 each")
    host.tap("Enter everyone’s cards")
    expect(host.page.locator(".zone[data-zone=table]")).to_be_hidden()
    enter_all(host, ("", "KS 4D JK"), ("", "AS"))
    host.page.locator("#save").press("Enter")
    host.tap("Yes, no cards").sees_totals({"Cal": 0, "Bob": 15, "Ann": 29})
    host.sees("a set of 3 and a run of 4").sees("6 rounds to go")


def test_gin(phone):
    host = start(phone, "Gin Rummy 500").tap("Enter everyone’s cards")
    host.tap_cards("4-6S 9C 9D 9H JC JD JH 5D").sees("Deadwood 5").tap("Knock or gin").sees("Ann ✓")
    host.enter(hand="2-4C QS QC QD 7S 8S KD 2H").sees_totals({"Ann": 7, "Bob": 0})
    host.sees("checked. Ann +7").sees("+7 knocked").tap(re.compile(r"^\+7")).sees(
        "Knock: 12 less 5"
    ).sees("on Ann’s run")


def test_tally(phone):
    host = start(phone, "Any other game").tap("Enter the scores")
    host.page.get_by_label("Ann: total").fill("12")
    host.page.get_by_label("Bob: total").fill("500")
    host.tap("Save").sees("Bob wins!").tap("Rematch").sees_totals({"Ann": 0, "Bob": 0})
