"""Reading a photo, and sorting what was seen in it. Nothing is stored."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, abort, render_template, request

from scorekeeper import photo
from scorekeeper.rummy.cards import faces
from scorekeeper.rummy.game.rounds import seated
from scorekeeper.rummy.sorting import UNREAD
from scorekeeper.rummy.sorting.entry import sort_entry
from scorekeeper.rummy.sorting.position import sort_position
from scorekeeper.web.http import sent
from scorekeeper.web.http.context import current, round_and_table, site
from scorekeeper.web.http.pools import Pool, in_pool
from scorekeeper.web.photos.forms import MOST_PHOTOS, sent_picture, sent_review
from scorekeeper.web.photos.one_player import review_of
from scorekeeper.web.photos.whole_table import whole_table
from scorekeeper.web.referee.forms import PROMPTS
from scorekeeper.wording.photos import DOUBTS

blueprint = Blueprint("photos", __name__)


@blueprint.app_context_processor
def what_is_offered() -> dict[str, Any]:
    return {"reads_photos": bool(site().host.read_photo), "photo_limit": photo.MAX_PHOTO_BYTES}


@blueprint.post("/photo")
@in_pool(Pool.PHOTOS)
def read() -> sent.Picture:
    seen, picture = sent_picture()
    return {"seen": asdict(seen), "picture": picture}


@blueprint.post("/rounds/<round_id>/photo")
@in_pool(Pool.SEARCHES)
def sort(round_id: str) -> sent.Photo:
    round_ = round_and_table(round_id)[0].round
    player = seated(round_, request.args.get("player") or (*round_.missing, *round_.players)[0])
    seen = sent_review().as_named[0]
    return review_of(seen, round_, lambda groups: sort_entry(groups, round_, player))


@blueprint.post("/referee/<slug>/photo")
@in_pool(Pool.SEARCHES)
def sort_for_referee(slug: str) -> sent.Photo:
    prompt = PROMPTS.get(slug) or abort(404, "The referee has no such question.")
    round_ = current().game.current.round
    zones = [zone.field for zone in prompt.zones_under(round_.rules)]
    if (chosen := request.args.get("zone", "")) not in zones:
        chosen = zones[0]
    seen = sent_review().as_named[0]
    return review_of(seen, round_, lambda it: sort_position(it, round_.in_force, zones, chosen))


@blueprint.post("/rounds/<round_id>/table-photo")
@in_pool(Pool.SEARCHES)
def sort_whole_table(round_id: str) -> sent.WholeTable:
    scored, table = round_and_table(round_id)
    round_ = scored.round
    if (holder := request.args.get("holder", "")) not in round_.playing:
        abort(422, "Say who took the photo. They must be playing this round.")
    whole = whole_table(sent_review(), round_, holder)
    return {
        "entries": [
            {
                "player": player,
                "cards": {
                    "table": [*map(str, faces(entry.table_cards))],
                    "hand": [*map(str, entry.hand)],
                },
                "pinned": " ".join(map(str, entry.table_cards)),
            }
            for player, entry in whole.entries.items()
        ],
        "questions": len(whole.doubted) + len(whole.namings),
        "unread": sum(each.seen.card == UNREAD for each in whole.namings) + len(whole.surplus),
        "hasRoom": len(whole.photos) < MOST_PHOTOS,
        "mayHideLayoffs": whole.may_hide_layoffs,
        "html": render_template(
            "photos/_whole_table.html",
            whole=whole,
            names=table.names,
            doubts=DOUBTS,
            deck=round_.rules.deck(len(round_.players)),
            move_closer=photo.MOVE_CLOSER,
        ),
    }
