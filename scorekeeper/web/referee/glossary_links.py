"""Links the game's own words, where they stand in a sentence, to the glossary."""

from collections.abc import Callable

from markupsafe import Markup

from scorekeeper.rulebook.glossary import glossary, pieces
from scorekeeper.rummy.rules import Rules
from scorekeeper.web.http.drawn_cards import with_cards

_LINK = Markup('<a class="word" href="{}#{}" data-term="{}" title="{}">{}</a>')
Writer = Callable[[str], Markup]


def linker(rules: Rules, address: str) -> Callable[[], Writer]:
    """For a template, which calls it for each passage. A passage links each word only once."""
    words = glossary(rules)

    def link(text: str, key: str) -> Markup:
        return _LINK.format(address, key, words[key].term, words[key].meaning, text)

    def new_passage() -> Writer:
        seen: set[str] = set()
        return lambda text: Markup().join(
            link(piece, key) if key else with_cards(piece) for piece, key in pieces(text, seen)
        )

    return new_passage
