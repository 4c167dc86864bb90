"""A WebKit tab that is driven by what a player sees."""

from functools import partial

from selenium.common import StaleElementReferenceException, TimeoutException, WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from scorekeeper.rummy.notation import read_cards
from tests.modules import module

UPRIGHT, SIDEWAYS = (447, 702), (844, 413)  # The window has a toolbar, and goes no narrower.
_NAMED = """
    const [selector, name] = arguments;
    const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    const nameOf = (it) => (it.ariaLabel ?? it.labels?.[0]?.innerText ?? it.innerText).trim();
    const shown = [...front.querySelectorAll(selector)].filter((it) => it.checkVisibility());
    return document.readyState === "complete"
        && (shown.find((it) => nameOf(it) === name) ?? shown.find((it) => nameOf(it).startsWith(name)));
"""
# A second tap in the same place within 400 ms would be half of a double tap.
_BEFORE_A_TAP = f"""
    arguments[0].scrollIntoView({{ block: "nearest" }});
    return (async () => {module("lib/double-taps.js")}.guardAfter(null))();
"""


class IPhone:
    def __init__(self, driver, origin):
        self.driver, self.origin = driver, origin
        self.turn(UPRIGHT)

    def turn(self, size):
        self.driver.set_window_size(*size)
        return self

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def wait(self, condition, wanted, passing=WebDriverException):
        """The page may be just arriving or changing, and then answers with a passing error."""
        waiting = WebDriverWait(self, 20, 0.03, ignored_exceptions=[passing])
        try:
            return waiting.until(lambda _: condition())
        except TimeoutException:
            shown = self.run("return document.body.innerText")
            raise AssertionError(f"Never came: {wanted}. The page says: {shown!r}") from None

    def until(self, expression):
        self.wait(lambda: self.run(f"return {expression}"), expression)
        return self

    def go(self, path):
        self.driver.get(self.origin + path)
        return self

    def back(self):
        self.driver.back()
        return self

    def back_to_a_new_page(self):
        """One that Back restored, and that was then fetched again."""
        return self.back().until("!window.wasLeft && document.readyState === 'complete'")

    def control(self, name, selector="a, button, summary"):
        """The one of that name, or else the first whose name begins so."""
        return self.wait(lambda: self.run(_NAMED, selector, name), name)

    def field(self, name):
        return self.control(name, "input, select, textarea")

    def tap(self, *names):
        """On controls that leave the page in place."""
        for name in names:
            self.wait(partial(self._tap, name), name, StaleElementReferenceException)
        return self

    def _tap(self, name):
        control = self.control(name) if isinstance(name, str) else name
        self.run(_BEFORE_A_TAP, control)
        control.click()
        return True

    def follow(self, *names):
        """Taps controls that each lead to another page."""
        for name in names:
            self.control(name)
            self.run("window.wasLeft = true")
            self.tap(name).until("!window.wasLeft && document.readyState === 'complete'")
        return self

    def fill(self, name, text):
        field = self.field(name)
        field.clear()
        field.send_keys(text)
        return self

    def value(self, name):
        return self.field(name).get_property("value")

    def key(self, card):
        self.until("document.querySelector('.key[data-mark]')?.checkVisibility()")
        return self.driver.find_element("css selector", f".key[data-card='{card}']")

    def tap_cards(self, cards):
        for card in read_cards(cards):
            self.key(card).click()
        return self

    def stroke(self, first, last):
        ActionChains(self.driver, duration=0).drag_and_drop(
            self.key(first), self.key(last)
        ).perform()
        return self

    def press(self, keys):
        """On the tape's number pad, with spaces between the keys."""
        for key in keys.split():
            self.driver.find_element("css selector", f"#digits [data-key='{key}']").click()
        return self

    def sees(self, text):
        self.wait(lambda: text in self.run("return document.body.innerText"), text)
        return self

    def sees_totals(self, *totals):
        shown = (
            "return [...document.querySelectorAll('.standing > .points')].map((it) => it.innerText)"
        )
        wanted = [str(total).replace("-", "−") for total in totals]
        self.wait(lambda: self.run(shown) == wanted, wanted)
        return self

    def has_its_copy(self):
        fetched = "({ name, initiatorType }) => initiatorType === 'fetch' && name.endsWith(document.body.dataset.link)"
        return self.until(f"performance.getEntriesByType('resource').some({fetched})")
