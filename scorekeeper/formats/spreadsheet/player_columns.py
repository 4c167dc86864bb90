"""Guesses which columns of numbers are players', where the names stand on top."""

import re
from collections import defaultdict
from collections.abc import Sequence
from statistics import median

from scorekeeper.formats.spreadsheet.choices import Role
from scorekeeper.formats.spreadsheet.columns import Column, Guess, Guesses
from scorekeeper.formats.spreadsheet.patterns import (
    accumulates,
    creeps,
    given,
    is_derived,
    is_in_scale,
    scale,
    share,
)
from scorekeeper.formats.spreadsheet.vocabulary import SURNAMES, Word, plain

PLAYER, IGNORE = Guess(Role.PLAYER), Guess(Role.IGNORE)
PERHAPS_PLAYER, PERHAPS_NOT = Guess(Role.PLAYER, Role.IGNORE), Guess(Role.IGNORE, Role.PLAYER)
_MOST_COMPARED = 30
_FAR_SMALLER = 20


def guess_players(numeric: Sequence[Column]) -> Guesses:
    guesses = _running_totals(numeric)
    owned = [it for it in numeric if it not in guesses and _has_owner(it)]
    by_owner = defaultdict[str, list[Column]](list)
    for column in owned:
        by_owner[_owner(column, owned)].append(column)
    for columns in by_owner.values():
        guesses |= _of_one_owner(columns, owned)
    players = [column for column in numeric if guesses.get(column, IGNORE).role is Role.PLAYER]
    for column in reversed(players[:_MOST_COMPARED]):  # What is worked out comes after its source.
        others = [it for it in players[:_MOST_COMPARED] if it is not column]
        others = [it for it in others if guesses[it].role is Role.PLAYER]
        if len(others) > 1 and not column.heading.says(Word.SCORE, Word.GAIN, Word.TOTAL):
            guesses[column] = _if_unlike(column, others) or guesses[column]
    players = [column for column in players if guesses[column].role is Role.PLAYER]
    return {it: guesses.get(it) or _without_owner(it, players) for it in numeric}


def _running_totals(numeric: Sequence[Column]) -> Guesses:
    guesses: Guesses = {}
    for at, column in enumerate(numeric):
        heading = column.heading
        for source in reversed(numeric[max(0, at - _MOST_COMPARED) : at]):
            is_its_own = not heading.is_name or plain(source.player) in plain(heading.text)
            may_be = is_its_own or len(given(column.numbers)) > 3
            if may_be and source not in guesses and accumulates(column.numbers, source.numbers):
                guesses[column] = Guess(Role.TOTAL, player=source.player)
                break
    return guesses


def _has_owner(column: Column) -> bool:
    return column.heading.is_name or bool(column.heading.owner)


def _owner(column: Column, owned: Sequence[Column]) -> str:
    """`Ann` for `Ann bags`, if there are also `Ann`, `Bob` and `Bob bags`."""
    name = plain(column.player)
    if not column.heading.is_name or len(owned) > _MOST_COMPARED:
        return name
    names = {plain(each.player) for each in owned}
    for owner in names:
        suffix = name.removeprefix(owner)
        is_suffix = suffix != name and suffix[:1] in (" ", "_", ".", "'")
        if is_suffix and sum(other + suffix in names for other in names) > 1:
            return owner
    return name


def _of_one_owner(columns: list[Column], owned: Sequence[Column]) -> Guesses:
    """Such as `Ann melds`, `Ann hand`, `Ann score`, `Ann total` and `Ann wins`."""
    scores = [it for it in columns if it.heading.is_name or it.heading.says(Word.SCORE, Word.NAME)]
    totals = [
        it for it in columns if it.heading.says(Word.TOTAL, Word.RUNNING) and it not in scores
    ]
    gains = [it for it in columns if _is_gain(it)]
    parts = [it for it in columns if it not in scores and it not in gains]
    losses = [it for it in parts if it.heading.says(Word.LOSS, Word.ROUND)]
    guesses = dict.fromkeys(columns, IGNORE)
    if scores:
        main = min(scores, key=lambda it: len(it.player))
        twins = [it for it in scores if plain(it.heading.text) == plain(main.heading.text)]
        guesses |= {it: PERHAPS_NOT._replace(player=main.player) for it in scores}
        guesses |= dict.fromkeys(twins, PLAYER) | dict.fromkeys(totals, Guess(Role.TOTAL))
        if not totals and not _add_up_to(main, gains, losses):
            guesses |= dict.fromkeys(gains, PERHAPS_NOT)
            guesses |= dict.fromkeys(losses, Guess(Role.IGNORE, Role.DEDUCTION))
    elif totals:
        guesses[totals[0]] = PLAYER
    elif gains:
        guesses |= dict.fromkeys(gains, PLAYER)
        for loss in losses:  # `Ann hand` may also be the hand's score.
            is_sure = loss.heading.says(Word.LOSS)
            guesses[loss] = Guess(Role.DEDUCTION, None if is_sure else Role.IGNORE)
    elif len(columns) == 1:
        guesses[columns[0]] = _with_a_surname(columns[0], owned)
    return guesses


def _is_gain(column: Column) -> bool:
    """`Ann hand 2` is a round, and `Ann hand` the cards that she was left with."""
    heading = column.heading
    is_step = heading.says(Word.ROUND, Word.GAME) and heading.number is not None
    return is_step or heading.says(Word.GAIN)


def _add_up_to(main: Column, gains: list[Column], losses: list[Column]) -> bool:
    def due(row: int) -> int:
        gained = sum(it.numbers[row] or 0 for it in gains)
        return gained - sum(abs(it.numbers[row] or 0) for it in losses)

    return share((score or 0) == due(row) for row, score in enumerate(main.numbers)) >= 0.8


def _with_a_surname(column: Column, owned: Sequence[Column]) -> Guess:
    """`Ann Day` is a player and `Victory margin` is not. `Ann hand` beside `Bob hand` is Ann."""
    heading = column.heading
    if sum(other.heading.words == heading.words for other in owned) > 1:
        return PLAYER if heading.says(Word.ROUND, Word.GAME, Word.LOSS) else IGNORE
    is_person = all(word[:1].isupper() for word in heading.text.split())
    if heading.says(Word.COUNTER) or not is_person:
        return IGNORE
    guess = PERHAPS_NOT if heading.says(Word.STATISTIC, Word.ASIDE) else PERHAPS_PLAYER
    return guess._replace(player=heading.text)


def _if_unlike(column: Column, others: Sequence[Column]) -> Guess | None:
    """None if its numbers could well be a player's. The check asks about what is ignored."""
    numbers, theirs = given(column.numbers), [it.numbers for it in others]
    is_money = [any(re.search("[$€£]", it) for it in c.filled[:1]) for c in (column, *others)]
    are_fractions = sum(bool(re.search(r"\d[.,]\d", it)) for it in column.filled) > len(numbers)
    if are_fractions or (is_money[0] and not any(is_money[1:])):
        return IGNORE
    if len(numbers) > 1 and is_derived(column.numbers, theirs):
        if len(column.heading.unknown.split()) != 1:  # `Max`, or `Ann - Bob`
            return IGNORE
        return PERHAPS_NOT if len(set(numbers)) > 2 else PERHAPS_PLAYER
    if len(numbers) > 2 and creeps(numbers) and any(numbers) and not any(map(creeps, theirs)):
        return IGNORE if column.heading.words else PERHAPS_NOT
    usual = median(map(scale, theirs))
    others_count_in_fives = all(n % 5 == 0 for each in theirs for n in given(each))
    if others_count_in_fives and sum(bool(n % 5) for n in numbers) > max(1, len(numbers) / 2):
        return PERHAPS_NOT
    if is_in_scale(numbers, theirs) or len(numbers) < (2 if scale(numbers) > usual else 3):
        return None
    return PERHAPS_PLAYER if usual / _FAR_SMALLER <= scale(numbers) < usual else PERHAPS_NOT


def _without_owner(column: Column, players: Sequence[Column]) -> Guess:
    """`Day` and `Best` are players where their numbers are like a player's."""
    theirs = [each.numbers for each in players[:_MOST_COMPARED]]
    may_be = theirs and plain(column.heading.text) in SURNAMES
    if not may_be or is_derived(column.numbers, theirs):
        return IGNORE
    return PERHAPS_PLAYER if len(theirs) == 1 or is_in_scale(column.numbers, theirs) else IGNORE
