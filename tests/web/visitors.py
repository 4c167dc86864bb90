"""Uses the pages as a browser without scripts would: by their own links and forms."""

import io
import re
from html.parser import HTMLParser
from typing import NamedTuple

import pytest

from scorekeeper.services.authors import Author
from scorekeeper.services.tables import follow_link, owner_key
from tests.servers import path_of

# For the tests that between them run every query. Pages do not otherwise differ by database.
ON_BOTH_DATABASES = pytest.mark.parametrize("app", ["sqlite", "postgresql"], indirect=True)
LEGAL = "Ann table: 8H 9H 10H | Ann hand: 4D | Bob table: KS KD KC"  # 23 and 30
STRAY = "Ann table: 8H 9H 10H 2C | Ann hand: 4D | Bob table: KS KD KC"  # The 2C fits nowhere.
THREE = "Ann total: 10 | Bob total: 20 | Cal total: 30"
FOUR = f"{THREE} | Dee total: 45"
WON = "Ann total: 510 | Bob total: 20"
_SEATING = {
    "rename": "Rename",
    "move": "Move up",
    "deal": "Deals",
    "away": "Sit out or leave",
    "back": "Back in",
    "join": "Join",
}


class Button(NamedTuple):
    label: str
    action: str
    fields: dict[str, list[str]]


class Form(NamedTuple):
    attributes: dict[str, str]
    fields: dict[str, list[str]]


class Page(HTMLParser):
    def __init__(self, visitor, response):
        super().__init__()
        self.visitor, self.status, self.html = visitor, response.status_code, response.text
        self.path = response.request.path
        self.links, self.forms, self._words = [], {}, []
        self._fields, self._open = {}, None
        self._all_forms, self._buttons, self._label = [], [], []
        # The editor needs scripts, and a word of the glossary is just a part of its sentence.
        plain = re.sub(r'<a class="word"[^>]*>(.*?)</a>', r"\1", self.html)
        self.feed(re.sub(r'(?s)<section class="pane editor".*?</section>', "", plain))
        self.text = re.sub(" ([♠♥♣♦])", r"\1", " ".join(" ".join(self._words).split()))

    def handle_starttag(self, tag, attributes):
        at = dict(attributes)
        if tag == "a":
            self.links.append(at["href"])
        elif tag == "form":
            self._fields = self.forms[at.get("action", self.path)] = {}
            self._all_forms.append(Form(at, self._fields))
        elif tag == "button" and at.get("type") != "button":
            self._label = []
            self._buttons.append((self._label, at, self._all_forms[-1]))
        elif tag == "input" and "name" in at:
            is_switch = at.get("type") in ("checkbox", "radio")
            if "checked" in at or not is_switch:
                value = at.get("value", "on" if is_switch else "")
                self._fields.setdefault(at["name"], []).append(value)
        elif tag == "datalist":
            self._open = []
        elif tag in ("select", "textarea"):
            self._open = self._fields[at.get("name", "")] = []
        elif tag == "option" and ("selected" in at or not self._open):
            self._open[:] = [at["value"]]

    def handle_endtag(self, tag):
        if tag == "button":
            self._label = []

    def handle_data(self, data):
        self._words.append(data)
        self._label.append(data)
        if self._open == [] and self.lasttag == "textarea":
            self._open.append(data)

    def action(self, ending):
        (action,) = (action for action in self.forms if action.endswith(ending))
        return action

    def fields(self, ending):
        """What the form whose address has this ending would send."""
        fields = self.forms[self.action(ending)]
        return {name: values[0] if len(values) == 1 else values for name, values in fields.items()}

    def submit(self, ending, typed=(), **more):
        """A value of None unticks a box."""
        fields = {**self.fields(ending), **dict(typed), **more}
        sent = {name: value for name, value in fields.items() if value is not None}
        return self.visitor.post(self.action(ending), sent)

    @property
    def buttons(self):
        """Those that post a form, each with what a tap would send."""
        named = {form.attributes.get("id"): form for form in self._all_forms}
        found = []
        for label, at, nearest in self._buttons:
            form = named[at["form"]] if "form" in at else nearest
            name = at.get("name")
            own = {name: [*form.fields.get(name, ()), at.get("value", "")]} if name else {}
            action = at.get("formaction", form.attributes.get("action", self.path))
            if form.attributes.get("method") == "post":
                found.append(Button(" ".join("".join(label).split()), action, form.fields | own))
        return found

    def offers(self, label, holding=""):
        """The buttons with this label, whose form has `holding` in its address or as a value."""
        return [
            button
            for button in self.buttons
            if button.label == label
            and (holding in button.action or [holding] in button.fields.values())
        ]

    def tap(self, label, holding="", typed=(), **more):
        """The first such button. A value of None unticks a box."""
        assert self.offers(label, holding), f"No “{label}” button in: {self.text}"
        _, action, fields = self.offers(label, holding)[0]
        fields = {**fields, **dict(typed), **more}
        return self.visitor.post(action, {k: v for k, v in fields.items() if v is not None})


class Visitor:
    """One browser, with its own cookies."""

    def __init__(self, app):
        self.client = app.test_client()

    def get(self, path):
        return Page(self, self.client.get(path, follow_redirects=True))

    def post(self, path, fields=None, origin="http://localhost"):
        headers = {"Origin": origin}
        return Page(
            self, self.client.post(path, data=fields, headers=headers, follow_redirects=True)
        )


class Table:
    def __init__(self, app, sheet):
        self.app = app
        answer = app.test_client().post("/api/tables", data=sheet)
        assert answer.status_code == 201, answer.text
        self.play, self.watch, self.api = (
            path_of(answer.json[f"{kind}_url"]) for kind in ("play", "watch", "api")
        )

    @classmethod
    def shown_on(cls, page):
        """The table behind a page of its play link. It has no `watch`."""
        assert page.path.startswith("/play/"), page.text
        table, token = cls.__new__(cls), page.path.split("/")[2]
        table.app = page.visitor.client.application
        table.play, table.api = f"/play/{token}", f"/api/tables/{token}"
        return table

    @property
    def version(self):
        return self.state["version"]

    @property
    def state(self):
        return self.app.test_client().get(self.api).json

    @property
    def sheet(self):
        return self.app.test_client().get(f"{self.api}/sheet").text

    @property
    def totals(self):
        return tuple(self.state["totals"].values())

    @property
    def codes(self):
        return {problem["code"] for problem in self.state["problems"]}

    def put(self, number, lines, **options):
        body = lines.replace(" | ", "\n")
        return self.app.test_client().put(f"{self.api}/rounds/{number}", data=body, **options)

    @property
    def current(self):
        site = self.app.extensions["site"]
        return site.games.of(follow_link(site.store, "play", self.play.rpartition("/")[2]).table_id)

    @property
    def game(self):
        return self.current.game

    @property
    def ids(self):
        return {self.current.names[person]: person for person in self.game.seats}

    @property
    def seats(self):
        return tuple(self.ids)

    def author(self):
        return Author(self.app.extensions["site"].store, self.current.row.id)

    def reading(self):
        return self.app.extensions["site"].store.reading(self.current.row.id)

    def download(self, path="/export"):
        path = path if path.startswith(self.play) else self.play + path
        return self.app.test_client().get(path).data

    def game_path(self, page):
        return f"{self.play}/games/{self.game.id}/{page}"

    def round_path(self, number=1):
        game = self.game
        return f"{self.play}/rounds/{[*game.rounds, game.upcoming][number - 1].id}"

    def open(self, path=""):
        """A page behind the play link, in a new browser."""
        return Visitor(self.app).get(path if path.startswith(self.play) else self.play + path)

    def entry(self, name="Ann", mode="text", number=1):
        return self.open(f"{self.round_path(number)}/enter?player={self.ids[name]}&mode={mode}")

    def enter(self, name, /, number=1, **zones):
        return self.entry(name, number=number).submit("/cards", **zones)

    def players(self):
        return self.open(self.game_path("players"))

    def seating(self, action, player=None, page=None, **typed):
        """Taps a button on the Players page, or on an earlier `page` of it."""
        holding = self.ids[player] if player else ""
        return (page or self.players()).tap(_SEATING[action], holding, **typed)

    def rules_form(self):
        return self.open(self.game_path("rules"))

    def can_undo(self, version):
        return any(f"/{version}/undo" in action for action in self.open("/history").forms)

    def undo(self, version=None):
        """By default, the latest change."""
        return self.open("/history").submit(f"/{version or self.version}/undo")


def preview(app, data, path="/import"):
    return Visitor(app).get(path).submit("/import", file=(io.BytesIO(data), "any.name"))


def imported(app, data, **answers):
    """The new table that a file becomes."""
    page = preview(app, data)
    assert page.status == 200, page.text
    return Table.shown_on(page.submit("/import", **answers))


def assert_sound(table):
    """No page fails, and the table's file imports as the same game."""
    visitor, key = Visitor(table.app), owner_key(table.app.extensions["site"].store)
    pages = ("", "/history", "/more", "/rules", "/record", f"/record/{table.game.id}")
    paths = [
        *(table.play + page for page in pages),
        table.game_path("players"),
        "/",
        f"/owner/{key}",
    ]
    paths += [table.round_path(each.number) for each in table.game.rounds]
    assert [path for path in paths if visitor.get(path).status != 200] == []
    assert imported(table.app, table.download()).state == table.state
