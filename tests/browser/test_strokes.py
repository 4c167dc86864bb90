"""The keys under a finger, with real touch events."""

import random
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.sheets import rules_of, sheet_text
from tests.simulation import play_round
from tests.strokes import plan, touches


@pytest.fixture
def keys(phone, server):
    def at(size=(390, 664), **header):
        play = server.table(sheet_text(**header))["play"]
        return phone(play, size=size, is_mobile=True).tap("Ann", "Enter my cards")

    return at


@pytest.mark.parametrize("rules", ["standard", "wild-500"])
def test_all_52_are_in_sight_38_px_apart_with_suits_in_columns(keys, rules):
    ann = keys(rules=rules)
    for key in ann.page.locator(".key:visible").all():
        expect(key).to_be_in_viewport(ratio=1)
    down = [ann.centre(f"{rank}H") for rank in ["A", *range(2, 11), "J", "Q", "K"]]
    across = [ann.centre(f"7{suit}") for suit in "SHCD"]
    assert all(a[0] == b[0] and b[1] - a[1] >= 38 for a, b in pairwise(down))
    assert all(a[1] == b[1] and b[0] - a[0] >= 38 for a, b in pairwise(across))


def test_a_wobble_adds_nothing_and_an_overshoot_can_be_drawn_back(keys):
    ann = keys()
    ann.touch("Start", ann.centre("3H"))
    for card in ("5H", "6C", "10H"):
        ann.touch("Move", ann.centre(card))
    expect(ann.key("10H")).to_have_attribute("aria-pressed", "true")
    assert ann.touch("Move", ann.centre("7S")).touch("End").lit() == "3H 4H 5H 6H 7H"


def test_a_stroke_from_a_lit_key_takes_back_and_any_other_leaves_lit_keys(keys):
    ann = keys().stroke("4H 9H", "6S 6D")
    assert ann.lit() == "6S 4H 5H 6H 7H 8H 9H 6C 6D"
    assert ann.stroke("7H KH").lit() == "6S 4H 5H 6H 6C 6D"


def test_a_stroke_that_the_system_cancels_leaves_nothing(keys):
    ann = keys().tap_cards("KS")
    ann.touch("Start", ann.centre("3H")).touch("Move", ann.centre("6H"))
    assert ann.touch("Cancel").lit() == "KS"


def test_arrow_keys_move_among_the_keys(keys):
    ann = keys()
    ann.key("5H").focus()
    for key in ("ArrowDown", "Space", "ArrowRight", "Enter"):
        ann.page.keyboard.press(key)
    assert ann.lit() == "6H 6C"


def test_a_mouse_strokes_and_clicks(keys):
    ann = keys()
    ann.page.mouse.move(*ann.centre("3H"))
    ann.page.mouse.down()
    ann.page.mouse.move(*ann.centre("5H"))
    ann.page.mouse.up()
    ann.key("KS").click()
    assert ann.lit() == "KS 3H 4H 5H"


@pytest.mark.parametrize("size", [(390, 664), (390, 460)])
def test_the_page_does_not_scroll_or_leave_under_a_stroke(keys, size):
    ann = keys(size)
    address, before = ann.page.url, ann.centre("9H")
    for (x, y), (dx, dy) in [(before, (0, -20)), (ann.centre("AS"), (0, 30)), ((8, 200), (30, 0))]:
        ann.touch("Start", (x, y))
        for step in range(1, 11):
            ann.touch("Move", (x + step * dx, y + step * dy))
        ann.touch("End")
    assert (ann.page.url, ann.centre("9H")) == (address, before)
    assert {"8H", "2S"} <= set(ann.lit().split())


def test_on_its_side_a_phone_has_runs_across(keys):
    assert keys((844, 390)).stroke("7H 9H", "KS KC").lit() == "KS 7H 8H 9H KH KC"


def test_the_referee_takes_strokes_in_their_order(phone):
    anyone = phone("/referee/call?rules=rummy-slap").stroke("9C 7C")
    expect(anyone.page.locator("[name=pile]")).to_have_value("9C 8C 7C")


@pytest.mark.parametrize("players", [2, 4])
def test_the_benchmarks_count_is_what_a_simulated_round_takes(phone, server, players):
    played = play_round(random.Random(players), rules_of("standard"), players)
    play = server.table(sheet_text(players=players))["play"]
    for name in played.hands:
        player, (table, hand) = phone(play).tap(name), plan(played, name)
        player.taps = 0
        player.tap("Enter my cards").stroke(*(f"{line[0]} {line[-1]}" for line in table))
        if hand:
            player.to_hand().stroke(*(f"{line[0]} {line[-1]}" for line in hand))
        assert player.save().taps == touches(table, hand)
    player.sees_totals(played.scores())
