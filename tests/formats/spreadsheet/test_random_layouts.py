"""Random games in random layouts, whole or damaged, are never misread without a word."""

import csv
import io
import os
import random
import re

import pytest

from tests.formats.spreadsheet.keeper import Keeper
from tests.spreadsheets import doubts_of, read

FILES = int(os.environ.get("SPREADSHEETS", "80"))


def outcome(text, keeper, names=None, people=()):
    """`names` has those that the damage changed."""
    names = {name: name for name in keeper.names} | (names or {})
    reading = read(text, people=people)
    if reading.problems:
        return "refused"
    # A file that is sorted by player lists the games in no order.
    found = sorted((str(it.day), sorted(it.totals.items())) for it in reading.games)
    played = sorted((str(it.day), sorted((names[n], total) for n, total in it.totals.items())) for it in keeper.games)  # fmt: skip
    return ("doubted" if found == played else "asked") if doubts_of(reading) else "right" if found == played else "misread"  # fmt: skip


@pytest.fixture(scope="module")
def files():
    keepers = [Keeper(seed) for seed in range(FILES)]
    return [(keeper, text := keeper.write(), outcome(text, keeper)) for keeper in keepers]


def test_a_file_is_read_rightly_or_with_a_doubt_and_most_need_none(files):
    assert [text for _, text, result in files if result in ("misread", "refused")] == []
    assert sum(result == "right" for _, _, result in files) > 0.75 * FILES


class Damage:
    """Each public method does to a file what people do."""

    def __init__(self, text, keeper, seed):
        self.rng, self.keeper, self.names, self.people = random.Random(seed), keeper, {}, ()
        self.rows = list(csv.reader(io.StringIO(text), delimiter=keeper.delimiter))
        numbers = [(r, c) for r, row in enumerate(self.rows) for c, cell in enumerate(row) if re.fullmatch(r"-?\d+", cell)]  # fmt: skip
        self.row, self.column = self.rng.choice(numbers)

    def another_separator(self):
        others = [each for each in (",", ";", "\t", " ", "   ") if each != self.keeper.delimiter]
        self.rows[self.row] = self.rng.choice(others).join(self.rows[self.row])

    def doubled_separator(self):
        self.rows[self.row].insert(self.column, "")

    def inserted_row(self):
        row = self.rng.choice([[], ["Pizza break"], ["", "new deck"], ["Average", 61, 48], ["Gran had 310 points"], ["Gran’s guess: 40, 55"]])  # fmt: skip
        self.rows.insert(self.row + self.rng.randrange(2), row)

    def inserted_column(self):
        heading, most = self.rng.choice([("", 0), ("Beers", 4), ("Cost", 300), ("Minutes", 120), ("", 90)])  # fmt: skip
        self.people = self.keeper.names  # Only they can show that Cost is no player.
        at = self.column + self.rng.randrange(2)
        for row in (row for row in self.rows if len(row) >= max(at, 2)):
            has_scores = any(re.fullmatch(r"-?\d+", cell) for cell in row)
            row.insert(at, (self.rng.randrange(most) if most else "") if has_scores else heading)

    def word_in_a_cell(self):
        self.rows[self.row][self.column] = self.rng.choice(["lost", "gin", "?", "4o", "see note", "out"])  # fmt: skip

    def error_in_a_cell(self):
        self.rows[self.row][self.column] = self.rng.choice(["#REF!", "#N/A", "#VALUE!", "=B2+C2"])

    def name_that_is_a_heading(self):
        old = self.rng.choice(self.keeper.names)
        new = self.rng.choice(["Day", "Page", "Best", "Rank", "Deal", "Host", "Champion", "Lead", "Hand", "Winner", "Total", "Note", "Week"])  # fmt: skip
        self.names = {old: new}
        self.rows = [[re.sub(rf"^{re.escape(old)}(?=$| total)", new, cell) for cell in row] for row in self.rows]  # fmt: skip

    def text(self):
        writer = csv.writer(text := io.StringIO(), delimiter=self.keeper.delimiter)
        for row in self.rows:
            text.write(f"{row}\r\n") if isinstance(row, str) else writer.writerow(row)
        return text.getvalue()


DAMAGES = [name for name in vars(Damage) if name[0] != "_" and name != "text"]


@pytest.mark.parametrize("kind", DAMAGES)
def test_a_damaged_file_gives_the_right_games_a_doubt_or_a_refusal(files, kind):
    misread = []
    for seed, (keeper, text, result) in enumerate(files):
        if result == "right":
            getattr(damage := Damage(text, keeper, seed), kind)()
            if outcome(damage.text(), keeper, damage.names, damage.people) == "misread":
                misread.append(damage.text())
    assert misread == []
