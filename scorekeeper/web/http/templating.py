"""The filters and names that templates use."""

from datetime import date, datetime
from functools import lru_cache
from operator import attrgetter

import qrcode
from flask import Flask
from jinja2 import StrictUndefined
from markupsafe import Markup
from qrcode.image.svg import SvgPathFillImage

from scorekeeper.formats.spreadsheet.dates import local_day, noon
from scorekeeper.rummy import cards, words
from scorekeeper.rummy.cards import RANK_LABELS, Card
from scorekeeper.rummy.entries import tapes_of
from scorekeeper.rummy.limits import MAX_HOUSE_RULE
from scorekeeper.rummy.notation import read_cards
from scorekeeper.rummy.rules import compose
from scorekeeper.rummy.rules.kinds import contract_words
from scorekeeper.storage.rows import new_id
from scorekeeper.web.http import drawn_cards
from scorekeeper.wording import history, problems, record, rule_sheet, rulings, sums

HTMX_FILE = "vendor/htmx-4.0.1.min.js"
HTMX_CDN = "https://cdn.jsdelivr.net/npm/htmx.org@4.0.1/dist/htmx.min.js"
HTMX_INTEGRITY = "sha384-Qp9rdC8H7EqOoX+nR0P3RPG2Noji+qdwJlGpfzwQJsfOpp3sGwIdSP9xO3+UlEhn"


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.filters.update(
        card=drawn_cards.card_html,
        face=drawn_cards.face_html,
        spoken=attrgetter("spoken"),
        tapes=tapes_of,
        read_cards=read_cards,
        with_cards=drawn_cards.with_cards,
        shown=words.shown,
        signed=words.signed,
        listed=words.listed,
        counted=words.counted,
        game_title=compose.title,
        short_title=rule_sheet.short_title,
        full_title=rule_sheet.full_title,
        problem_text=problems.problem_text,
        asking=problems.asking,
        caption=sums.caption,
        note=sums.note,
        with_runs_joined=sums.with_runs_joined,
        announcement=rulings.announcement,
        rules_title=rule_sheet.rules_title,
        kind_name=record.kind_name,
        whole_day=whole_day,
        actor=history.actor,
        summary=history.summary,
        contract_words=contract_words,
        plural_rank=cards.plural_rank,
        rank_label=cards.rank_label,
        qr=lru_cache(64)(qr_svg),
    )
    use_cdn = app.extensions["site"].settings.cdn
    app.jinja_env.globals.update(
        new_id=new_id,
        MAX_HOUSE_RULE=MAX_HOUSE_RULE,
        on_phone=app.extensions["site"].host.is_phone,
        RANK_LABELS=RANK_LABELS,
        PACK=cards.PACK,
        EXTRA_CARDS=[cards.JOKER, cards.JOKER, *(Card(name=name) for name in cards.SPECIAL_COPIES)],
        htmx={"file": HTMX_FILE, "cdn": HTMX_CDN if use_cdn else "", "integrity": HTMX_INTEGRITY},
    )


def whole_day(moment: datetime) -> date | None:
    """An imported day is stored as its noon here, and must not move with the reader's zone."""
    return day if moment == noon(day := local_day(moment)) else None


def qr_svg(url: str) -> Markup:
    image = qrcode.make(url, image_factory=SvgPathFillImage, border=4)
    return Markup(image.to_string(encoding="unicode").replace(' id="qr-path"', ""))
