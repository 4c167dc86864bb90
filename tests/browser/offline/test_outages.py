"""The real server dies, sleeps and comes back."""

import re
from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.sheets import result, sheet_text

# Each player's table and hand, round by round. Ann passes 500 in the last.
CARDS = [
    {"Ann": ("2-KH", ""), "Bob": ("3-5S", "KD"), "Cal": ("", "QC 4D")},
    {"Ann": ("9-KS", "2C"), "Bob": ("2-9D", ""), "Cal": ("7C 7H 7S", "AH")},
]
TOTALS = [(120, -15, 40), (95, 60, 5), (85, 0, -30), (110, 35, 70)]
FINAL = {"Ann": 541, "Bob": 126, "Cal": 77}
ROUNDS = [
    *(" | ".join(f"{p} table: {t or 'none'} | {p} hand: {h or 'none'}" for p, (t, h) in each.items()) for each in CARDS),
    *(" | ".join(f"{p} total: {n}" for p, n in zip(FINAL, each, strict=True)) for each in TOTALS),
]  # fmt: skip


def changes(laptop, table):
    return laptop.call("GET", table["api"])[1]["version"] - 1


def assert_is_the_whole_game(laptop, table):
    state = laptop.call("GET", table["api"])[1]
    assert (state["totals"], state["winners"]) == (FINAL, ["Ann"])
    assert state["rounds"] == result(*ROUNDS, players=3)["rounds"]


def test_a_whole_game_on_one_phone(phone, laptop):
    table = laptop.table(sheet_text(players=3))
    host = phone(table["play"], on=laptop).has_its_copy()
    laptop.kill()
    host.sees("No connection")
    for cards in CARDS:
        host.tap("Enter everyone’s cards")
        for on_table, in_hand in cards.values():
            host.enter(on_table, in_hand)
    host.sees("Round 3 · Cal deals 7 each").reopen(table["play"]).sees("6 entries are waiting")
    for totals in TOTALS:
        host.tap("Enter everyone’s cards").add_up(*totals)
    host.sees_totals(FINAL).sees("not checked").sees("Ann is ahead with 541, pending the check")
    expect(host.tap("Keep the scoresheet").page.get_by_label("Scoresheet")).to_be_in_viewport()
    host.tap("Back", "Rematch").sees("A rematch has to wait")
    laptop.start()
    host.sees("Ann wins!").has_sent_all().sees_totals(FINAL)
    expect(host.page.locator(".unchecked, .waiting")).to_have_count(0)
    assert "other scores" not in host.page.inner_text("body")
    assert_is_the_whole_game(laptop, table)
    assert changes(laptop, table) == 3 * len(CARDS) + len(TOTALS)
    host.tap("Rematch").sees_totals(dict.fromkeys(FINAL, 0))


def test_a_server_that_returns_and_dies_between_a_commit_and_its_answer(phone, laptop):
    table = laptop.table(sheet_text(players=3))
    host = phone(table["play"], on=laptop)
    laptop.kill()
    for totals in TOTALS:
        host.sees("No connection").tap("Enter everyone’s cards").add_up(*totals)
    sent = {}  # A save may come twice, if the phone tires of waiting.

    def die_at_the_third(route):
        is_fatal = sent.setdefault(route.request.url, len(sent)) == 2
        with suppress(OSError):
            _, answer = laptop.relay(route.request)
            if not is_fatal:
                return route.fulfill(json=answer)
        if is_fatal:
            laptop.kill()
        return route.abort()

    host.page.route("**/numbers", die_at_the_third)
    laptop.start()
    host.sees("No connection. 6 entries are waiting").page.unroute("**/numbers")
    host.sees_totals({"Ann": 410, "Bob": 80, "Cal": 85}).sees("Round 5")
    host.tap("Enter everyone’s cards").add_up(1, 2, 3)
    laptop.start()
    host.has_sent_all().sees_totals({"Ann": 411, "Bob": 82, "Cal": 88})
    assert changes(laptop, table) == len(TOTALS) + 1


def test_a_sleeping_server_that_takes_every_request_and_answers_none(phone, laptop):
    table = laptop.table(sheet_text("Ann total: 9 | Bob total: 5"))
    ann = phone(table["play"], on=laptop).tap("Ann").has_its_copy()
    bob = phone(table["play"], on=laptop).tap("Bob", "Record").has_its_copy()
    gran = phone(table["watch"], on=laptop).has_its_copy()
    with laptop.asleep():
        ann.tap("Enter my cards").stroke("5H 7H").tap("I went out").sees_totals(
            {"Ann": 27, "Bob": 5}
        )
        ann.tap("Start round 3").add_up(30)
        bob.try_("More").sees("That needs the scorekeeper").sees("Family record").try_("Scores")
        bob.tap("Enter my cards").enter(hand="KS").tap("Start round 3").add_up(-5)
        ann.reopen(table["play"]).sees("2 entries are waiting")
        gran.page.wait_for_timeout(10_000)  # It learns only from the pings that do not come.
        gran.sees("No connection. These scores are from")
    for each in (ann, bob, gran):
        each.has_sent_all().sees_totals({"Ann": 57, "Bob": -10})
    assert changes(laptop, table) == 4


def test_watchers_and_the_big_screen_keep_the_scores_and_say_how_old_they_are(phone, laptop):
    table = laptop.table(sheet_text())
    # A context keeps its clock for good, so these must not be lent again.
    gran, tv = (phone(on=laptop, is_new=True, size=size) for size in ((390, 664), (1280, 720)))
    for each, page in ((gran, ""), (tv, "/big-screen")):
        each.page.clock.install()  # It hides the timings that `has_its_copy` reads.
        with each.page.expect_request_finished(lambda it: "x-scorekeeper-copy" in it.headers):
            each.go(table["watch"] + page)
    laptop.call("PUT", table["api"] + "/rounds/1", "Ann total: 47\nBob total: 5")
    gran.sees("453 to go"), tv.sees("47")
    laptop.kill()
    for each in (gran, tv):
        each.sees("under a minute ago").page.clock.fast_forward("25:00")
        each.sees("25 minutes ago").sees("47")
    gran.reopen(table["watch"]).sees_totals({"Ann": 47, "Bob": 5}).sees("25 minutes ago")
    laptop.start()
    for each in (gran, tv):
        each.has_sent_all()


def every_page(laptop, table):
    game = re.search(r"rounds/(\w+)-1", laptop.call("GET", table["play"])[1])[1]
    return [
        "/more", "/history", "/rules", "/rules/settle", "/share", "/record", "/card", "/import", "/referee",
        "/referee/meld", "/how-to-play", "/glossary", "/big-screen", f"/record/{game}", f"/rounds/{game}-1", f"/rounds/{game}-0",
        *(f"/games/{game}/{page}" for page in ("players", "rules", "next", "print")),
    ]  # fmt: skip


def test_no_link_or_button_leads_to_the_browsers_error_page(phone, laptop):
    table = laptop.table(sheet_text("Ann total: 47 | Bob total: 5", "Ann table: 2C | Bob hand: 4D"))
    ann = phone(table["play"], on=laptop).tap("Ann").has_its_copy()
    context, tabs = ann.page.context, []
    for path in ["", *every_page(laptop, table)]:
        ann.open_tab(context)
        tabs.append(ann.go(table["play"] + path).has_its_copy().lock(True).page)
    laptop.kill()
    needs_the_server = """() => [...document.querySelectorAll("a[href]:not(.back), form button:not([type=button]), button[form]")]
        .filter((it) => it.checkVisibility() && !/\\/(play|watch)\\/[^/]+(\\/rules|\\/rounds\\/.*\\/enter.*)?$/.test(it.href))"""
    for ann.page in tabs:
        address = ann.page.url
        ann.page.evaluate("[...document.forms].forEach((form) => form.noValidate = true)")
        ann.page.evaluate(f"() => ({needs_the_server})().forEach((it) => it.click())")
        if ann.page.evaluate(f"({needs_the_server})().length"):
            ann.sees("That needs the scorekeeper")
        assert ann.page.url == address
        with suppress(Error):  # The big screen leaves for the player's own link.
            ann.page.evaluate("() => [...document.querySelectorAll('a, .toast button')].findLast((it) => /^Scores$/.test(it.textContent) || it.matches('.back')).click()")  # fmt: skip
        ann.sees_totals({"Ann": 47, "Bob": 5}).sees("Enter my cards")


def test_a_browser_without_a_cache_gets_from_another_page_to_the_keys_and_the_rules(phone, laptop):
    table = laptop.table(sheet_text(rules="pagat"))
    ann = phone(on=laptop)
    ann.page.route("**/nothing", lambda route: route.abort())  # Any route turns the cache off.
    ann.go(table["play"]).tap("Ann", "Referee", "Can these go down?").has_its_copy()
    laptop.kill()
    ann.try_("Back").sees("to go")
    ann.tap("Enter my cards").stroke("5H 7H").tap("I went out").sees_totals({"Ann": 18, "Bob": 0})
    ann.try_(re.compile("^Pagat|^Rummy")).sees("Card values").tap("Back")
    laptop.start()
    ann.has_sent_all().tap("Enter for Bob").enter(hand="KS").sees_totals({"Ann": 18, "Bob": -10})


def test_the_kept_rule_sheet_follows_a_change_of_the_rules(phone, server):
    table = server.table(sheet_text())
    gran = phone(table["watch"]).has_its_copy()
    ann = phone(table["play"] + "/rules/settle")
    ann.page.get_by_role("textbox").first.fill("No phones at the table")
    with gran.page.expect_request_finished(lambda it: "x-scorekeeper-copy" in it.headers):
        ann.tap("Write it down")
    gran.connect(False).try_("Rummy 500").sees("No phones at the table")
