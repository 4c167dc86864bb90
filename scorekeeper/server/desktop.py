"""Opens a browser for someone who has started the server at their own screen."""

import os
import sys
import threading
import webbrowser


def is_at_a_desktop() -> bool:
    """Not a service, a script or a remote login."""
    has_screen = sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))
    )
    return has_screen and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ


def open_browser(url: str) -> None:
    """On a thread, since some browsers do not return until they are closed."""
    threading.Thread(target=webbrowser.open, args=[url], name="browser", daemon=True).start()
