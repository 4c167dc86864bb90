"""Players' names: which are allowed, and how a typed one is matched."""

import re
from collections.abc import Iterable, Sequence

from scorekeeper.rummy.limits import MAX_NAME, MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rummy.problems import unreadable
from scorekeeper.rummy.words import folded, listed, quoted, tidy

NOBODY_WORDS = ("nobody", "no one", "none")


def checked_names(names: Iterable[str]) -> tuple[str, ...]:
    """The names of a game's players, tidied, with blanks left out."""
    players = tuple(map(checked_name, filter(tidy, names)))
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise unreadable(
            "bad_players", f"A game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(players)}."
        )
    for seat, name in enumerate(players):
        if folded(name) in map(folded, players[:seat]):
            raise unreadable(
                "bad_players", f"Two players are called {name}. Add an initial to tell them apart."
            )
    return players


def checked_name(text: str) -> str:
    name = tidy(text)
    plain = folded(name)
    if not plain:
        raise unreadable("bad_players", "A player needs a name.")
    if len(name) > MAX_NAME:
        raise unreadable(
            "bad_players", f"{quoted(name)} is too long. A name has at most {MAX_NAME} characters."
        )
    # Any of these would make the name unreadable in a scoresheet.
    if re.search(r"[,:;]|^#", plain) or plain in NOBODY_WORDS:
        raise unreadable(
            "bad_players",
            f"{quoted(name)} cannot be a name. A name has no comma, colon or semicolon, "
            "does not start with #, and is not “nobody”.",
        )
    return name


def split_names(text: str, players: Sequence[str] = ()) -> list[str]:
    """A name may hold `、`, so that parts names only where nothing else does."""
    is_whole = re.search("[,;，]", text) or folded(text) in map(folded, players)
    return [name for name in re.split("[,;，]" if is_whole else "、", text) if name.strip()]


def find_player(text: str, players: Sequence[str]) -> str:
    wanted = folded(text)
    for player in players:
        if folded(player) == wanted:
            return player
    raise unreadable(
        "unknown_player", f"{quoted(text)} is not playing. The players are {listed(players)}."
    )
