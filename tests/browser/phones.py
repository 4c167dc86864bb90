"""A phone-sized browser that is driven by what a player sees, and counts its taps."""

import io
import math
import re
import time
from contextlib import suppress

import zxingcpp
from PIL import Image
from playwright.sync_api import Error, expect

from scorekeeper.rummy.notation import read_cards
from tests.modules import module

expect.set_options(timeout=15_000)
# The shell is the same engine without a browser's windows, and opens a page far sooner.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
FLAGS = [
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-gpu",
]
_ABOUT_CONTROL = """(it) => {
    it.scrollIntoViewIfNeeded();
    const { x, y, width, height } = it.getBoundingClientRect();
    return [it.matches("a") || Boolean(it.form && it.type === "submit"), x + width / 2, y + height / 2];
}"""


class Phone:
    def __init__(self, browser, origin, size=(390, 664), **options):
        viewport = {"width": size[0], "height": size[1]}
        self.origin, self.has_scripts = origin, options.get("java_script_enabled", True)
        self.taps, self.last_tap = 0, ((0, 0), -math.inf)
        self.errors, self.origins = [], {origin}
        self.open_tab(browser.new_context(viewport=viewport, has_touch=True, **options))

    def open_tab(self, context):
        self.page, self.devtools = context.new_page(), None
        self.page.set_default_timeout(15_000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_blocked_content)

    def reopen(self, address):
        """In a new tab, with the old one closed."""
        old = self.page
        self.open_tab(old.context)
        old.close()
        return self.go(address)

    def has_its_copy(self):
        """Waits until the page has fetched what it keeps for an outage."""
        fetched = "({ name, initiatorType }) => initiatorType === 'fetch' && name.endsWith(document.body.dataset.link)"
        return self.until(f"performance.getEntriesByType('resource').some({fetched})")

    def until(self, script):
        """Playwright's own way to wait would break our content security policy."""
        for _ in range(750):
            with suppress(Error):  # The page may be just arriving.
                if self.page.evaluate(f"async () => Boolean({script})"):
                    return self
            self.page.wait_for_timeout(20)
        raise AssertionError(f"Never came true: {script}")

    def _note_blocked_content(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def go(self, address):
        self.origins.update(re.findall(r"^https?://[^/]+", address))
        self.page.goto(self.origin + address if address.startswith("/") else address)
        return self

    def connect(self, is_on):
        self.page.context.set_offline(not is_on)
        # A stream that is already open would outlast the pretence.
        return self if is_on else self.lock(True).lock(False).sees("No connection")

    def has_sent_all(self):
        """And is connected, with nothing left to decide."""
        self.until(f"!{module('sync/outbox.js')}.allSaves().length")
        expect(self.page.locator("#connection")).to_be_empty()
        return self

    def leave_while_offline(self):
        """Chromium's pretended outage can end just before the page does, and let a save out."""
        self.page.evaluate("() => { fetch = () => Promise.reject(new TypeError('Offline')); }")
        return self.go("about:blank")

    def leave(self):
        """Chromium never finishes closing a page that is just arriving at a new address."""
        for _ in range(3):
            with suppress(Error):
                self.page.goto("about:blank")
                return True
        return False

    def put_away(self):
        self.leave()
        self.page.context.close()

    def control(self, name):
        exact = not isinstance(name, re.Pattern) or None
        dialogs = self.page.locator("dialog[open]")
        front = dialogs.last if dialogs.count() else self.page
        link = front.get_by_role("link", name=name, exact=exact)
        return front.get_by_role("button", name=name, exact=exact).or_(link).first

    def tap(self, *names):
        for name in names:
            control = self.control(name)
            navigates, *place = control.evaluate(_ABOUT_CONTROL)
            self._avoid_a_double_tap(place)
            if navigates:
                with self.page.expect_navigation():
                    control.tap()
            else:
                control.tap()
            self.taps += 1
            self.last_tap = place, time.monotonic()
        return self

    def _avoid_a_double_tap(self, place):
        last_place, when = self.last_tap
        if self.has_scripts and math.dist(place, last_place) < 35 and time.monotonic() < when + 0.4:
            self.until(f"!{module('lib/double-taps.js')}.guardAfter(null)")

    def double_tap(self, name):
        self._avoid_a_double_tap(place := self.control(name).evaluate(_ABOUT_CONTROL)[1:])
        self.page.mouse.dblclick(*place, delay=60)
        self.last_tap = place, time.monotonic()
        return self

    def try_(self, name):
        """A tap that may lead nowhere."""
        self._avoid_a_double_tap(place := self.control(name).evaluate(_ABOUT_CONTROL)[1:])
        self.control(name).tap()
        self.last_tap = place, time.monotonic()
        return self

    def key(self, card):
        return self.page.locator(f".key[data-card='{card}']")

    def tap_cards(self, cards):
        self.page.wait_for_selector(".key[data-mark]")
        for card in read_cards(cards):
            self.key(card).first.tap(force=True)
            self.taps += 1
        return self

    def enter(self, table="", hand=""):
        self.tap_cards(table)
        if hand:
            self.to_hand().tap_cards(hand)
        return self.save()

    def to_hand(self):
        hand = self.page.locator(".zone[data-zone=hand] > button")
        self.page.wait_for_selector(".key[data-mark]")
        return (
            self if hand.get_attribute("aria-pressed") == "true" else self.tap(re.compile("^Hand"))
        )

    def save(self):
        """Waits until the server has answered, or has failed to."""
        self.tap(re.compile("^Save|^I went out|^No cards left"))
        expect(self.page.get_by_text("Sending…")).to_have_count(0)
        return self

    def touch(self, kind, *points):
        """A real touch event, as from the screen."""
        self.devtools = self.devtools or self.page.context.new_cdp_session(self.page)
        touches = [{"x": x, "y": y} for x, y in points]
        self.devtools.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
        )
        return self

    def centre(self, card):
        self.page.wait_for_selector(".key[data-mark]")
        box = self.key(card).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def stroke(self, *strokes):
        """Each is two cards, such as `7H 10H`. The finger is so fast that it is seen only on those."""
        for first, last in map(str.split, strokes):
            self.touch("Start", self.centre(first)).touch("Move", self.centre(last)).touch("End")
            self.taps += 1
        return self

    def press(self, keys):
        """On the tape's number pad, with spaces between the keys."""
        for key in keys.split():
            self.page.locator(f"#digits [data-key='{key}']").tap(force=True)
            self.taps += 1
        return self

    def add_up(self, *totals):
        """Types a total into each of the tape's rows from the current one on, and saves."""
        if self.control("Add up").is_visible():
            self.tap("Add up")
        for total in totals:
            self.press(" ".join(str(total).replace("-", "−"))).page.locator("#save").press("Enter")
        expect(self.page.locator("#editor")).to_be_hidden()
        return self

    def photograph(self, data, button="Photo"):
        """One tap of ours. The shutter is the camera's. A large file is quicker as a path."""
        with self.page.expect_file_chooser() as camera:
            self.tap(button)
        sent = {"name": "photo", "mimeType": "image/jpeg", "buffer": data}
        camera.value.set_files(sent if isinstance(data, bytes) else data)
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
        """Of every side, by its name."""
        standings = self.page.locator(".standing")
        expect(standings).to_have_count(len(totals))
        for name, total in totals.items():
            side = standings.filter(
                has=self.page.locator(".who").get_by_text(name.split(" & ")[0], exact=True)
            )
            expect(side.locator(".who")).to_have_text(name)
            expect(side.locator(".points")).to_have_text(str(total).replace("-", "−"))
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
