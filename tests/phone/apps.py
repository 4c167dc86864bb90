"""The phone app in a browser, driven by what a player sees."""

import json
import re
from base64 import b64encode
from contextlib import suppress

import psutil
from playwright.sync_api import Error, expect

from tests.browser.phones import FLAGS, Phone
from tests.webkit.iphones import IPhone

STARTING_MS = 120_000
_CALL = """async ([method, path, body, headers]) => {
    const address = new URL(path.replace(/^\\//, "app/"), top.location);
    if (body?.base64) body = Uint8Array.from(atob(body.base64), (byte) => byte.charCodeAt(0));
    const answer = await fetch(address, { method, body, headers });
    return [answer.status, await answer.text()];
}"""


class _Api:
    """Over `call`, which sends a request from the frame."""

    def table(self, sheet):
        status, answer = self.call("POST", "/api/tables", sheet)
        assert status == 201, answer
        return {name.removesuffix("_url"): url for name, url in json.loads(answer).items()}

    def result(self, table):
        return json.loads(self.call("GET", table["api"])[1])

    def read_photo(self, table, file):
        body = {"base64": b64encode(file).decode()}
        return json.loads(
            self.call("POST", f"{table['play']}/photo", body, Accept="application/json")[1]
        )


class App(_Api, Phone):
    """Chromium, with a profile on the disk. `shell` is the tab, and `page` the frame in it."""

    has_scripts = True

    def __init__(self, browser_type, program, profile, host):
        self._launch = lambda: browser_type.launch_persistent_context(
            profile,
            executable_path=program,
            args=FLAGS,
            viewport={"width": 390, "height": 664},
            has_touch=True,
        )
        self.profile, self.host = profile, host
        self.taps, self.last_tap, self.errors = 0, ((0, 0), 0), []
        self.launch()

    def launch(self):
        self.context = self._launch()
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.context.on("console", self._note_blocked_content)
        return self

    def visit(self):
        """In a new tab."""
        self.shell = self.context.new_page()
        self.shell.set_default_timeout(STARTING_MS // 2)
        self.shell.goto(self.host.address)
        return self

    @property
    def page(self):
        self.shell.wait_for_selector(
            "[data-screen=pages] iframe", state="attached", timeout=STARTING_MS
        )
        return self.shell.frames[1]

    def is_ready(self):
        """Python has started."""
        assert self.call("GET", "/healthz") == (200, "ok")
        return self

    def call(self, method, path, body=None, **headers):
        return tuple(self.page.evaluate(_CALL, [method, path, body, headers]))

    def go(self, address):
        self.page.goto(self.host.address + "app" + address if address[0] == "/" else address)
        return self

    def follow(self, *names):
        return self.tap(*names)

    def named(self, start):
        return re.compile(f"^{start}")

    def fill(self, name, text):
        self.page.get_by_label(name).fill(text)
        return self

    def shows_totals(self, *totals):
        points = self.page.locator(".standing > .points")
        expect(points).to_have_text([str(total).replace("-", "−") for total in totals])
        return self

    def shell_tap(self, name):
        self.shell.get_by_role("button", name=name, exact=True).tap()
        return self

    def shell_says(self, text):
        body = self.shell.locator("body")
        expect(body).to_contain_text(text, use_inner_text=True, timeout=STARTING_MS)
        return self

    def processes(self):
        """The browser's, known among our own children by its profile."""
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if f"--user-data-dir={self.profile}" in " ".join(child.cmdline()):
                    return [child, *child.children(recursive=True)]
        return []

    def kill(self):
        for process in self.processes():
            with suppress(psutil.Error):
                process.kill()
        return self.close()

    def close(self):
        with suppress(Error):
            self.context.close()
        return self


class WebKitApp(_Api, IPhone):
    """Commands go to the frame, unless they name the shell."""

    def __init__(self, driver, host):
        super().__init__(driver, host.address + "app")
        self.host = host

    def visit(self):
        self.driver.switch_to.default_content()
        self.driver.get(self.host.address)
        return self

    def shell_says(self, text):
        self.driver.switch_to.default_content()
        return self.sees(text)

    def wait(self, *arguments):
        for _ in range(5):  # Python may be starting, on a busy machine.
            with suppress(AssertionError):
                return super().wait(*arguments)
        return super().wait(*arguments)

    def shell_tap(self, name):
        self.driver.switch_to.default_content()
        self.control(name).click()
        return self.to_frame()

    def to_frame(self):
        self.until("document.body.dataset.screen === 'pages'")
        self.driver.switch_to.frame(0)
        return self

    def call(self, method, path, body=None, **headers):
        return tuple(self.run(f"return ({_CALL})(arguments[0])", [method, path, body, headers]))

    def go(self, address):
        self.run("window.wasLeft = true; location.assign(arguments[0])", address)
        return self.until("!window.wasLeft && document.readyState === 'complete'")

    def in_shell(self, expression):
        self.driver.switch_to.default_content()
        value = self.run(f"return {expression}")
        self.to_frame()
        return value

    def named(self, start):
        return start

    def shows_totals(self, *totals):
        return self.sees_totals(*totals)
