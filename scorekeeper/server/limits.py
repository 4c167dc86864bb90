"""How fast one address may create tables and keep the server searching. See docs/limits.md."""

import math
import time
from collections.abc import Callable
from ipaddress import IPv6Address, ip_address, ip_network
from threading import Lock

from cachetools import LRUCache
from flask import Flask, Response, abort, current_app, g, request

_ADDRESSES_KEPT = 50_000
_HOUR = 3600


class Allowance:
    """Each address may use an hour's worth at once, and regains it evenly."""

    def __init__(self, per_hour: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_hour = per_hour
        self._clock = clock
        self._used: LRUCache[str, tuple[float, float]] = LRUCache(_ADDRESSES_KEPT)
        self._lock = Lock()

    def wait(self, address: str) -> int:
        """Seconds until the address has a whole unit again."""
        with self._lock:
            excess = self._in_use(address) + 1 - self._per_hour
        return max(0, math.ceil(excess * _HOUR / self._per_hour))

    def use(self, address: str, amount: float) -> None:
        with self._lock:
            self._used[address] = (self._in_use(address) + amount, self._clock())

    def _in_use(self, address: str) -> float:
        amount, when = self._used.get(address) or (0.0, self._clock())
        return max(0.0, amount - (self._clock() - when) * self._per_hour / _HOUR)


def install(app: Flask) -> None:
    settings = app.extensions["site"].settings
    work = Allowance(settings.search_seconds)
    app.extensions["new_tables"] = Allowance(settings.new_tables)

    # Every search for melds comes from a post or a put, and one may cost a thousand times
    # another, so it is their processor time that is counted.
    @app.before_request
    def start_clock() -> None:
        if request.method not in ("GET", "HEAD"):
            _refuse_if_spent(work, "This address has kept the scorekeeper too busy checking cards.")
            g.work_began = time.thread_time()

    @app.after_request
    def say_when(response: Response) -> Response:
        if "retry_after" in g:
            response.retry_after = g.retry_after
        return response

    @app.teardown_request
    def stop_clock(_: BaseException | None) -> None:
        if "work_began" in g:
            work.use(_address(), time.thread_time() - g.work_began)


def count_new_table() -> None:
    allowance: Allowance = current_app.extensions["new_tables"]
    _refuse_if_spent(allowance, "Too many tables have been made from this address.")
    allowance.use(_address(), 1)


def _refuse_if_spent(allowance: Allowance, cause: str) -> None:
    if seconds := allowance.wait(_address()):
        g.retry_after = seconds
        abort(429, f"{cause} Try again in {seconds} s.")


def _address() -> str:
    """One IPv6 household has a whole network of addresses to choose from."""
    text = request.remote_addr or ""
    try:
        address = ip_address(text)
    except ValueError:
        return text
    if isinstance(address, IPv6Address) and not address.ipv4_mapped:
        return str(ip_network((int(address), 64), strict=False))
    return text
