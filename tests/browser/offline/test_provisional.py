"""What a phone makes of the waiting rounds, and what it says that it cannot know."""

import re

import pytest
from playwright.sync_api import expect

from scorekeeper.formats.scoresheet import game_of
from scorekeeper.formats.scoresheet.reader import read_sheet
from tests.sheets import sheet_text


def test_a_cheap_ace_is_said_to_be_assumed_and_the_difference_is_pointed_out(cut_off):
    table, ann = cut_off("Bob hand: 4D", low_ace=1)
    ann.tap("Enter my cards").stroke("AH 3H").sees("This sum assumes that an ace on the table counts 15")  # fmt: skip
    ann.save().sees("≈+20").sees("Scores with ≈ assume").sees_totals({"Ann": "≈20", "Bob": -4})
    ann.connect(True).sees("Round 1: Ann scored +6, not +20").sees_totals({"Ann": 6, "Bob": -4})
    ann.reopen(table["play"]).sees("Ann scored +6").tap("OK")
    expect(ann.page.get_by_text("Ann scored")).to_have_count(0)


def test_a_difference_is_pointed_out_when_the_last_phone_arrives_even_after_a_rematch(cut_off):
    _, ann, bob = cut_off(seats=("Ann", "Bob"), low_ace=1, target=5)
    ann.tap("Enter my cards").enter("A-3H").connect(True).has_sent_all().connect(False).lock(True)
    bob.tap("Enter my cards").enter(hand="4D").connect(True).sees("Ann wins!").tap("Rematch")
    ann.lock(False).connect(True).sees("Round 1: Ann scored +6, not +20")


def test_going_out_at_once_waits_with_the_cards_and_with_the_sums(cut_off, server):
    table, host = cut_off(seats=("",), at_once="double", next_dealer="went_out")
    host.tap("Enter everyone’s cards").stroke("5H 7H").tap("Out at once").enter(hand="KS")
    host.sees_totals({"Ann": 36, "Bob": -10}).sees("Whoever went out deals")
    host.tap("Enter everyone’s cards", "Add up", "Out: Bob").press("5").tap("Next: in hand")
    host.press("9").tap("Next: Bob").press("2 0").tap("Out at once")
    host.sees_totals({"Ann": 32, "Bob": 30}).tap("Show").sees("Bob went out at once")
    assert host.page.get_by_label("Scoresheet").input_value().count("at once: yes") == 2
    host.tap("Back").connect(True).has_sent_all().sees("Bob deals")
    assert server.call("GET", table["api"])[1]["totals"] == {"Ann": 32, "Bob": 30}


def test_gin_asks_for_the_numbers(cut_off):
    _, host = cut_off(seats=("",), rules="gin-500")
    host.tap("Enter everyone’s cards").tap_cards("4-6S 9C 9D 9H JC JD JH 5D").tap("Knock or gin")
    host.sees("Ann ✓").enter(hand="2-4C QS QC QD 7S 8S KD 2H").sees("cannot count all of round 1")
    host.sees("lacks 1 round").tap("Give the numbers")
    host.page.get_by_label("Round 1, Ann").fill("220")
    host.page.get_by_label("Round 1, Bob").fill("0")
    host.tap("Use these", "Change the numbers").page.get_by_label("Round 1, Ann").fill("22")
    host.tap("Use these").sees_totals({"Ann": 22, "Bob": 0})
    host.connect(True).sees("Ann scored +7, not +22")


def test_a_contract_game_names_each_contract_and_the_lowest_is_ahead(cut_off):
    _, host = cut_off(seats=("",), rules="contract", players=3, rounds=2)
    first = host.page.locator("#table-news").inner_text()
    host.tap("Enter everyone’s cards").enter(hand="KS").enter(hand="2C 3C").tap(
        "Add up", "Out: Cal"
    )
    host.save().sees_totals({"Ann": 10, "Bob": 5, "Cal": 0}).sees("Round 2 of 2").sees("Contract: ")
    assert host.page.locator("#table-news").inner_text() != first
    host.tap("Enter everyone’s cards").add_up(1, 2, 30).sees("Bob is ahead with 7")


def test_level_leaders_play_on_and_so_may_a_winner(cut_off, server):
    table, host = cut_off(seats=("",))
    host.tap("Enter everyone’s cards").add_up(500, 500).sees("Ann and Bob are level with 500")
    host.tap("Enter everyone’s cards").add_up(5, 0).tap("Play on").add_up(0, 20)
    host.connect(True).has_sent_all().sees("Bob wins!")
    assert server.call("GET", table["api"])[1]["totals"] == {"Ann": 505, "Bob": 520}


def test_what_waits_can_be_changed_and_discarded(cut_off, server):
    table, ann = cut_off()
    ann.tap("Enter my cards").enter("5-7H").tap("Start round 2").add_up(9)
    ann.tap("Start round 3").add_up(1).page.locator(".waiting").first.tap()
    ann.enter("8H").sees_totals({"Ann": 36, "Bob": 0})
    ann.tap("Show", "Discard Ann in round 3", "Yes, discard", "Back").sees("2 entries are waiting")
    ann.connect(True).has_sent_all()
    assert server.sheet(table).endswith("Ann table: 5H 6H 7H 8H\n\nround 2\nAnn total: 9\n")


def test_the_copied_scoresheet_is_the_game_that_the_server_ends_up_with(cut_off, server):
    earlier = ["Ann total: 5 | Bob total: 9 | away: Cal | out: Bob", "Bob table: KS KH KD | Cal adjust: -10"]  # fmt: skip
    table, host = cut_off(*earlier, seats=("",), players=3, rules="5000", out_bonus=10)
    host.tap("Enter everyone’s cards", "sixes").enter("5-7H", "2C").tap("Type")
    host.page.get_by_role("textbox", name="In hand").fill("queen of clubs")
    host.save().tap("Enter everyone’s cards", "Add up", "Out: Bob").add_up(10, 5, 20, 0, 9)
    with host.tap("Show").page.expect_download() as download:
        host.try_("Save as a file")
    copied = game_of(read_sheet(download.value.path().read_bytes()))
    assert download.value.path().read_text("utf-8") == host.page.get_by_label("Scoresheet").input_value()  # fmt: skip
    host.tap("Copy").sees("Copied").connect(True).has_sent_all()
    stored = game_of(read_sheet(server.sheet(table)))
    assert len(copied.posted) == 3
    assert (copied.rules, copied.running) == (stored.rules, stored.running)


FILL = """for (let size = 1 << 22, at = 0; size; at++) {
    try { localStorage.setItem(`junk ${at}`, "x".repeat(size)); } catch { size >>= 1; }
}"""
SWITCH_OFF = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })"


@pytest.mark.parametrize("trouble", [FILL, SWITCH_OFF], ids=["full", "off"])
def test_a_phone_that_cannot_store_says_so_at_once_and_still_delivers(phone, server, trouble):
    table, ann = server.table(sheet_text()), phone()
    ann.page.add_init_script(f"if (location.host) {{ {trouble} }}")
    ann.go(table["play"]).sees("storage is full or switched off").tap("Record").has_its_copy()
    ann.connect(False).try_("Scores").tap("Enter everyone’s cards").add_up(20, 5)
    with ann.page.expect_event("dialog") as warning:
        ann.page.close(run_before_unload=True)
    assert warning.value.type == "beforeunload"
    warning.value.dismiss()
    ann.connect(True).sees(re.compile("Round 1 scored")).sees_totals({"Ann": 20, "Bob": 5})
