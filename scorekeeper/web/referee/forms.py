"""The referee's forms, and the position that one describes."""

from collections import Counter
from collections.abc import Iterable

from werkzeug.datastructures import MultiDict

from scorekeeper.formats.position import checked
from scorekeeper.formats.scoresheet.rule_lines import read_wild
from scorekeeper.rummy.cards import Card, Cards, faces, labelled, plural_rank, written
from scorekeeper.rummy.melds import Run, Shape
from scorekeeper.rummy.notation import read_cards, read_groups, read_melds
from scorekeeper.rummy.problems import unreadable
from scorekeeper.rummy.referee.position import Position, Ruling
from scorekeeper.rummy.referee.questions import QUESTIONS, Question
from scorekeeper.rummy.referee.tapped_cards import completed, open_melds, wanted_from
from scorekeeper.rummy.rules import Rules

PROMPTS = {question.slug: question for question in QUESTIONS.values()}


def prompts_for(rules: Rules) -> dict[str, Question]:
    return {slug: prompt for slug, prompt in PROMPTS.items() if prompt.comes_up(rules)}


def wild_choices(position: Position) -> list[list[tuple[str, str]]]:
    """For each meld that could be several things: each of them, and the table's melds with it."""

    def table_with(at: int, meld: Cards) -> str:
        return written_melds((*position.melds[:at], meld, *position.melds[at + 1 :]))

    return [
        [(_in_words(shape), table_with(at, cards)) for shape, cards in meanings.items()]
        for at, meanings in open_melds(position).items()
    ]


def grouping_choices(ruling: Ruling) -> list[tuple[list[Cards], str]]:
    """For each way of grouping the table: the melds that set it apart, and the whole of it."""
    tables = ruling.groupings

    def is_in_all(meld: Cards) -> bool:
        return all(Counter(meld) in map(Counter, table) for table in tables)

    # The last comma says that even a lone meld has been marked off.
    return [
        ([meld for meld in table if not is_in_all(meld)] or list(table), f"{written_melds(table)},")
        for table in tables
    ]


def table_to_keep(position: Position) -> str:
    """For the next question, which must not take a guess at the grouping for the player's word."""
    return written_melds(filter(None, (*position.marked, position.ungrouped)))


def _in_words(shape: Shape) -> str:
    if isinstance(shape, Run):
        return labelled(Card(rank, shape.suit) for rank in shape.ranks)
    return plural_rank(shape.rank).capitalize()


def sent_position(prompt: Question, form: MultiDict[str, str], setting: Position) -> Position:
    """The setting brings the rules, the number of players, the round and any wild rank."""
    cards, pile, hand, drew = (
        read_cards(form.get(f, "")) for f in ("cards", "pile", "hand", "drew")
    )
    wild = read_wild(form["wild"]) if form.get("wild") else setting.wild
    if prompt.among == "pile" and not (cards := wanted_from(pile, setting.rules)):
        raise unreadable("bad_line", "Tap the card that you want from the pile.")
    if prompt.names != "no cards" and not cards:
        raise unreadable("bad_line", "Tap the cards that you are asking about.")
    if "from_pile" in form and not drew:
        raise unreadable("bad_line", "Under Drew, tap the cards that you took from the pile.")
    # A zone that is left blank may have been overlooked, unless its emptiness is confirmed.
    blank = {zone.field for zone in prompt.zones if not form.get(zone.field, "").strip()}
    position = Position(
        rules=setting.rules,
        question=prompt.name,
        cards=cards,
        groups=read_groups(form.get("cards", "")),
        players=setting.players,
        melds=read_melds(form.get("melds", "")),
        pile=pile,
        hand=hand,
        drew=drew,
        drew_from="" if not drew else "pile" if "from_pile" in form else "stock",
        has_melded="not_melded" not in form,
        own_discard="own_discard" in form,
        last_card="last_card" in form,
        next_drew="next_drew" in form,
        played=faces(read_cards(" ".join(form.getlist("played")))),
        wild=wild,
        round=setting.round or max(form.get("round", 0, type=int), 0) or None,
        not_given=frozenset(blank - set(form.getlist("empty"))),
    )
    return checked(completed(position, has_marks="," in form.get("melds", "")))


def taken_as_held(position: Position, ruling: Ruling, form: MultiDict[str, str]) -> list[Card]:
    """The cards of the draw that were counted as in the hand, though they may have been played."""
    copies = [card for each in ruling.then if each.code == "unless_played" for card in each.cards]
    if position.drew_from != "pile" or position.rules.scoring == "gin":
        return copies
    said = Counter(faces(read_cards(form.get("hand", "")))) | Counter(faces(position.cards))
    return list(dict.fromkeys([*(Counter(faces(position.hand)) - said), *copies]))


def written_melds(melds: Iterable[Cards]) -> str:
    return ", ".join(map(written, melds))


def in_plain_notation(field: str, text: str) -> str:
    """Typed cards as the keys write them."""
    groups = read_melds(text) if field == "melds" else read_groups(text) or (read_cards(text),)
    return written_melds(filter(None, groups))
