"""For every pair of eyes and hands."""

import re

from playwright.sync_api import expect

from tests.servers import Server, open_url
from tests.sheets import sheet_text


def test_a_round_by_keyboard_is_announced_to_a_screen_reader(phone, server):
    table = server.table(sheet_text("Bob total: 5"))
    gran, ann = phone(table["watch"]), phone(table["play"]).tap("Ann", "Enter my cards")
    ann.page.get_by_role("button", name="ace of spades").focus()
    for key in ("Space", "Tab", "Enter", "Tab", "Space"):
        ann.page.keyboard.press(key)
    expect(ann.key("3S")).to_have_accessible_name("three of spades, laid down")
    ann.page.locator("#save").press("Enter")
    expect(gran.page.locator("#announcer")).to_have_text(re.compile(r"Ann.*20.*Bob.*5", re.S))


def test_the_four_colour_deck_is_remembered(phone, server):
    ann = phone(server.table(sheet_text())["play"]).tap("More")
    ann.page.get_by_role("switch", name="Four-colour deck").check()
    ann.tap("Scores", "Enter everyone’s cards")
    colour = "key => getComputedStyle(key).color"
    assert len({ann.key(f"A{suit}").evaluate(colour) for suit in "SHCD"}) == 4


def test_a_first_visit_up_to_the_keypad_fetches_at_most_150_kb_and_160_with_headers(phone, server):
    rounds = ["Ann total: 25 | Bob total: -5 | Cal total: 10 | Dee total: 15"] * 10
    ann, finished = phone(is_new=True), []
    ann.page.on("requestfinished", lambda request: finished.append(request))
    ann.go(server.table(sheet_text(*rounds, players=4))["play"])
    ann.page.wait_for_selector("[data-htmx-powered]", state="attached")
    ann.tap("Enter everyone’s cards").sees("Stroke along a run")
    ann.has_its_copy()
    # A file from the browser's cache is listed again, so each address counts once, and the copy too.
    sizes = {(each.url, "x-scorekeeper-copy" in each.headers): each.sizes() for each in reversed(finished)}  # fmt: skip
    assert any("htmx-4" in url for url, _ in sizes)
    assert any(is_copy for _, is_copy in sizes)
    bodies, headers = (sum(size[part] for size in sizes.values()) for part in ("responseBodySize", "responseHeadersSize"))  # fmt: skip
    print(f"{len(sizes)} answers: {bodies} bytes, and {headers} of headers")
    assert 20_000 < bodies <= 150_000
    assert bodies + headers <= 160_000


def test_empty_browsers_get_the_table_back_at_a_new_address(phone, tmp_path):
    with Server(tmp_path, "--no-cdn") as old:
        play = old.table(sheet_text("Ann total: 510 | Bob total: 3"))["play"]
        phone(play, on=old).tap("Rematch").sees_totals({"Ann": 0, "Bob": 0})
    with Server(tmp_path, "--no-cdn") as new:
        laptop = phone(f"http://elsewhere.test:{new.port}{new.owner_path}")
        laptop.tap(re.compile("^Ann and Bob"), "More").sees("Replace a link").tap("Share")
        link = laptop.scan("QR code of the play link")
        assert link == f"http://elsewhere.test:{new.port}{play}"
        phone(link).tap("Record").sees("510")


def test_only_a_pages_styles_and_scripts_go_without_the_policy(server):
    def has_policy(path):
        with open_url(f"http://127.0.0.1:{server.port}{path}") as answer:
            return "Content-Security-Policy" in answer.headers

    static = re.search(r"/static/\w+", server.call("GET", "/new")[1])[0]
    assert all(map(has_policy, ["/new", "/service-worker.js", f"{static}/icon.svg"]))
    assert not any(map(has_policy, [f"{static}/lib/dom.js", f"{static}/theme.css"]))
