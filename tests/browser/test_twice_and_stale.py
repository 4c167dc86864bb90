"""Double taps, and phones that have been left behind."""

from playwright.sync_api import expect

from tests.sheets import sheet_text


def start(phone):
    host = phone("/new")
    host.page.get_by_label("Player 1").fill("Ann")
    host.page.get_by_label("Player 2").fill("Bob")
    return host


def send_twice(host, name):
    """The first answer is thrown away, cookies and all, as when a second tap overtakes it."""
    script = """async button => {
        const body = new URLSearchParams(new FormData(button.form, button));
        await fetch(button.form.action, { method: "POST", body, redirect: "manual" });
    }"""
    cookies = host.page.context.cookies()
    host.control(name).evaluate(script)
    host.page.context.clear_cookies()
    host.page.context.add_cookies(cookies)
    return host.tap(name)


def test_start_twice_makes_one_table_and_keeps_its_host(phone):
    host = send_twice(start(phone), "Start").tap("More").sees("Replace a link")
    expect(host.go("/").page.get_by_role("link", name="Continue")).to_have_count(1)


def test_a_phone_on_a_replaced_link_is_told_so(phone):
    host = start(phone).tap("Start")
    link = host.page.url
    guest = phone(link)
    guest.tap("Ann", "Enter my cards").tap_cards("KS KH KD")
    host.go(f"{link}/host")
    send_twice(host.tap("Replace both links").sees("cannot be undone"), "Yes, replace them").tap(
        "Scores"
    ).sees_totals({"Ann": 0, "Bob": 0})
    guest.sees("This link has been replaced")
    guest.tap("I went out").sees("replaced. Ask the host for the new one. 1 entry is waiting")
    expect(guest.page.get_by_text("No connection")).to_be_hidden()
    guest.go(host.page.url)
    expect(host.page.locator("[data-awaited]")).to_have_count(1)


def test_a_form_whose_buttons_are_named_action_reaches_its_address(phone, server):
    ann = phone(server.table(sheet_text())["play"]).tap("More", "Players, seats and dealer")
    ann.page.get_by_label("Name of Ann").fill("Anne")
    ann.tap("Rename", "Scores").sees_totals({"Anne": 0, "Bob": 0})
