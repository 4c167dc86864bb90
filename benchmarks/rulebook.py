"""Rulebook search, on model-written phrasings that it was not tuned on."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.stopwatch import Stopwatch
from scorekeeper.rulebook import search
from scorekeeper.rummy.rules import Rules

PHRASINGS = Path(__file__).with_name("phrasings.tsv")


def phrasings(path: Path) -> list[tuple[str, str]]:
    """Each line is a topic, a tab and a phrasing."""
    lines = path.read_text("utf-8").splitlines()
    rows = (line.partition("\t") for line in lines if line.strip() and not line.startswith("#"))
    return [(topic, words) for topic, _, words in rows]


def measure(path: Path = PHRASINGS) -> Iterator[Figure]:
    rules, asked = Rules(), phrasings(path)
    found = [(topic, [each.topic for each in search(words, rules)]) for topic, words in asked]
    for name, places, goal in (("first", 1, 80), ("in the first three", 3, 95)):
        right = sum(topic in topics[:places] for topic, topics in found)
        measured = f"{right / len(asked):.1%} ({right} of {len(asked)})"
        met = right * 100 >= goal * len(asked)
        yield Figure(f"Rulebook search: right topic {name}", measured, f"{goal}%", met)
    watch = Stopwatch()
    for _, words in asked:
        watch.time(partial(search, words, rules))
    yield watch.figure("Rulebook search: one query", {50: 2, 99: 5})
