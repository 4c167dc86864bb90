"""Absolute addresses that work on other people's phones."""

import os
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import request, url_for

from scorekeeper.storage.rows import TableRow
from scorekeeper.web.http.context import site

LAN_URL_VARIABLE = "_SCOREKEEPER_LAN_URL"  # How the launcher tells its server processes.
_LOCAL_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".test")


def origin() -> str:
    """The address that this browser used, unless that means "this computer"."""
    if site().settings.public_url:
        return site().settings.public_url.rstrip("/")
    used = request.host_url.rstrip("/")
    is_local = urlsplit(used).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")
    return os.environ.get(LAN_URL_VARIABLE, used) if is_local else used


def table_path(table: TableRow, role: str) -> str:
    token = table.play_token if role == "play" else table.watch_token
    return url_for("scorecard.show", role=role, token=token)


def table_url(table: TableRow, role: str) -> str:
    return origin() + table_path(table, role)


def reach() -> str:
    """How far the links work: on this "computer", on its "network", or "anywhere"."""
    host = urlsplit(origin()).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        is_local = "." not in host or host.endswith(_LOCAL_ENDINGS)
        return "computer" if host == "localhost" else "network" if is_local else "anywhere"
    return "computer" if address.is_loopback else "network" if address.is_private else "anywhere"
