"""The `rules:`, `option` and `wild:` lines, which headers, rounds and positions share."""

from contextlib import suppress

from scorekeeper.formats.lines import TextLine
from scorekeeper.rummy.notation import read_cards, read_rank
from scorekeeper.rummy.problems import UnreadableError, unreadable
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import read_rules, with_options
from scorekeeper.rummy.rules.options import find_option
from scorekeeper.rummy.words import folded, quoted


class RuleLines:
    """Options override the game and house rules wherever they are written."""

    def __init__(self, inherited: Rules) -> None:
        self._base = inherited
        self._named = False
        self._options: dict[str, str] = {}
        self.last_line: int | None = None

    def read(self, line: TextLine) -> bool:
        """Takes the line if it is one of ours."""
        if line.key == "rules":
            if self._named:
                raise unreadable("bad_line", "The rules are named twice. Join them with +.")
            self._base, self._named = read_rules(line.value), True
        elif line.key.startswith("option "):
            option = find_option(line.key.removeprefix("option "))
            option.read(line.value)
            self._options[option.name] = line.value
        else:
            return False
        self.last_line = line.number
        return True

    def rules(self) -> Rules:
        try:
            return with_options(self._base, self._options) if self.last_line else self._base
        except UnreadableError as error:
            raise error.at(self.last_line) from None


def read_wild(text: str) -> int:
    """A round's wild rank, or 0 where the upcard was a joker."""
    if folded(text) in ("none", "jk", "joker", "jokers"):
        return 0
    if rank := read_rank(text):
        return rank
    with suppress(UnreadableError):
        upcards = read_cards(text)
        if len(upcards) == 1 and upcards[0].rank:
            return upcards[0].rank
    raise unreadable("unknown_card", f"{quoted(text)} is not a rank. Write it like 6, Q or A.")
