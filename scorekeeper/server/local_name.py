"""The name under which this computer announces itself to its network. No packet is sent."""

import re
import socket
import subprocess
import sys
from contextlib import suppress


def local_name() -> str | None:
    label = (_bonjour_name() or socket.gethostname()).partition(".")[0].lower()
    is_usable = re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,62}", label) and label != "localhost"
    return f"{label}.local" if is_usable else None


def _bonjour_name() -> str:
    """A Mac's host name may come from the router, and differ from the one that it announces."""
    if sys.platform == "darwin":
        with suppress(OSError, subprocess.SubprocessError):
            command = ["/usr/sbin/scutil", "--get", "LocalHostName"]
            return subprocess.check_output(command, text=True, timeout=2).strip()
    return ""
