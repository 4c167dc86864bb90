"""Rulebook search. `python -m benchmarks.rulebook FILE...` scores other questions.

A line of a file has the topics that would answer, the question and the rules to ask under, with
tabs between. The rules may be left out. In place of topics, `-` marks a question about something
else, and `?` one about rummy that the rulebook does not answer.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.figures import Figure, report
from benchmarks.stopwatch import Stopwatch
from scorekeeper.rulebook import search
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import read_rules

QUESTIONS = Path(__file__).with_name("questions")


class Question(NamedTuple):
    topics: set[str]
    words: str
    rules: Rules

    def outcome(self) -> "Outcome":
        answers, fit = search(self.words, self.rules)
        topics = [answer.topic for answer in answers] if fit != "none" else []
        return Outcome(self, topics, is_opened=fit == "clear")


class Outcome(NamedTuple):
    question: Question
    topics: list[str]
    is_opened: bool

    def is_right(self, places: int = 1) -> bool:
        return bool(self.question.topics.intersection(self.topics[:places]))

    @property
    def misleads(self) -> bool:
        return self.is_opened and not self.is_right()


def questions(path: Path) -> Iterator[Question]:
    for line in path.read_text("utf-8-sig").splitlines():
        if line.strip() and not line.startswith("#"):
            topics, words, rules, *_ = *line.split("\t"), ""
            yield Question(set(topics.split()), words, read_rules(rules or "standard"))


def accuracy(path: Path, show_misses: bool = False) -> Iterator[Figure]:
    outcomes = [question.outcome() for question in questions(path)]
    unrelated = [each for each in outcomes if each.question.topics == {"-"}]
    unanswered = [each for each in outcomes if each.question.topics == {"?"}]
    answered = [each for each in outcomes if not each.question.topics & {"-", "?"}]
    for each in outcomes if show_misses else ():
        if each.misleads or (each in answered and not each.is_opened):
            wanted, shown = " ".join(sorted(each.question.topics)), " ".join(each.topics[:3])
            verb = "opened" if each.is_opened else "listed"
            click.echo(f"{wanted}\t{each.question.words}\t{verb}: {shown}", err=True)
    shares = (
        ("right topic first", [each.is_right() for each in answered], 90),
        ("right topic in the first three", [each.is_right(3) for each in answered], 97),
        ("right answer opened", [each.is_opened and each.is_right() for each in answered], 75),
        ("no wrong answer opened", [not each.misleads for each in answered], 95),
        ("none opened where the book has none", [not each.misleads for each in unanswered], 90),
        ("no answer about something else", [not each.topics for each in unrelated], 90),
    )
    for name, good, goal in shares:
        if good:
            yield _share(f"Rulebook search, {path.stem}: {name}", good, goal)


def _share(name: str, outcomes: Sequence[bool], goal: int) -> Figure:
    good, count = sum(outcomes), len(outcomes)
    measured = f"{good / count:.1%} ({good} of {count})"
    return Figure(name, measured, f"{goal}%", good * 100 >= goal * count)


def measure() -> Iterator[Figure]:
    paths = sorted(QUESTIONS.glob("*.tsv"))
    for path in paths:
        yield from accuracy(path)
    watch = Stopwatch()
    for path in paths:
        for question in questions(path):
            watch.time(partial(search, question.words, question.rules))
    yield watch.figure("Rulebook search: one query", {50: 16, 99: 30})


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--misses", is_flag=True, help="List those that do not open the right answer.")
def main(files: tuple[Path, ...], misses: bool) -> None:
    """Score the rulebook's search on files of questions."""
    report(figure for path in files for figure in accuracy(path, misses))


if __name__ == "__main__":
    main()
