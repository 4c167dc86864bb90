"""Makes up a family's games, and writes them down in a random layout."""

import csv
import io
import random
from datetime import date, timedelta
from itertools import zip_longest
from typing import NamedTuple

NAMES = ["Ann", "Bob", "Zoë", "Mary Jo", "Max", "Gran", "J.P.", "李", "May", "Ronda", "Dad", "McCoy", "Win"]  # fmt: skip
WORDS = {
    "date": ["Date", "date", "Played on", "Datum", "Fecha", "game_date", "Päivä", ""],
    "game": ["Game", "Game #", "game_id", "Match", "Partie", "Spiel Nr"],
    "round": ["Round", "Hand", "Rd", "round_no", "Runde", "#", "Kör", ""],
    "total": ["Total", "TOTAL:", "Sum", "Final score", "Gesamt", "Összesen", ""],
    "player": ["Player", "Name", "player_name", "Joueur", "Spieler"],
    "score": ["Score", "Points", "pts", "Punkte", "Pontszám"],
}
DATES = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y", "%a %d-%b-%y", "%Y/%m/%d 20:15"]  # fmt: skip


class Played(NamedTuple):
    number: int
    day: date | None
    rounds: list[dict[str, int]]

    @property
    def totals(self):
        return {name: sum(each[name] for each in self.rounds) for name in self.rounds[0]}

    @property
    def winner(self):
        return max(self.totals, key=self.totals.get)


class Keeper:
    """Someone with habits of their own, who writes a family's games down."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.names = rng.sample(NAMES, rng.choice([2, 2, 3, 4]))
        self.words = {kind: rng.choice(words) for kind, words in WORDS.items()}
        self.style, self.absent = rng.choice(DATES), rng.choice(["", "", "-", "n/a"])
        self.is_dated, day = self.likes(0.7), date(2005, 1, 1) + timedelta(rng.randrange(6000))
        self.games = []
        for number in range(1, rng.choice([1, 2, 3, 5, 12]) + 1):
            day += timedelta(rng.choice([0, 1, 7, 7, 30]))
            self.games.append(Played(number, day if self.is_dated else None, self._rounds()))

    def _rounds(self):
        rng, step = self.rng, self.rng.choice([1, 5])
        absent = rng.choice(self.names) if len(self.names) > 2 and self.likes(0.3) else None
        totals, rounds = {name: 0 for name in self.names if name != absent}, []
        while max(totals.values()) < 500:
            rounds.append({name: rng.randrange(-45, 170, step) for name in totals})
            totals = {name: total + rounds[-1][name] for name, total in totals.items()}
        return rounds

    def likes(self, chance=0.5):
        return self.rng.random() < chance

    def when(self, game):
        return game.day.strftime(self.style) if game.day else ""

    def across(self, scores):
        return {name: scores.get(name, self.absent) for name in self.names}

    def table(self, records, optional=()):
        """Keys are headings, or the kinds of heading in `WORDS`."""
        dropped = [key for key in optional if self.likes(0.6)] + ["date"] * (not self.is_dated)
        keys = [key for key in dict.fromkeys(k for each in records for k in each) if key not in dropped]  # fmt: skip
        return [[self.words.get(key, key) for key in keys], *([each.get(key, "") for key in keys] for each in records)]  # fmt: skip

    def extras(self, game):
        best, second = sorted(game.totals.values(), reverse=True)[:2]
        return {
            "Winner": game.winner,
            "Margin": best - second,
            "Location": self.rng.choice(["Home", "Lake", "Gran’s"]),
            "Rounds": len(game.rounds),
            "Minutes": self.rng.randrange(20, 120),
            "Notes": self.rng.choice(["", "close one", "2 jokers lost"]),
        }

    def results(self):
        records = [
            {"Id": 700 + 3 * game.number, "game": game.number, "date": self.when(game), **self.across(game.totals), **self.extras(game)}
            for game in self.games
        ]  # fmt: skip
        return self.table(records, ["Id", "game", *self.extras(self.games[0])])

    def seats(self):
        name, score = self.rng.choice([("Player {}", "Score {}"), ("p{}", "p{}_score"), ("Name{}", "Points{}")])  # fmt: skip
        records = [{"date": self.when(game), **self.extras(game)} for game in self.games]
        for record, game in zip(records, self.games, strict=True):
            seated = self.rng.sample(list(game.totals.items()), len(game.totals))
            for seat, (player, total) in enumerate(seated, 1):
                record |= {name.format(seat): player, score.format(seat): total}
        return self.table(records, list(self.extras(self.games[0])))

    def log(self):
        records, is_sparse, has_totals = [], self.likes(0.3), self.likes(0.3)
        for game in self.games:
            running = dict.fromkeys(game.totals, 0)
            for number, scores in enumerate(game.rounds, 1):
                running = {name: total + scores[name] for name, total in running.items()}
                labels = {"date": self.when(game), "game": game.number} if number == 1 or not is_sparse else {}  # fmt: skip
                beside = {f"{name} total": running.get(name, "") for name in self.names} if has_totals else {}  # fmt: skip
                records.append({**labels, "round": number, "Dealer": self.rng.choice(self.names), **self.across(scores), **beside})  # fmt: skip
        return self.table(records, ["game", "round", "Dealer"])

    def tidy(self):
        is_by_round = self.likes()
        records = [
            {"game": game.number, "date": self.when(game), **({"round": number} if is_by_round else {}), "player": name, "score": score, "Won": name == game.winner}
            for game in self.games
            for number, scores in enumerate(game.rounds if is_by_round else [game.totals], 1)
            for name, score in scores.items()
        ]  # fmt: skip
        if self.likes(0.2):
            records.sort(key=lambda record: record["player"])
            return self.table(records, ["Won"])
        return self.table(records, ["game", "Won"])

    def pads(self):
        is_numbered, has_total, is_running, is_turned = (self.likes(p) for p in (0.6, 0.6, 0.15, 0.25))  # fmt: skip
        title, pads = self.rng.choice(["{1}", "Game {0} - {1}", "Game {0}, played {1}"]), []
        for game in self.games:
            rows, running = [[self.words["round"], *game.totals]], dict.fromkeys(game.totals, 0)
            for number, scores in enumerate(game.rounds, 1):
                running = {name: total + scores[name] for name, total in running.items()}
                rows.append([f"Round {number}" if is_turned else number, *(running if is_running else scores).values()])  # fmt: skip
            rows += [[self.words["total"], *game.totals.values()]] * has_total
            if is_turned:
                rows = [list(column) for column in zip(*rows, strict=True)]
                rows[0][0] = self.words["player"]
            elif not is_numbered:
                rows = [row[1:] for row in rows]
            pads.append([[title.format(game.number, self.when(game))], *rows])
        if self.likes(0.7):
            gap = [[]] * self.rng.randrange(3)
            return [row for pad in pads for row in (*pad, *gap)]
        widths = [max(map(len, pad)) + 1 for pad in pads]
        return [
            [cell for row, width in zip(rows, widths, strict=True) for cell in [*row, *[""] * width][:width]]
            for rows in zip_longest(*pads, fillvalue=[])
        ]  # fmt: skip

    def write(self):
        rows = self.rng.choice([self.results, self.seats, self.log, self.tidy, self.pads])()
        rows = [["Our Rummy scores"], []] * self.likes(0.3) + rows + [[], ["Kept by Gran"]] * self.likes(0.2)  # fmt: skip
        margin, text = [""] * self.likes(0.2), io.StringIO()
        self.delimiter = self.rng.choice(",;\t")
        csv.writer(text, delimiter=self.delimiter).writerows(margin + row for row in rows)
        return text.getvalue()
