"""Reads cards as people type them: `8-9-10 hearts`, `♦K`, `5-8H`, `JK=8C`."""

import re
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple, cast

from scorekeeper.rummy.cards import (
    ACE,
    JACK,
    JOKER,
    KING,
    PACK,
    RANK_LABELS,
    RANK_WORDS,
    RANKS,
    SPECIAL_COPIES,
    SUIT_WORDS,
    Card,
    Cards,
    Pin,
    Place,
)
from scorekeeper.rummy.limits import MAX_CARDS
from scorekeeper.rummy.problems import UnreadableError, unreadable
from scorekeeper.rummy.words import cased, folded, quoted

_MAX_TEXT = 30 * MAX_CARDS
_NEAR = 30  # characters on each side that can tell an article from an ace

_RANKS = {
    **{RANK_LABELS[rank].lower(): rank for rank in RANKS},
    **{RANK_WORDS[rank]: rank for rank in RANKS},
    "t": 10,
    "deuce": 2,
    "princess": JACK,
}
_SUITS = {
    spelling: suit
    for suit, symbols in {"S": "♠♤", "H": "♥♡❤", "C": "♣♧", "D": "♦♢"}.items()
    for spelling in (*symbols, suit.lower(), SUIT_WORDS[suit], SUIT_WORDS[suit][:-1])
}
_NAMED = {
    **dict.fromkeys(("jk", "jkr", "joker", "🃏", "mothernature", "mn"), JOKER),
    **{name.lower(): Card(name=name) for name in SPECIAL_COPIES},
}
_AS_WRITTEN = {str(card): card for card in (*PACK, *_NAMED.values())}
_ATOM = re.compile(
    "|".join([r"\d+", *sorted([*_NAMED, *_RANKS, *_SUITS], key=len, reverse=True), "."])
)
_TWO_WORD_NAME = re.compile(
    r"\b(lose(?=.turn)|red(?=.draw)|extra(?=.draw)|discard(?=.2)|mother(?=.nature))[ _-]"
)
# P is a rank only where it stands alone or with one suit, or ordinary words would read as cards.
_PRINCESS = re.compile(r"(?<![a-z])p(?=[shcd]?(?![a-z]))")
_ARTICLE = re.compile(r"(?<![^ ,;/&+])(an?) (?=\S)", re.IGNORECASE)
_RANK, _SUIT = "|".join([*_RANKS, "p"]), f"(?:{'|'.join(_SUITS)})(?![a-z])"
_SPELT_RANK = "|".join(word for word in _RANKS if len(word) > 2)
# What follows an A that is no ace, and what follows a small a that is none.
_AFTER_ANY_A = re.compile(rf"(?:{_SPELT_RANK})(?: (?:of )?{_SUIT}| and |,(?: and)? an? )")
_AFTER_SMALL_A = re.compile(rf"(?:{_RANK})(?: of {_SUIT}|(?:,|,? and) an? )")
_NAME = re.compile("|".join(name for name in _NAMED if name.isalnum() and len(name) > 3))
_FILLERS = {"of", "and", "&", "+", "the"}
_NOTHING = {"", "none", "nothing", "-"}


class _Word(NamedTuple):
    """Ranks and a suit that were typed together; either may be missing."""

    ranks: tuple[int, ...]
    suit: str = ""
    suit_side: Literal["before", "after"] = "after"


def read_cards(text: str) -> Cards:
    """The cards in a text, in which commas are plain separators."""
    if len(text) > _MAX_TEXT:
        raise _too_many()
    # Keypads and stored rounds send only this form, and it is read for every page.
    words = text.split()
    if len(words) <= MAX_CARDS and _AS_WRITTEN.keys() >= set(words):
        return tuple(_AS_WRITTEN[word] for word in words)
    plain = re.sub(r"[\ufe0e\ufe0f]", "", folded(_without_articles(text))).rstrip(". ")
    if plain in _NOTHING:
        return ()
    plain = _PRINCESS.sub("j", plain)
    plain = re.sub(r" ?([=-]) ?", r"\1", _TWO_WORD_NAME.sub(r"\1", plain).replace(" to ", "-"))
    words = [word for word in re.split(r"[ ,;/]+", plain) if word and word not in _FILLERS]
    try:
        cards = _Reader().read_all(words)
    except UnreadableError as refusal:
        # Styles may be mixed, as in `♠ K 10 d`, where the spade claims only the king.
        try:
            cards = _Reader().read_all(_leading_symbols_glued(words))
        except UnreadableError:
            raise refusal from None
    if len(cards) > MAX_CARDS:
        raise _too_many()
    return tuple(map(_shared, cards))


def _without_articles(text: str) -> str:
    """`a king of spades` is one card. Only its case tells `a 2 of hearts` from `A 2 of hearts`."""

    def kept(match: re.Match[str]) -> str:
        before, after = (
            _TWO_WORD_NAME.sub(r"\1", folded(part))
            for part in (
                match.string[: match.start()][-_NEAR:],
                match.string[match.end() :][:_NEAR],
            )
        )
        # In `Q K A two of hearts` and `♥ A joker`, the ace belongs to what came before.
        last = re.split("[ -]", re.sub(" ?= ?", "=", before))[-1]
        is_listed = last.lstrip("".join(s for s in _SUITS if not s.isalpha())) in _RANKS
        is_article = (
            _AFTER_ANY_A.match(after)
            or (match[1] == "a" and _AFTER_SMALL_A.match(after))
            or (_NAME.match(after) and before not in _SUITS)
        )
        return "" if len(match[1]) > 1 or (is_article and not is_listed) else match[0]

    return _ARTICLE.sub(kept, cased(text))


@cache
def _shared(card: Card) -> Card:
    """One object for all equal cards, since a file may name millions."""
    return card


def _leading_symbols_glued(words: list[str]) -> list[str]:
    """Joins a suit symbol to the rank after it, unless a rank before it is waiting for one."""
    glued: list[str] = []
    for word in words:
        before, last = ["", "", *glued[-2:]][-2:]
        is_waiting = before.rpartition("-")[2] in _RANKS
        if last in _SUITS and not last.isalpha() and not is_waiting:
            glued[-1] += word
        else:
            glued.append(word)
    return glued


def read_melds(text: str) -> tuple[Cards, ...]:
    """The melds in a text, in which commas separate one from the next."""
    if len(text) > _MAX_TEXT:
        raise _too_many()
    return tuple(filter(None, map(read_cards, re.split(r"[,;，]", text))))


def read_groups(text: str) -> tuple[Cards, ...]:
    """The cards as its commas part them, or nothing if the commas only list cards."""
    with suppress(UnreadableError):
        groups = read_melds(text)
        if sum(groups, ()) == read_cards(text) and [*map(len, groups)].count(1) < 2:
            return groups
    return ()


def read_rank(text: str) -> int | None:
    """The rank named by `6`, `K` or `sixes`, if any."""
    word = folded(text).replace("'", "")
    spellings = (word, word.removesuffix("s"), word.removesuffix("es"))
    return next((_RANKS[spelling] for spelling in spellings if spelling in _RANKS), None)


class _Reader:
    """Gives each rank its suit, which may come before it, after it, or words later."""

    def __init__(self) -> None:
        self.cards: list[Card] = []
        self.waiting: list[int] = []
        self.leading_suit = ""
        self.leads_alone = False  # `♥ 8 9 10` claims the ranks that follow; `♥8 9 10` yields them
        self.unused_suit = False

    def read_all(self, words: list[str]) -> Cards:
        for word in words:
            self.read(word)
        return self.finish()

    def read(self, word: str) -> None:
        body, equals, pin = word.partition("=")
        before = len(self.cards)
        for part in _parts(body):
            if isinstance(part, Card):
                self._settle()
                self.cards.append(part)
            elif not part.ranks:
                self._lone_suit(part.suit)
            else:
                self._ranks(part, word)
        if equals:
            if len(self.cards) == before:
                raise _not_a_card(word)
            self.cards[-1] = _pinned(self.cards[-1], pin)

    def finish(self) -> Cards:
        self._settle()
        return tuple(self.cards)

    def _ranks(self, part: _Word, word: str) -> None:
        if not part.suit:
            self.waiting += part.ranks
            if self.leads_alone:
                self._give(self.leading_suit)
            return
        if part.suit_side == "before" or not _consecutive([*self.waiting, part.ranks[0]]):
            self._settle()
        if self.unused_suit:
            raise _not_a_card(word)
        self.waiting += part.ranks
        self._give(part.suit)
        self.leading_suit = part.suit if part.suit_side == "before" else ""
        self.leads_alone = False

    def _lone_suit(self, suit: str) -> None:
        pin = self.cards[-1].pin if self.cards else None
        if self.waiting:
            self._give(suit)
            self.leading_suit = ""
        elif pin and pin.rank and not pin.suit and not self.leading_suit:
            self.cards[-1] = self.cards[-1].pinned(pin._replace(suit=suit))
        else:
            self._settle()
            self.leading_suit, self.leads_alone, self.unused_suit = suit, True, True

    def _give(self, suit: str) -> None:
        self.cards += [Card(rank, suit) for rank in self.waiting]
        self.waiting, self.unused_suit = [], False

    def _settle(self) -> None:
        """Nothing more can follow for the ranks that wait, so they need a suit now."""
        if self.unused_suit:
            raise unreadable(
                "unknown_card", f"Which {SUIT_WORDS[self.leading_suit]}? Write a rank too, like 7H."
            )
        if self.waiting and not self.leading_suit:
            rank = RANK_LABELS[self.waiting[0]]
            raise unreadable("unknown_card", f"“{rank}” has no suit. Write it like {rank}H.")
        self._give(self.leading_suit)


def _parts(word: str) -> list[Card | _Word]:
    """Splits one word, such as `5-8h`, `♠k♦k` or `jk`, into named cards and suited ranks."""
    links = [_glued(link, word) for link in word.split("-")]
    parts = [part for link in links for part in link]
    if len(links) == len(parts) == 2:
        first, last = parts
        if isinstance(first, _Word) and isinstance(last, _Word) and _is_range(first, last):
            suited = first if first.suit else last
            return [suited._replace(ranks=_span(first.ranks[0], last.ranks[0]))]
    suited_parts = [part for part in parts if isinstance(part, Card) or part.suit]
    if len(suited_parts) == 1 and isinstance(only := suited_parts[0], _Word):
        ranks = tuple(rank for part in cast(list[_Word], parts) for rank in part.ranks)
        return [only._replace(ranks=ranks)]
    return parts


def _glued(text: str, word: str) -> list[Card | _Word]:
    atoms = _ATOM.findall(text)
    # `aces` is a plural, not the ace of spades.
    if not atoms or (atoms[-1] == "s" and len(atoms[0]) > 2 and atoms[0] in _RANKS):
        raise _not_a_card(word)
    # A letter never leads, or ordinary words would read as cards.
    suit_first = atoms[0] in _SUITS and not atoms[0].isalpha()
    parts: list[Card | _Word] = []
    for atom in atoms:
        last = parts[-1] if parts and isinstance(parts[-1], _Word) else None
        if atom in _NAMED:
            parts.append(_NAMED[atom])
        elif atom in _RANKS and last and (suit_first or not last.suit):
            parts[-1] = last._replace(ranks=(*last.ranks, _RANKS[atom]))
        elif atom in _RANKS and (not last or last.ranks):
            parts.append(_Word((_RANKS[atom],)))
        elif atom in _SUITS and (suit_first or len(atoms) == 1):
            parts.append(_Word((), _SUITS[atom], "before"))
        elif atom in _SUITS and last and not last.suit:
            parts[-1] = last._replace(suit=_SUITS[atom])
        else:
            raise _not_a_card(word)
    return parts


def _is_range(first: _Word, last: _Word) -> bool:
    one_suit = len({first.suit, last.suit} - {""}) <= 1
    return one_suit and len(first.ranks) == len(last.ranks) == 1 and first.ranks != last.ranks


def _span(first: int, last: int) -> tuple[int, ...]:
    """The ranks of a range. `8-5` counts down; `J-A` and `Q-2` go on past the king."""
    if first > last and last != ACE and first - last <= KING // 2:
        return tuple(range(first, last - 1, -1))
    return tuple((first - 1 + step) % KING + 1 for step in range((last - first) % KING + 1))


def _consecutive(ranks: list[int]) -> bool:
    """Only a sequence shares a glued suit: `8 9 10H` is three hearts, but `4 KH` is a slip."""
    return {(after - before) % KING for before, after in pairwise(ranks)} in ({1}, {KING - 1})


def _pinned(card: Card, text: str) -> Card:
    name, _, place = text.rpartition("=")
    if place not in ("set", "run", "low", "high"):
        name, place = text, ""
    pin: Pin | None
    match _glued(name, text) if name else []:
        case [_Word((rank,), suit)]:
            pin, may_be_ace = Pin(cast(Place, place), rank, suit), rank == ACE
        case [] if place and "=" not in text:
            pin, may_be_ace = Pin(cast(Place, place)), card.rank == ACE or card.is_joker
        case _:
            pin, may_be_ace = None, False
    if pin and not card.is_special and (may_be_ace or place not in ("low", "high")):
        return card.pinned(pin)
    raise unreadable(
        "unknown_card",
        f"{card.label} cannot be pinned as {quoted(text)}. "
        "Pins look like AS=low, AS=high, 9H=set, 9H=run, JK=8C or JK=8.",
    )


def _not_a_card(word: str) -> UnreadableError:
    return unreadable(
        "unknown_card",
        f"{quoted(word.upper())} is not a card. Write cards like AS, 10H, queen of clubs or JK.",
    )


def _too_many() -> UnreadableError:
    return unreadable("too_large", f"That is too many cards. A line holds at most {MAX_CARDS}.")
