"""Runs WebKitGTK on a screen of its own, and leaves no process behind."""

import os
import re
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress

from selenium.webdriver import Proxy, Remote, WebKitGTKOptions
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

PROGRAMS = ("WebKitWebDriver", "Xvfb", "setpriv")
_SCRIPT_ERROR = re.compile(r"CONSOLE (JS|SECURITY) ERROR")


class WebKit:
    def __init__(self, driver, console):
        self.driver, self.console = driver, console

    def take_errors(self):
        """Since the last call. WebDriver has no log, so the browser prints its console."""
        return [line for line in self.console.readlines() if _SCRIPT_ERROR.search(line)]


@contextmanager
def running_webkit(home):
    log, port = home / "console.log", _free_port()
    with ExitStack() as stack:
        output = stack.enter_context(log.open("wb"))
        environment = stack.enter_context(screen(home, output))
        command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
        stack.enter_context(group(command, env=environment, stdout=output, stderr=output))
        WebDriverWait(port, 30, 0.05).until(lambda it: is_connectable(it, "127.0.0.1"))
        driver = stack.enter_context(_connected(f"http://127.0.0.1:{port}"))
        yield WebKit(driver, stack.enter_context(log.open(encoding="utf-8", errors="replace")))


@contextmanager
def screen(home, output):
    """Gives the environment in which a browser uses it."""
    # It picks a free display itself, so two test processes cannot take the same one.
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    command.append("-noreset")  # Or it would refuse a browser for a moment after the last has gone.
    with group(command, stdout=subprocess.PIPE, stderr=output) as xvfb:
        yield {
            "PATH": os.environ["PATH"],
            "DISPLAY": f":{int(xvfb.stdout.readline())}",
            "HOME": str(home),
            "XDG_RUNTIME_DIR": str(home),
            "LANG": "C.UTF-8",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",  # Or a bus is started, and outlives us.
            "NO_AT_BRIDGE": "1",
        }


def _connected(address):
    """As a remote driver, for which Selenium looks for no download and sends no statistics."""
    options = WebKitGTKOptions()
    options.add_argument("--automation")
    options.add_argument("--enable-write-console-messages-to-stdout=true")
    direct = ClientConfig(address, proxy=Proxy({"proxyType": "direct"}), timeout=30)
    return Remote(RemoteConnection(client_config=direct), options=options)


@contextmanager
def group(command, **options):
    """A process that ends with all that it has started, even if pytest is killed."""
    tied = ["setpriv", "--pdeathsig", "TERM", *command]
    with subprocess.Popen(tied, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
