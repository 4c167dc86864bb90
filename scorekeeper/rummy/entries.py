"""One player's entry, read from and written as `zone: value` lines."""

import re
from collections.abc import Iterable
from dataclasses import replace

from scorekeeper.rummy.cards import written
from scorekeeper.rummy.limits import MAX_CARDS, MAX_POINTS
from scorekeeper.rummy.notation import read_cards, read_melds
from scorekeeper.rummy.problems import unreadable
from scorekeeper.rummy.round import Entry
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.words import folded, quoted, read_number

ZONES = ("table", "melds", "layoffs", "hand", "total")
_SUM = re.compile(r"(.*\d) ?(?:points?|pts?)\.?")


def read_entry(zones: Iterable[tuple[str, str]]) -> Entry:
    entry = None
    for zone, value in zones:
        entry = with_zone(entry, zone, value)
    return entry or Entry()


def with_zone(entry: Entry | None, zone: str, value: str) -> Entry:
    """The entry, if there is one so far, after one more line."""
    if entry and (zone == "total" or entry.total is not None):
        raise unreadable(
            "bad_line", "A total stands in place of all other lines for a player. Keep just one."
        )
    entry = entry or Entry()
    plain = folded(value)
    as_sum = _SUM.fullmatch(plain)
    if zone == "total":
        return Entry(total=read_number(as_sum[1] if as_sum else value))
    if re.fullmatch(r"[+-]? ?\d+", plain):
        raise unreadable(
            "bad_line",
            f"{quoted(value)} could be a card or a sum. Write “{plain[:9]} points”, "
            "or give each card its suit.",
        )
    entry = _with_sum(entry, zone, as_sum[1]) if as_sum else _with_cards(entry, zone, value)
    if (entry.table_points is not None and entry.table_cards) or (
        entry.hand_points is not None and entry.hand
    ):
        raise unreadable("bad_line", "Give either the cards or their sum, not both.")
    if max(entry.table_points or 0, entry.hand_points or 0) > MAX_POINTS:
        raise unreadable("too_large", f"That sum is too large. The limit is {MAX_POINTS:,}.")
    if len(entry.cards) > MAX_CARDS:
        raise unreadable("too_large", f"That is too many cards. The limit is {MAX_CARDS}.")
    return entry if entry.table_points is None else replace(entry, table=None)


def _with_sum(entry: Entry, zone: str, text: str) -> Entry:
    points = read_number(text)
    if points < 0:
        raise unreadable("bad_line", f"Write the sum without its sign: {-points} points.")
    if zone == "hand":
        return replace(entry, hand_points=(entry.hand_points or 0) + points)
    return replace(entry, table_points=(entry.table_points or 0) + points)


def _with_cards(entry: Entry, zone: str, value: str) -> Entry:
    if zone == "melds":
        melds = entry.melds + read_melds(value)
        return replace(entry, melds=melds, table=entry.table if melds else entry.table or ())
    cards = read_cards(value)
    if zone == "table":
        return replace(entry, table=(entry.table or ()) + cards)
    if zone == "layoffs":
        return replace(entry, layoffs=entry.layoffs + cards)
    return replace(entry, hand=entry.hand + cards)


def check_suits_game(entry: Entry, rules: Rules) -> None:
    if rules.scoring == "totals" and entry.total is None:
        raise unreadable("bad_line", "This game takes totals only. Write it like “Ann total: 35”.")
    if rules.scoring == "gin" and entry.table_points is not None:
        raise unreadable("bad_line", "Melds score nothing in gin. Give the deadwood as the hand.")


def zones_of(entry: Entry) -> dict[str, str]:
    """The lines that `read_entry` reads back as this entry."""
    if entry.total is not None:
        return {"total": str(entry.total)}
    zones = {}
    if entry.melds:
        zones["melds"] = ", ".join(map(written, entry.melds))
    if entry.layoffs:
        zones["layoffs"] = written(entry.layoffs)
    if entry.table_points is not None:
        zones["table"] = f"{entry.table_points} points"
    elif entry.table is not None:
        zones["table"] = written(entry.table)
    if entry.hand_points is not None:
        zones["hand"] = f"{entry.hand_points} points"
    elif entry.hand or not zones:
        zones["hand"] = written(entry.hand)
    return zones
