"""What a browser remembers in place of an account: one cookie for each of its tables."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from flask import Response, after_this_request, request

_PREFIX = "table_"
_OWNER = "owner"
_LONGEST_LIFE = 400 * 24 * 3600
_MOST_TABLES = 30  # More would make the request's headers too large for some proxies.


class Visit(NamedTuple):
    role: str = ""
    token: str = ""
    seat: str = ""
    host_key: str = ""
    day: str = ""


def recall(table_id: str) -> Visit:
    parts = request.cookies.get(_PREFIX + table_id, "").split(".")
    is_ours = len(parts) == len(Visit._fields) and parts[0] in ("play", "watch")
    return Visit(*parts) if is_ours else Visit()


def visits() -> dict[str, Visit]:
    """By table id, the latest first."""
    ids = [name.removeprefix(_PREFIX) for name in request.cookies if name.startswith(_PREFIX)]
    return dict(sorted(((id_, recall(id_)) for id_ in ids), key=lambda v: v[1].day, reverse=True))


def remember(table_id: str, **changes: str) -> None:
    """Renews the cookie on each day of use, since browsers cap its life."""
    known = recall(table_id)
    visit = known._replace(day=time.strftime("%Y%m%d"), **changes)
    if visit != known:
        _set_cookie(_PREFIX + table_id, ".".join(visit))
        for oldest in [id_ for id_ in visits() if id_ != table_id][_MOST_TABLES - 1 :]:
            _set_cookie(_PREFIX + oldest, "")


def header(visits: Mapping[str, Visit]) -> str:
    """As a browser would send it."""
    return "; ".join(f"{_PREFIX}{id_}={'.'.join(visit)}" for id_, visit in visits.items())


def owner_key() -> str:
    return request.cookies.get(_OWNER, "")


def remember_owner(key: str) -> None:
    _set_cookie(_OWNER, key)


def _set_cookie(name: str, value: str) -> None:
    @after_this_request
    def attach(response: Response) -> Response:
        age = _LONGEST_LIFE if value else 0
        response.set_cookie(
            name, value, age, httponly=True, samesite="Lax", secure=request.is_secure
        )
        return response
