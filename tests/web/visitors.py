"""Uses the pages as a browser without scripts would: by their own links and forms."""

from html.parser import HTMLParser

from scorekeeper.services.tables import follow_link
from tests.servers import path_of

LEGAL = "Ann table: 8H 9H 10H | Ann hand: 4D | Bob table: KS KD KC"  # 23 and 30
STRAY = "Ann table: 8H 9H 10H 2C | Ann hand: 4D | Bob table: KS KD KC"  # The 2C fits nowhere.


class Page(HTMLParser):
    def __init__(self, visitor, response):
        super().__init__()
        self.visitor, self.status, self.html = visitor, response.status_code, response.text
        self.path = response.request.path
        self.links, self.forms, self._words = [], {}, []
        self._fields, self._open = {}, None
        self.feed(self.html)
        self.text = " ".join(" ".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        at = dict(attributes)
        if tag == "a":
            self.links.append(at["href"])
        elif tag == "form":
            self._fields = self.forms[at.get("action", self.path)] = {}
        elif tag == "input" and "name" in at:
            is_switch = at.get("type") in ("checkbox", "radio")
            if "checked" in at or not is_switch:
                value = at.get("value", "on" if is_switch else "")
                self._fields.setdefault(at["name"], []).append(value)
        elif tag in ("select", "textarea"):
            self._open = self._fields[at.get("name", "")] = []
        elif tag == "option" and ("selected" in at or not self._open):
            self._open[:] = [at["value"]]

    def handle_data(self, data):
        self._words.append(data)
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
