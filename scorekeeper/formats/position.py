"""Reads a position. docs/referee.md is its specification."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from scorekeeper.formats.lines import Collector, TextLine, read_lines
from scorekeeper.formats.scoresheet.rule_lines import RuleLines, read_wild
from scorekeeper.rummy.cards import faces, labelled
from scorekeeper.rummy.explain import why_no_meld
from scorekeeper.rummy.limits import MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS
from scorekeeper.rummy.melds import arrangements
from scorekeeper.rummy.names import checked_names, split_names
from scorekeeper.rummy.notation import read_cards, read_groups, read_melds
from scorekeeper.rummy.problems import unreadable
from scorekeeper.rummy.referee.position import Position
from scorekeeper.rummy.referee.questions import QUESTIONS
from scorekeeper.rummy.referee.tapped_cards import is_table_bare
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.words import cased, folded, listed, quoted, read_number
from scorekeeper.wording.remarks import NO_MELD, said

_FLAGS = ("has melded", "own discard", "last card", "next drew")
_SPELLINGS = {text: name for name, each in QUESTIONS.items() for text in (name, *each.spellings)}
_QUESTION = re.compile(rf"({'|'.join(map(re.escape, _SPELLINGS))})\b(.*?)\??", re.IGNORECASE)
_MOST_LINES = 200


def read_position(data: bytes | str, rules: Rules | None = None) -> Position:
    """The rules given apply unless the text names its own. Raises UnreadableError."""
    problems, rule_lines = Collector(), RuleLines(rules or Rules())
    facts: dict[str, Any] = {}
    lines = read_lines(data)
    if len(lines) > _MOST_LINES:
        raise unreadable("too_large", f"A position has at most {_MOST_LINES} lines.")
    for line in lines:
        with problems.at(line.number):
            if not rule_lines.read(line):
                for name, value in _facts(line).items():
                    facts[name] = _combined(name, facts.get(name), value)
    problems.check()
    if "question" not in facts:
        raise unreadable("bad_line", "Ask a question, such as “question: meld 5H 6H 7H”.")
    position = Position(rule_lines.rules(), **facts)
    if "has_melded" not in facts:
        is_bare = is_table_bare(position, said_to_be_empty="melds" in facts)
        position = replace(position, has_melded=not is_bare, not_given=frozenset(["has_melded"]))
    return checked(position)


def checked(position: Position) -> Position:
    """The position, if it could occur and holds what its question needs."""
    _check_question(position)
    # A game for a fixed number, such as Persian Rummy, need not be told it.
    position = replace(position, players=max(position.players, _least_players(position.rules)))
    deck = position.rules.deck(position.players)
    seen = [*(card for meld in position.melds for card in meld), *position.pile, *position.hand]
    for card, count in Counter(card.face for card in seen).items():
        if count > deck.get(card, 0):
            raise unreadable(
                "bad_line",
                f"The deck has {deck.get(card) or 'no'} {card.label}, but the position has "
                f"{count}. Check the cards, the rules and the number of players.",
            )
    if not position.in_each_round():
        rules = position.rules_by_round()[0]
        meld = next(meld for meld in position.melds if not arrangements(meld, rules))
        why = said(why_no_meld(meld, rules), NO_MELD)
        raise unreadable("bad_line", f"{labelled(meld)} on the table is not a meld. {why}")
    return position


def _least_players(rules: Rules) -> int:
    return MIN_PLAYERS if rules.seats == "any" else rules.seats


def _check_question(position: Position) -> None:
    question, cards = QUESTIONS[position.question], position.cards
    fits = {"no cards": not cards, "one card": len(cards) == 1, "cards": bool(cards)}
    if not fits[question.names]:
        raise unreadable("bad_line", f"The question “{question.name}” takes {question.names}.")
    # The hand may be left out, but not the pile.
    zone, held = question.among, {"pile": position.pile, "hand": position.hand or cards}
    if zone and cards[0].face not in faces(held[zone]):
        message = f"{cards[0].label} is not in the {zone}. Give the whole {zone}."
        raise unreadable("bad_line", message)
    if question.needs_hand and not position.hand:
        raise unreadable("bad_line", "Give the cards in hand.")
    size = position.hand_size
    is_counted = question.needs_hand == "as dealt" and position.rules.scoring in question.scorings
    if is_counted and len(position.hand) not in (size, size + 1):
        raise unreadable("bad_line", f"A hand has {size} cards, not {len(position.hand)}.")


def _combined(name: str, earlier: Any, value: Any) -> Any:
    if earlier is None or (earlier == value and name not in ("melds", "pile", "hand")):
        return value
    if name in ("melds", "pile", "hand"):
        return earlier + value
    raise unreadable("bad_line", f"The position has two different “{name}” lines. Keep one.")


def _facts(line: TextLine) -> dict[str, Any]:
    plain = folded(line.value)
    match line.key if line.has_colon else "":
        case "question":
            return _question(line.value)
        case "melds":
            return {"melds": read_melds(line.value)}
        case "pile" | "hand":
            return {line.key: read_cards(line.value)}
        case "played":
            return {"played": faces(read_cards(line.value))}
        case "drew":
            return _draw(line.value)
        case "players":
            return {"players": _player_count(line.value)}
        case "wild":
            return {"wild": read_wild(line.value)}
        case "round" if 1 <= (number := read_number(plain)) <= MAX_ROUNDS:
            return {"round": number}
        case key if key in _FLAGS and plain in ("yes", "no"):
            return {key.replace(" ", "_"): plain == "yes"}
    raise unreadable(
        "bad_line",
        f"Cannot read {quoted(line.text)}. A position has lines like “melds: 5C 6C 7C”, "
        "“pile: 2H 8C”, “hand: 3S 3D”, “has melded: no” and “question: take 8C”.",
    )


def _question(text: str) -> dict[str, Any]:
    """The cards keep their letter case, which tells an ace from an article."""
    match = _QUESTION.fullmatch(re.sub(r'["“”!]', "", cased(text)).strip())
    if not match or folded(match[1]) not in _SPELLINGS:
        known = listed(QUESTIONS, "or")
        raise unreadable("bad_line", f"{quoted(text)} is not a question. Ask {known}.")
    question, cards = _SPELLINGS[folded(match[1])], match[2]
    return {"question": question, "cards": read_cards(cards), "groups": read_groups(cards)}


def _draw(text: str) -> dict[str, Any]:
    if folded(text) in ("", "none", "nothing", "-"):
        return {}
    source, _, rest = re.sub(r"[:,]", " ", cased(text)).partition(" ")
    cards = read_cards(rest) if (source := folded(source)) in ("stock", "pile") else ()
    if not cards:
        raise unreadable("bad_line", "Write the draw like “stock 7H” or “pile 4C QS 7H”.")
    return {"drew_from": source, "drew": cards}


def _player_count(text: str) -> int:
    if not re.fullmatch(r"\d{1,3}", plain := folded(text), re.ASCII):
        return len(checked_names(split_names(text)))
    if not MIN_PLAYERS <= int(plain) <= MAX_PLAYERS:
        raise unreadable("bad_players", f"A game has {MIN_PLAYERS} to {MAX_PLAYERS} players.")
    return int(plain)
