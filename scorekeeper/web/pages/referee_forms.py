"""What each of the referee's questions asks for, and the position that a form describes."""

from typing import NamedTuple

from werkzeug.datastructures import MultiDict

from scorekeeper.formats.position import checked
from scorekeeper.formats.scoresheet.rule_lines import read_wild
from scorekeeper.rummy.cards import Card, Cards, labelled, plural_rank, written
from scorekeeper.rummy.melds import Run, Shape
from scorekeeper.rummy.notation import read_cards, read_melds
from scorekeeper.rummy.problems import unreadable
from scorekeeper.rummy.referee.grouping import grouped, meanings
from scorekeeper.rummy.referee.position import Position, QuestionKind
from scorekeeper.rummy.referee.worlds import possible_worlds
from scorekeeper.rummy.rules import Rules


class Zone(NamedTuple):
    field: str
    tab: str
    title: str


class Prompt(NamedTuple):
    kind: QuestionKind
    title: str
    zones: tuple[Zone, ...]
    flags: tuple[str, ...] = ()


FLAGS = {
    "not_melded": "I have no meld down yet",
    "own_discard": "It was the caller’s own discard",
    "last_card": "It was the discarder’s last card",
    "next_drew": "The next player has drawn",
    "from_pile": "I drew from the pile, not the stock",
}
_TABLE = Zone("melds", "Table", "On the table, meld by meld")
_HAND = Zone("hand", "Hand", "In your hand")
_DREW = Zone("drew", "Drew", "Drawn this turn, deepest card first")
# fmt: off
PROMPTS = {
    "meld": Prompt("meld", "Is this a meld?", (
        Zone("cards", "Cards", "The cards"),
    ), ("not_melded",)),
    "lay-off": Prompt("lay off", "Can these be laid off?", (
        Zone("cards", "Lay off", "To lay off"), _TABLE,
    ), ("not_melded",)),
    "take": Prompt("take", "May I take the pile?", (
        Zone("pile", "Pile", "The card you want, then those on top of it"), _HAND, _TABLE,
    ), ("not_melded",)),
    "call": Prompt("call rummy", "Is the Rummy call good?", (
        Zone("pile", "Pile", "Discard pile, oldest first"), _TABLE,
    ), ("own_discard", "last_card", "next_drew", "not_melded")),
    "discard": Prompt("discard", "May I discard this?", (
        Zone("cards", "Discard", "The card to discard"), _DREW, _HAND, _TABLE,
    ), ("from_pile",)),
    "go-out": Prompt("go out", "Can I go out?", (
        _HAND, _TABLE, _DREW,
    ), ("from_pile", "not_melded")),
    "knock": Prompt("knock", "May I knock?", (_HAND,)),
}
# fmt: on


def prompts_for(rules: Rules) -> dict[str, Prompt]:
    unasked = {
        "gin": ("lay-off", "call", "go-out"),
        "totals": tuple(PROMPTS),
    }.get(rules.scoring, ("knock",))
    return {slug: prompt for slug, prompt in PROMPTS.items() if slug not in unasked}


def zones_for(prompt: Prompt, rules: Rules) -> list[Zone]:
    """Only a last discard that may float depends on the table."""
    needs_table = prompt.kind != "discard" or rules.going_out == "float"
    return [zone for zone in prompt.zones if needs_table or zone != _TABLE]


def wild_choices(position: Position) -> list[list[tuple[str, str]]]:
    """For each meld that could be several things: each of them, and the table's melds with it."""
    world, *others = possible_worlds(position)
    if any(other.rules.wild_rank != world.rules.wild_rank for other in others):
        return []  # Which cards are wild has to be said first.

    def table_with(at: int, meld: Cards) -> str:
        return ", ".join(map(written, (*position.melds[:at], meld, *position.melds[at + 1 :])))

    choices = (
        [(_in_words(s), table_with(at, cards)) for s, cards in meanings(meld, world.rules).items()]
        for at, meld in enumerate(position.melds)
    )
    return [each for each in choices if len(each) > 1]


def _in_words(shape: Shape) -> str:
    if isinstance(shape, Run):
        return labelled(Card(rank, shape.suit) for rank in shape.ranks)
    return plural_rank(shape.rank).capitalize()


def flags_for(prompt: Prompt, rules: Rules) -> dict[str, str]:
    melding_matters = rules.layoff_needs_meld or rules.opening or rules.contracts
    return {flag: FLAGS[flag] for flag in prompt.flags if flag != "not_melded" or melding_matters}


def sent_position(prompt: Prompt, form: MultiDict[str, str], setting: Position) -> Position:
    """The setting brings the rules, the number of players, the round and any wild rank."""
    cards, pile, hand, drew = (
        read_cards(form.get(f, "")) for f in ("cards", "pile", "hand", "drew")
    )
    wild = read_wild(form["wild"]) if form.get("wild") else setting.wild
    number = setting.round or max(form.get("round", 0, type=int), 0) or None
    rules = setting.rules.in_round(number or 1, wild)
    if not cards and prompt.zones[0].field == "cards":
        raise unreadable("bad_line", "Tap the cards that you are asking about.")
    if prompt.kind == "take" and not pile:
        raise unreadable("bad_line", "Tap the card that you want from the pile.")
    if prompt.kind == "discard" and hand and not set(cards) <= set(hand):
        hand += cards
    from_pile = "from_pile" in form or len(drew) > 1
    position = Position(
        rules=setting.rules,
        question=prompt.kind,
        cards=pile[:1] if prompt.kind == "take" else cards,
        players=setting.players,
        melds=tuple(
            meld for part in read_melds(form.get("melds", "")) for meld in grouped(part, rules)
        ),
        pile=pile,
        hand=hand,
        drew=drew,
        drew_from="" if not drew else "pile" if from_pile else "stock",
        has_melded="not_melded" not in form,
        own_discard="own_discard" in form,
        last_card="last_card" in form,
        next_drew="next_drew" in form,
        wild=wild,
        round=number,
    )
    return checked(position)
