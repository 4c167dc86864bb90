"""Reading a photo for an entry or the referee. Nothing is stored: it goes back to be accepted."""

from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from flask import Blueprint, abort, render_template, request

from scorekeeper import photo
from scorekeeper.rummy.cards import written
from scorekeeper.rummy.game.rounds import seated
from scorekeeper.rummy.round import Round
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.sorting import Group, Sorted, row_by_row
from scorekeeper.rummy.sorting.entry import sort_entry
from scorekeeper.rummy.sorting.order import as_laid
from scorekeeper.rummy.sorting.position import sort_position
from scorekeeper.web.http.context import current, round_and_table, site
from scorekeeper.web.http.pools import Pool, in_pool
from scorekeeper.web.referee.forms import PROMPTS
from scorekeeper.wording.photos import meanings, question

blueprint = Blueprint("photos", __name__)


@blueprint.app_context_processor
def what_is_offered() -> dict[str, Any]:
    return {"reads_photos": site().host.reads_photos, "photo_limit": photo.MAX_PHOTO_BYTES}


@blueprint.post("/rounds/<round_id>/photo")
@in_pool(Pool.PHOTOS)
def read(round_id: str) -> dict[str, Any]:
    round_ = round_and_table(round_id)[0].round
    player = seated(round_, request.args.get("player") or (*round_.missing, *round_.players)[0])
    return _answer(round_, lambda groups: sort_entry(groups, round_, player))


@blueprint.post("/referee/<slug>/photo")
@in_pool(Pool.PHOTOS)
def read_for_referee(slug: str) -> dict[str, Any]:
    prompt = PROMPTS.get(slug) or abort(404, "The referee has no such question.")
    round_ = current().game.current.round
    zones = [zone.field for zone in prompt.zones_under(round_.rules)]
    if (chosen := request.args.get("zone", "")) not in zones:
        chosen = zones[0]
    return _answer(round_, lambda groups: sort_position(groups, round_.in_force, zones, chosen))


def _answer(round_: Round, sort: Callable[[Sequence[Group]], list[Sorted]]) -> dict[str, Any]:
    """The body is the picture itself, since Werkzeug would spool a form's file to disk."""
    if not site().host.reads_photos:
        abort(404, photo.NOT_INSTALLED)
    from scorekeeper.photo.cards import Sighting, by_suit
    from scorekeeper.photo.framing import as_group
    from scorekeeper.photo.groups import find_groups
    from scorekeeper.photo.marks import TAG_HEIGHT, TAG_WIDTH, place_marks
    from scorekeeper.photo.pictures import IN_AN_UPLOAD, open_photo, small_jpeg

    request.max_content_length = photo.MAX_PHOTO_BYTES
    try:
        picture = open_photo(request.get_data(cache=False), IN_AN_UPLOAD)
    except photo.UnusablePhotoError as error:
        abort(422, str(error))
    found = find_groups(picture)
    in_deck = Counter(round_.rules.deck(len(round_.players)))
    kept: list[Sighting] = []
    left_out: list[Sighting] = []
    for sighting in sorted((each for group in found for each in group), key=lambda it: it.doubtful):
        in_deck[sighting.card] -= 1
        (kept if in_deck[sighting.card] >= 0 else left_out).append(sighting)
    seen = [own for group in found if (own := [each for each in group if each in kept])]
    groups = [as_group(sightings) for sightings in seen]
    places = sort(groups)
    # Guesses first, so that none is accepted from below the screen's edge.
    shown = sorted(row_by_row(groups), key=lambda at: not places[at].doubt)
    return {
        "cards": [{"card": str(each.card), "doubtful": each.doubtful} for each in by_suit(kept)],
        "groups": [
            _group(groups[at], places[at], round_.in_force)
            | {"unsure": [str(each.card) for each in seen[at] if each.doubtful]}
            for at in shown
        ],
        "html": render_template(
            "photos/_read.html",
            marked=place_marks(by_suit(kept), picture.size),
            tag=(TAG_WIDTH, TAG_HEIGHT),
            left_out=[each.card for each in left_out],
            jpeg=b64encode(small_jpeg(picture)).decode(),
            no_cards=photo.NO_CARDS,
        ),
    }


def _group(group: Group, where: Sorted, rules: Rules) -> dict[str, Any]:
    melds = as_laid(group.cards, rules)
    meaning = meanings(card for meld in melds for card in meld)
    return {
        "cards": [str(card) for card in group.cards],
        "melds": [written(meld) for meld in melds],
        "meaning": meaning,
        "zone": where.zone,
        "doubt": question(where.doubt, group.is_cut_off),
    }
