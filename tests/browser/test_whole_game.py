import re

from playwright.sync_api import expect

from tests.sheets import sheet_text


def test_three_phones_and_a_watcher_play_to_500(phone):
    ann = phone("/")
    assert not ann.page.evaluate("isSecureContext")
    for seat, name in enumerate(["Ann", "Bob", "Cal"], 1):
        ann.page.get_by_label(f"Player {seat}").fill(name)
    ann.tap("Start", "Ann", "Share")
    play, watch = ann.scan("QR code of the play link"), ann.scan("QR code of the watch link")
    assert ann.page.get_by_role("textbox", name="The play link").input_value() == play
    ann.tap("Scores")
    bob, cal, gran = phone(play).tap("Bob"), phone(play).tap("Cal"), phone(watch)
    everyone = (ann, bob, cal, gran)

    # All three enter at once. Ann's lay-off waits for Bob's run, and Cal goes below zero.
    for player in (ann, bob, cal):
        player.tap("Enter my cards")
    ann.tap_cards("KD 7S 10H KC 8H KS 9H").sees("waiting for a meld")
    bob.enter("6S 4S 5S")
    ann.sees("on Bob’s run").enter(hand="AC 4D")
    cal.to_hand().tap_cards("QD JC")
    gran.sees("entering…")
    cal.tap("Save −20")
    for each in everyone:
        each.sees_totals({"Ann": 45, "Bob": 15, "Cal": -20}).sees("Round 2 · Bob deals 7 each")

    # Cal taps the wrong queen, which Ann has on the table.
    ann.tap("Enter my cards").enter("2-KH AS AH AD QS QC QD")
    bob.tap("Enter my cards").enter("2-4C", "9D")
    cal.tap("Enter my cards").enter(hand="QS")
    bob.sees("was entered by Ann and Cal")
    gran.sees_totals({"Ann": 45, "Bob": 15, "Cal": -20})
    cal.tap("Edit Cal").enter(hand="QS KS")
    for each in everyone:
        each.sees_totals({"Ann": 204, "Bob": 15, "Cal": -30})

    # Bob finds a card that he left out of round 1.
    bob.tap("1 checked").sees("An ace left in hand is worth 15.").tap("Edit Bob").enter("3S")
    gran.sees_totals({"Ann": 204, "Bob": 18, "Cal": -30})

    cal.tap("For everyone").add_up(318, 0, 0)
    for each in everyone:
        each.sees("Ann wins!")
    expect(gran.page.get_by_role("button")).to_have_text(["Send result"])
    cal.tap("More", "History and undo").sees(re.compile(r"Bob · .*\s+Round 1: changed Bob from"))


def test_one_phone_enters_a_two_player_round_in_its_cards_plus_five_taps(phone, server):
    host = phone(server.table(sheet_text())["play"]).sees("Who are you?")
    host.tap("Enter everyone’s cards").enter("5-7H", "2C").sees("Ann ✓")
    host.enter("KS KH KD", "3C").sees_totals({"Bob": 27, "Ann": 16})
    assert host.taps == 8 + 5
    expect(host.page.get_by_text("Who are you?")).to_have_count(0)
    host.page.reload()
    expect(host.sees("Enter everyone’s cards").page.get_by_text("Who are you?")).to_have_count(0)
