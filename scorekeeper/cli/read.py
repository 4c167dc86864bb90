"""`scorekeeper read`."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import click

from scorekeeper import photo
from scorekeeper.cli.files import json_option, read_file
from scorekeeper.photo.seen import SeenPhoto, by_suit
from scorekeeper.rummy.cards import Card, faces, labelled
from scorekeeper.rummy.limits import MAX_PLAYERS
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.sorting import UNREAD, SeenCard
from scorekeeper.rummy.sorting.choosing import entries_of
from scorekeeper.rummy.sorting.rereading import reread
from scorekeeper.rummy.sorting.table import sort_table
from scorekeeper.wording.photos import DOUBTS, unread_cards


@click.command()
@click.argument("files", metavar="PHOTO...", nargs=-1, required=True)
@click.option(
    "--players",
    type=click.IntRange(2, MAX_PLAYERS),
    metavar="N",
    help="Each photo is of a whole table of so many, at the end of a round.",
)
@json_option
def read(files: tuple[str, ...], players: int | None, as_json: bool) -> None:
    """Name the cards in photos. A PHOTO of - is standard input.

    Exits with 0 if every file is a picture, with or without cards, and otherwise with 2.
    """
    if not photo.is_installed():
        raise click.ClickException(photo.NOT_INSTALLED)
    refused = False
    for path in files:
        answer = {"file": path, "status": "ok", **_answer(path, players)}
        refused |= answer["status"] == "unreadable"
        line = f"{click.format_filename(path)}: {answer['message']}"
        click.echo(json.dumps(answer) if as_json else line)
    raise SystemExit(2 if refused else 0)


def _answer(path: str, players: int | None) -> dict[str, Any]:
    from scorekeeper.photo import decoding, native

    try:
        seen = native.read(decoding.open_photo(read_file(path, photo.MAX_PHOTO_BYTES)))
    except (UnreadableError, photo.UnusablePhotoError) as error:
        return _cards([], False) | {"status": "unreadable", "message": str(error)}
    return _seats(seen, players) if players else _cards(seen.groups, seen.is_too_far)


def _cards(groups: Sequence[Sequence[SeenCard]], is_too_far: bool) -> dict[str, Any]:
    every = by_suit(each for group in groups for each in group)
    cards = [each.card for each in every if each.card != UNREAD]
    doubtful, unread = [each.card for each in every if each.is_doubtful], len(every) - len(cards)
    notes = [f"not sure of {labelled(doubtful)}"] * bool(doubtful)
    notes += [unread_cards(unread)] * bool(unread)
    said = [labelled(cards), f"({'; '.join(notes)})" * bool(notes), photo.MOVE_CLOSER * is_too_far]
    named = (_names(each.card for each in group if each.card != UNREAD) for group in groups)
    return {
        "cards": _names(cards),
        "groups": [group for group in named if group],
        "doubtful": _names(doubtful),
        "unread": unread,
        "message": " ".join(filter(None, said)) or photo.NO_CARDS,
    }


def _seats(seen: SeenPhoto, players: int) -> dict[str, Any]:
    """By the standard rules, with any jokers, and with a second pack if the picture shows one."""
    copies = Counter(each.card for each in seen.cards if each.card.rank and not each.is_doubtful)
    has_two_packs = players > 4 or sum(count > 1 for count in copies.values()) > 1
    rules = Rules(jokers=4, packs=max(2, *copies.values(), 0) if has_two_packs else 1)
    round_ = Round(rules, tuple(f"Seat {number}" for number in range(1, players + 1)))
    numbered = seen.numbered(0)
    groups, surplus = reread(numbered.groups, round_)
    places = sort_table(groups, round_, round_.players, {})
    entries = entries_of(groups, places, round_, round_.players)
    questions = [
        f"{labelled(group.cards)}: {DOUBTS[place.doubt]}"
        for group, place in zip(groups, places, strict=True)
        if place.doubt and group.cards
    ]
    questions += [
        f"{each.card.label}: The deck has no other. Which card is this?" for each in surplus
    ]
    settled = {each.number: each for group in groups for each in group.seen}
    touching = [
        [settled[it.number] for it in each if it.number in settled] for each in numbered.groups
    ]
    answer = _cards(touching, seen.is_too_far)
    answer["unread"] += len(surplus)
    lines = [
        f"{seat}: {labelled(entry.table_cards) or 'nothing'} on the table, "
        f"{labelled(entry.hand) or 'nothing'} in hand"
        for seat, entry in entries.items()
    ]
    return answer | {
        "seats": [
            {"table": _names(faces(entry.table_cards)), "hand": _names(entry.hand)}
            for entry in entries.values()
        ],
        "questions": questions,
        "message": "\n  ".join([answer["message"], *lines, *questions]),
    }


def _names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]
