"""The review of one player's photo, or the referee's: its groups, for the page to list."""

from collections.abc import Callable, Sequence

from flask import render_template

from scorekeeper import photo
from scorekeeper.photo.labels import TAG_HEIGHT, TAG_WIDTH, place_labels
from scorekeeper.photo.seen import SeenPhoto, by_suit
from scorekeeper.rummy.cards import written
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.sorting import UNREAD, Group, Sorted, row_by_row
from scorekeeper.rummy.sorting.order import as_laid
from scorekeeper.rummy.sorting.rereading import reread
from scorekeeper.web.http import sent
from scorekeeper.web.photos.naming import is_unsure, namings
from scorekeeper.wording.photos import meanings, question

Sort = Callable[[Sequence[Group]], list[Sorted]]


def review_of(seen: SeenPhoto, round_: Round, sort: Sort) -> sent.Photo:
    groups, surplus = reread(seen.groups, round_)
    places = sort(groups)
    # Guesses first, so that none is accepted from below the screen's edge.
    shown = sorted(row_by_row(groups), key=lambda at: not places[at].doubt)
    cards = by_suit(each for group in groups for each in group.seen)
    indices = {each.number: each.index for each in seen.cards}
    return {
        "groups": [
            _group(groups[at], places[at], round_.in_force) for at in shown if groups[at].cards
        ],
        "unread": sum(each.card == UNREAD for each in cards),
        "html": render_template(
            "photos/_read.html",
            seen=seen,
            shown=cards,
            labelled=place_labels([indices[each.number] for each in cards], seen.size),
            tag=(TAG_WIDTH, TAG_HEIGHT),
            namings=namings(filter(is_unsure, cards), groups, [seen], round_),
            deck=round_.rules.deck(len(round_.players)),
            surplus=[each.card for each in surplus],
            advice=photo.MOVE_CLOSER if seen.is_too_far else "" if seen.cards else photo.NO_CARDS,
        ),
    }


def _group(group: Group, where: Sorted, rules: Rules) -> sent.PhotoGroup:
    melds = as_laid(group.cards, rules)
    return {
        "numbers": [each.number for each in group.seen],
        "cards": [str(card) for card in group.cards],
        "unsure": [str(each.card) for each in group.seen if each.is_doubtful],
        "melds": [written(meld) for meld in melds],
        "meaning": meanings(card for meld in melds for card in meld),
        "zone": where.zone,
        "doubt": question(where.doubt, group.is_cut_off),
    }
