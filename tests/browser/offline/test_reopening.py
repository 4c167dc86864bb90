"""Opening a table while the server is gone, and after it has been upgraded."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.phones import FLAGS, Phone
from tests.modules import module
from tests.proxies import Caddy
from tests.servers import Server
from tests.sheets import sheet_text

ROOT = Path(__file__).parents[3]
HAS_WORKER = "navigator.serviceWorker.controller !== null"


@pytest.fixture
def restartable(chromium, chromium_path, tmp_path):
    """Starts a browser with its profile on disk, closing the one that was started before."""
    phones = []

    def new_context(**options):
        # A service worker needs a certificate that the browser accepts as a whole.
        flags = [*FLAGS, "--ignore-certificate-errors"]
        return chromium.browser_type.launch_persistent_context(
            tmp_path / "profile", executable_path=chromium_path, args=flags, **options
        )

    def start(origin):
        for each in phones[-1:]:
            each.put_away()
        phones.append(Phone(SimpleNamespace(new_context=new_context), origin))
        return phones[-1]

    yield start
    phones[-1].put_away()
    assert [error for each in phones for error in each.errors] == []


def test_on_a_lan_address_a_restarted_browser_opens_the_table_from_its_cache(restartable, laptop):
    table, origin = laptop.table(sheet_text()), f"http://lan.test:{laptop.port}"
    ann = restartable(origin).go(table["play"]).tap("Ann", "Record").has_its_copy()
    assert not ann.page.evaluate("isSecureContext")
    laptop.call("PUT", table["api"] + "/rounds/1", "Ann total: 47\nBob total: 5")
    ann.until(f"{module('sync/latest.js')}.latestScorecard().version === 2")
    laptop.kill()
    ann = restartable(origin).go(table["play"]).sees_totals({"Ann": 47, "Bob": 5})
    ann.sees("No connection").tap("Enter my cards").enter("5-7H")
    ann = restartable(origin).go(table["play"]).sees_totals({"Ann": 65, "Bob": 5})
    laptop.start()
    ann.has_sent_all().sees("Saved for Ann").tap("Enter for Bob").enter(hand="KS")
    ann.sees_totals({"Ann": 65, "Bob": -5}).tap("Undo").sees("Undone")


def test_behind_the_manuals_caddy_any_page_reloads_without_the_server(
    restartable, laptop, tmp_path
):
    table = laptop.table(sheet_text("Ann total: 47 | Bob total: 5"))
    with Caddy(tmp_path / "caddy", laptop.port) as caddy:
        ann = restartable(caddy.origin).go(table["play"]).tap("Ann").until(HAS_WORKER)
        assert [cookie["secure"] for cookie in ann.page.context.cookies()] == [True]
        laptop.call("PUT", table["api"] + "/rounds/2", "Bob total: 7")
        ann.sees("+7").tap("Record")
        laptop.kill()  # Caddy now answers 502.
        ann.page.reload()
        ann.sees("No connection").tap("Enter my cards").stroke("5H 7H").page.reload()
        ann.tap("I went out").tap("Enter my cards").stroke("2S 4S").page.reload()
        ann.sees("Round 3").tap("I went out").sees_totals({"Ann": 74, "Bob": 12})
        ann.go(table["play"] + "/rules").sees("Card values")
        caddy.stop()  # And now nothing answers.
        ann = restartable(caddy.origin).go("/").sees("2 entries are waiting")
        ann.page.reload()
        laptop.start(), caddy.start()
        ann.has_sent_all().sees_totals({"Ann": 65, "Bob": 12}).tap("Record")
        with laptop.asleep():
            ann.page.reload()
            ann.sees_totals({"Ann": 65, "Bob": 12})
        assert table["play"] not in caddy.output


@pytest.mark.parametrize("host", ["lan.test", "127.0.0.1"], ids=["cache", "service worker"])
def test_after_an_upgrade_phones_get_the_new_pages_and_keep_what_waited(phone, tmp_path, host):
    for part in ("scorekeeper", "templates", "static"):
        shutil.copytree(ROOT / part, tmp_path / part, ignore=shutil.ignore_patterns("*.onnx"))
    with Server(tmp_path, "--no-cdn") as laptop:  # It runs the copy in its own folder.
        table = laptop.table(sheet_text())
        link = f"http://{host}:{laptop.port}{table['play']}"
        ann, bob = (phone(link).tap(name).has_its_copy() for name in ("Ann", "Bob"))
        tv = phone(link + "/big-screen").has_its_copy()
        for each in (ann, bob) if host != "lan.test" else ():
            each.until(HAS_WORKER)
        laptop.kill()
        ann.tap("Enter my cards").enter("5-7H").tap("Start round 2").stroke("2S 4S")
        bob.tap("Enter my cards").enter(hand="KS").go("about:blank")
        with (tmp_path / "static/pages/every-page.js").open("a", encoding="utf-8") as script:
            script.write("document.documentElement.id = 'upgraded';\n")
        laptop.start()
        ann.has_sent_all()
        expect(tv.page.locator("#upgraded")).to_have_count(1)
        expect(ann.page.locator("#upgraded")).to_have_count(0)  # Not under her fingers.
        ann.tap("I went out"), bob.go(link)
        for each in (ann, bob):
            expect(each.page.locator("#upgraded")).to_have_count(1)
            each.has_sent_all().sees_totals({"Ann": 18, "Bob": -10}).sees("+9").has_its_copy()
        laptop.kill()
        expect(ann.reopen(link).sees("+9").page.locator("#upgraded")).to_have_count(1)
