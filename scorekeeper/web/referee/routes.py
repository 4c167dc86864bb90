"""The referee and the rulebook: for a table, or on their own with rules from the address."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from flask import Blueprint, abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rulebook import own_rules
from scorekeeper.rulebook.glossary import glossary
from scorekeeper.rulebook.guide import how_to_play
from scorekeeper.rummy.limits import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.rummy.problems import UnreadableError
from scorekeeper.rummy.referee import made_public, rule
from scorekeeper.rummy.referee.position import Position, PublicRuling
from scorekeeper.rummy.referee.questions import Question
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules.compose import compose, named, read_names
from scorekeeper.rummy.rules.presets import HOUSE_RULES
from scorekeeper.services import rulings
from scorekeeper.services.authors import MovedOnError
from scorekeeper.services.store import fingerprint
from scorekeeper.web.http import sent
from scorekeeper.web.http.context import author, current, seat
from scorekeeper.web.http.links import watchers_too
from scorekeeper.web.http.pools import Pool, in_pool
from scorekeeper.web.referee.forms import (
    PROMPTS,
    grouping_choices,
    in_plain_notation,
    prompts_for,
    sent_position,
    table_to_keep,
    taken_as_held,
    wild_choices,
)
from scorekeeper.web.referee.glossary_links import linker
from scorekeeper.web.rules.form import RulesForm
from scorekeeper.web.scorecard.document import to_scorecard
from scorekeeper.wording import rule_sheet
from scorekeeper.wording.rulings import explanation

blueprint = Blueprint("referee", __name__)
_LONGEST_QUERY = 600


class Court(NamedTuple):
    setting: Position  # without cards
    own_rules: Sequence[str]
    query: dict[str, Any]  # what a link needs in order to keep these rules
    round_id: str = ""


@blueprint.get("/referee")
@watchers_too
def index() -> ResponseReturnValue:
    try:
        court = _court()
    except UnreadableError as error:
        return _refused_rules(str(error)), 422
    rules, words = court.setting.rules, request.args.get("q", "")[:_LONGEST_QUERY].strip()
    if words:
        found = own_rules.look_up(words, rules, court.own_rules, court.setting.players)
    else:
        found = own_rules.browse(rules, court.own_rules, court.setting.players)
    template = "_answers" if request.headers.get("HX-Request") else "index"
    form = RulesForm.showing(rules)
    return _page(
        template,
        court,
        prompts=prompts_for(rules),
        words=words,
        found=found,
        form=form,
        error="",
    )


@blueprint.get("/how-to-play")
@watchers_too
def guide() -> str:
    setting = (court := _court()).setting
    steps = how_to_play(setting.rules, setting.players, setting.round or 1, setting.wild)
    return _page("guide", court, steps=steps)


@blueprint.get("/glossary")
@watchers_too
def meanings() -> str:
    court = _court()
    return _page("glossary", court, words=glossary(court.setting.rules).values())


@blueprint.post("/referee/notation")
@watchers_too
def notation() -> ResponseReturnValue:
    """Reads typed cards for the keys, which know only the plainest notation."""
    try:
        return sent.Notation(cards=in_plain_notation(request.form["field"], request.form["text"]))
    except UnreadableError as error:
        return {"message": str(error)}, 422


@blueprint.get("/referee/<slug>")
@watchers_too
def question(slug: str) -> str:
    return _question_page(_prompt(slug), _court())


@blueprint.post("/referee/<slug>")
@watchers_too
@in_pool(Pool.SEARCHES)
def ask(slug: str) -> ResponseReturnValue:
    """A post, so that a hand never appears in an address. It stores nothing."""
    prompt, court = _prompt(slug), _court()
    if "edit" in request.form:
        return _question_page(prompt, court)
    return _ruling_page(prompt, court)


@blueprint.post("/referee/<slug>/show")
@in_pool(Pool.SEARCHES)
def show_everyone(slug: str) -> ResponseReturnValue:
    """Only the ruling that its sender has read is shown. If it has changed, they see it first."""
    if "link" not in g or (prompt := _prompt(slug)).is_advice:
        abort(404, "This cannot be shown to a table.")
    (row, table, _, _), court = current(), _court()
    with suppress(UnreadableError, MovedOnError):
        position = sent_position(prompt, request.form, court.setting)
        ruling = made_public(position, rule(position), _bearing_on(prompt, court))
        if request.form.get("shown") == _fingerprint(ruling):
            ruling = replace(ruling, asker=seat() if seat() in table.names else "")
            rulings.show_everyone(replace(author(), if_version=row.version), ruling)
            return to_scorecard()
    return _ruling_page(prompt, court, held_back=True)


def _ruling_page(prompt: Question, court: Court, *, held_back: bool = False) -> ResponseReturnValue:
    try:
        position = sent_position(prompt, request.form, court.setting)
    except UnreadableError as error:
        return _question_page(prompt, court, str(error)), 422
    ruling, bearing = rule(position), _bearing_on(prompt, court)
    shown = _fingerprint(made_public(position, ruling, bearing))
    return _page(
        "ruling",
        court,
        prompt=prompt,
        position=position,
        ruling=ruling,
        words=explanation(prompt.name, ruling, has_own_rule=bool(bearing)),
        choices=wild_choices(position) if ruling.turns_on_a_wild else [],
        groupings=grouping_choices(ruling),
        taken_as_held=taken_as_held(position, ruling, request.form),
        table_melds=table_to_keep(position),
        shown=shown,
        held_back=held_back,
        own_rules=bearing,
    )


def _fingerprint(ruling: PublicRuling) -> str:
    return fingerprint(repr(ruling))


def _bearing_on(prompt: Question, court: Court) -> list[str]:
    """Advice ends in melds and lay-offs, so the house rules on those bear on it."""
    questions = ("meld", "lay off") if prompt.is_advice else (prompt.name,)
    found = (each for name in questions for each in own_rules.bearing_on(name, court.own_rules))
    return list(dict.fromkeys(found))


def _prompt(slug: str) -> Question:
    return PROMPTS.get(slug) or abort(404, "The referee has no such question.")


def _court() -> Court:
    if "link" in g:
        _, table, game, _ = current()
        round_ = game.current.round
        setting = Position(
            round_.rules, "meld", players=len(round_.players), wild=round_.wild, round=round_.number
        )
        return Court(
            setting, [*rule_sheet.own_rules(table, game.rules).values()], {}, game.current.id
        )
    return _court_of(_asked_rules().rules())


def _asked_rules() -> RulesForm:
    preset, houses = read_names(" + ".join(request.args.getlist("rules")))
    compose(preset, [name for name in houses if name not in HOUSE_RULES])  # Refuses the unknown.
    return RulesForm(Rules(), preset, houses)


def _refused_rules(error: str) -> str:
    """The switches as they were sent, so that one of them can be turned off."""
    form = _asked_rules()
    court, found = _court_of(compose(form.preset)), own_rules.Found((), [])
    return _page("index", court, prompts={}, words="", found=found, form=form, error=error)


def _court_of(rules: Rules) -> Court:
    players = min(max(request.args.get("players", 0, type=int), MIN_PLAYERS), MAX_PLAYERS)
    return Court(
        Position(rules, "meld", players=players), [], {"rules": named(rules), "players": players}
    )


def _question_page(prompt: Question, court: Court, error: str = "") -> str:
    rules = court.setting.rules
    copies = {str(card): count for card, count in rules.deck(court.setting.players).items()}
    zones, flags = prompt.zones_under(rules), prompt.flags_under(rules)
    return _page(
        "question", court, prompt=prompt, zones=zones, copies=copies, flags=flags, error=error
    )


def _page(template: str, court: Court, **context: Any) -> str:
    rules = court.setting.rules
    can_play = "link" in g and g.link.can_play
    return render_template(
        f"referee/{template}.html",
        court=court,
        rules=rules,
        can_play=can_play,
        linker=linker(rules, url_for(".meanings", **court.query)),
        **context,
    )
