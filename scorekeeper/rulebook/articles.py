"""Loads the rulebook's data files."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

_CHAPTERS = (
    "starting", "drawing", "melding", "wilds", "calling", "ending", "scoring", "contracts", "gin",
    "specials",
)  # fmt: skip


@dataclass(frozen=True)
class Premise:
    """What a question takes for granted, and whose rules answer it at a table without that."""

    holds: str
    otherwise: str = ""
    borrowed: str = ""
    caption: str = ""


@dataclass(frozen=True)
class Article:
    """One question. `answer`, `position` and `example` are wordings: see conditional_text.py."""

    key: str
    topic: str
    group: str
    premise: Premise
    question: str
    answer: str
    example: str
    position: str = ""
    elsewhere: str = ""
    options: str = ""
    also_browsed: str = ""  # a condition under which it is listed though its premise fails


def data(*path: str) -> dict[str, Any]:
    return tomllib.loads(files("scorekeeper.rulebook").joinpath(*path).read_text("utf-8"))


@cache
def articles() -> dict[str, Article]:
    """By key, in browsing order."""
    premises = {name: Premise(**fields) for name, fields in data("premises.toml").items()}
    found = {}
    for name in _CHAPTERS:
        chapter = data("topics", f"{name}.toml")
        shared = chapter.pop("chapter")
        for key, own in chapter.items():
            fields = {"key": key, "topic": key} | shared | own
            found[key] = Article(**fields | {"premise": premises[fields["premise"]]})
    return found
