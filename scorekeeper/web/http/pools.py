"""Which threads answer a request. Heavy work has its own, so that saves never wait for it."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any, TypeVar

from flask import Flask
from werkzeug.exceptions import HTTPException

View = TypeVar("View", bound=Callable[..., Any])


class Pool(Enum):
    USUAL = auto()
    SEARCHES = auto()
    FILES = auto()  # and all else that works through a whole game or table
    PHOTOS = auto()


_POOLS: dict[tuple[Callable[..., Any], str], Pool] = {}


def in_pool(pool: Pool, method: str = "POST") -> Callable[[View], View]:
    def mark(view: View) -> View:
        _POOLS[view, method] = pool
        return view

    return mark


def pool_of(app: Flask, method: str, path: str) -> tuple[Pool, Mapping[str, Any]]:
    """With the values that the path holds."""
    method = "GET" if method == "HEAD" else method
    try:
        endpoint, values = app.url_map.bind("").match(path, method)
    except HTTPException:
        return Pool.USUAL, {}
    return _POOLS.get((app.view_functions[endpoint], method), Pool.USUAL), values
