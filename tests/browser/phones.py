"""A phone-sized browser that is driven by what a player sees, and counts its taps."""

import io
import re
from contextlib import suppress

import zxingcpp
from PIL import Image
from playwright.sync_api import Error, expect

from scorekeeper.rummy.notation import read_cards

expect.set_options(timeout=15_000)


class Phone:
    def __init__(self, browser, origin, size=(390, 664), **options):
        viewport = {"width": size[0], "height": size[1]}
        self.page = browser.new_context(viewport=viewport, has_touch=True, **options).new_page()
        self.page.set_default_timeout(15_000)
        self.origin = origin
        self.taps = 0
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_blocked_content)

    def _note_blocked_content(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def go(self, address):
        self.page.goto(self.origin + address if address.startswith("/") else address)
        return self

    def leave_while_offline(self):
        """Chromium's pretended outage can end just before the page does, and let a save out."""
        self.page.evaluate("() => { fetch = () => Promise.reject(new TypeError('Offline')); }")
        return self.go("about:blank")

    def put_away(self):
        """Chromium never finishes closing a page that is just arriving at a new address."""
        for _ in range(3):
            with suppress(Error):
                self.page.goto("about:blank")
                break
        self.page.context.close()

    def control(self, name):
        exact = not isinstance(name, re.Pattern) or None
        link = self.page.get_by_role("link", name=name, exact=exact)
        return self.page.get_by_role("button", name=name, exact=exact).or_(link).first

    def tap(self, *names):
        for name in names:
            control = self.control(name)
            if control.evaluate("it => it.matches('a') || (it.form && it.type === 'submit')"):
                with self.page.expect_navigation():
                    control.tap()
            else:
                control.tap()
            self.taps += 1
        return self

    def key(self, card):
        return self.page.locator(f".key[data-card='{card}']")

    def tap_cards(self, cards):
        self.page.wait_for_selector(".key[data-mark]")
        for card in read_cards(cards):
            self.key(card).first.tap()
            self.taps += 1
        return self

    def enter(self, table="", hand=""):
        self.tap_cards(table)
        if hand:
            if self.page.locator(".zones").is_visible():
                self.tap(re.compile("^In hand"))
            self.tap_cards(hand)
        return self.tap(re.compile("^Save|^I went out|^No cards left"))

    def photograph(self, data):
        """One tap of ours. The shutter is the camera's."""
        self.page.wait_for_selector(".key[data-mark]")
        with self.page.expect_file_chooser() as camera:
            self.tap("Photo")
        camera.value.set_files({"name": "photo", "mimeType": "image/jpeg", "buffer": data})
        return self

    def lock(self, locked):
        script = """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }"""
        self.page.evaluate(script, locked)
        return self

    def open_everything(self):
        self.page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
        return self

    def lit(self):
        keys = self.page.locator(".key[data-card][aria-pressed=true]")
        return " ".join(key.get_attribute("data-card") for key in keys.all())

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)
        return self

    def sees_totals(self, totals):
        """In the order of the race."""
        lines = [
            re.compile(rf"^{re.escape(name)}\s[\s\S]*?(?<![\d−]){n}$".replace("-", "−"))
            for name, n in totals.items()
        ]
        expect(self.page.locator(".race li")).to_have_text(lines)
        return self

    def printed_pages(self):
        """On the printable area of the smaller of A4 and Letter, in each direction."""
        self.page.set_viewport_size({"width": 718, "height": 980})
        self.page.emulate_media(media="print")
        return self.page.evaluate("Math.ceil(document.body.scrollHeight / innerHeight)")

    def scan(self, name):
        picture = self.page.get_by_role("img", name=name).screenshot()
        (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)))
        return code.text
