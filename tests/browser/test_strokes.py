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


def test_all_keys_are_in_sight_38_px_apart_with_suits_in_columns(keys):
    ann = keys(rules="wild-500")
    boxes = ann.page.locator(".key:visible").evaluate_all("all => all.map(it => it.getBoundingClientRect().toJSON())")  # fmt: skip
    assert len(boxes) > 52
    assert all(0 <= it["left"] < it["right"] <= 390 and 0 <= it["top"] < it["bottom"] <= 664 for it in boxes)  # fmt: skip
    down = [ann.centre(f"{rank}H") for rank in ["A", *range(2, 11), "J", "Q", "K"]]
    across = [ann.centre(f"7{suit}") for suit in "SHCD"]
    assert all(a[0] == b[0] and b[1] - a[1] >= 38 for a, b in pairwise(down))
    assert all(a[1] == b[1] and b[0] - a[0] >= 38 for a, b in pairwise(across))


def test_strokes_are_drawn_back_taken_back_cancelled_and_doubled(keys):
    ann = keys(packs=2)
    ann.touch("Start", ann.centre("4H")).touch("Move", ann.centre("JH"))
    expect(ann.key("JH")).to_have_attribute("aria-pressed", "true")
    assert (
        ann.touch("Move", ann.centre("9S")).touch("End").stroke("6S 6D").lit()
        == "6S 4H 5H 6H 7H 8H 9H 6C 6D"
    )
    assert ann.stroke("7H KH").lit() == "6S 4H 5H 6H 6C 6D"
    ann.touch("Start", ann.centre("9C")).touch("Move", ann.centre("QC")).touch("Cancel")
    ann.tap("2nd copy").stroke("4H 6H").sees("Laid down +48")


def test_arrow_keys_and_a_mouse(keys):
    ann = keys()
    ann.key("8H").focus()
    for key in ("ArrowDown", "Space", "ArrowRight", "Enter"):
        ann.page.keyboard.press(key)
    ann.page.mouse.move(*ann.centre("3H"))
    ann.page.mouse.down()
    ann.page.mouse.move(*ann.centre("5H"))
    ann.page.mouse.up()
    ann.key("KS").click()
    assert ann.lit() == "KS 3H 4H 5H 9H 9C"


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


def test_the_benchmarks_count_is_what_a_simulated_round_takes(phone, server):
    players = 2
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
