"""The stored formats of rules and verdicts. Every later release must go on reading them.

People are stored by id, so that a rename reaches old rounds too.
"""

from collections.abc import Mapping
from functools import lru_cache

from scorekeeper.rummy.cards import Cards, written
from scorekeeper.rummy.entries import read_entry, zones_of
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.problems import Problem
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.options import OPTIONS
from scorekeeper.rummy.verdicts import Answer, Line, Question, Verdict
from scorekeeper.storage.rows import Json

# Names to ids when writing, and ids to names when reading.
Keys = Mapping[str, str]


def dump_rules(rules: Rules) -> Json:
    """Every option is spelt out, so that no later change to a game alters an old round."""
    options = {name: option.text(rules) for name, option in OPTIONS.items()}
    return {"game": rules.game, "houses": list(rules.houses), "options": options}


def load_rules(stored: Json) -> Rules:
    return _rules(stored["game"], tuple(stored["houses"]), tuple(stored["options"].items()))


@lru_cache(maxsize=256)
def _rules(game: str, houses: tuple[str, ...], options: tuple[tuple[str, str], ...]) -> Rules:
    return Rules(game, houses, **{name: OPTIONS[name].read(text) for name, text in options})


def dump_verdict(verdict: Verdict, ids: Keys) -> Json:
    question = verdict.question
    return {
        "status": verdict.status,
        "checked": verdict.checked,
        "scores": _rekeyed(verdict.scores, ids),
        "outs": [out and ids[out] for out in verdict.outs],
        "sums": {
            ids[player]: [
                [label, points, written(cards), note, other and ids[other]]
                for label, points, cards, note, other in lines
            ]
            for player, lines in verdict.sums.items()
        },
        "readings": [_rekeyed(reading, ids) for reading in verdict.readings],
        "problems": [
            [p.code, p.message, p.player and ids[p.player], written(p.cards)]
            for p in verdict.problems
        ],
        "question": question
        and [
            ids[question.player],
            question.prompt,
            [[label, zones_of(entry)] for label, entry in question.answers],
        ],
        "hints": _rekeyed(verdict.hints, ids),
    }


def load_verdict(stored: Json, names: Keys, round_number: int) -> Verdict:
    question = None
    if stored["question"]:
        person, prompt, answers = stored["question"]
        choices = tuple(Answer(label, read_entry(zones.items())) for label, zones in answers)
        question = Question(names[person], prompt, choices)
    return Verdict(
        status=stored["status"],
        checked=stored["checked"],
        scores=_rekeyed(stored["scores"], names),
        outs=tuple(out and names[out] for out in stored["outs"]),
        sums={
            names[person]: tuple(
                Line(label, points, _cards(cards), note, other and names[other])
                for label, points, cards, note, other in lines
            )
            for person, lines in stored["sums"].items()
        },
        readings=tuple(_rekeyed(reading, names) for reading in stored["readings"]),
        problems=tuple(
            Problem(code, message, person and names[person], _cards(cards), round_number)
            for code, message, person, cards in stored["problems"]
        ),
        question=question,
        hints=_rekeyed(stored["hints"], names),
    )


@lru_cache(maxsize=4096)
def _cards(text: str) -> Cards:
    return read_cards(text)


def _rekeyed(values: Mapping[str, object], keys: Keys) -> Json:
    return {keys[key]: value for key, value in values.items()}
