"""Making a ruling stick: showing it to everyone, and the table's own house rules."""

from scorekeeper.rummy.limits import MAX_HOUSE_RULE, MAX_HOUSE_RULES
from scorekeeper.rummy.referee import made_public
from scorekeeper.rummy.referee.position import Position, Ruling
from scorekeeper.rummy.words import tidy
from scorekeeper.services.errors import RefusedError
from scorekeeper.services.store import Author
from scorekeeper.services.table import Table
from scorekeeper.storage.rows import Json
from scorekeeper.wording.rulings import announcement


def show_everyone(author: Author, position: Position, ruling: Ruling) -> None:
    question, headline, text = announcement(made_public(position, ruling))

    def work(table: Table) -> str:
        table.row.ruling = {
            "version": table.row.version + 1,
            "question": question,
            "verdict": ruling.verdict,
            "headline": headline,
            "text": text,
        }
        return f"Asked the referee: {question} {headline}. {text}"

    author.change(work)


def fresh_ruling(table: Table) -> Json | None:
    """A ruling stays on the scorecard until the next change, and then only in the history."""
    return table.row.ruling if table.row.ruling.get("version") == table.row.version else None


def add_house_rule(author: Author, text: str) -> None:
    text = tidy(text)
    if not 0 < len(text) <= MAX_HOUSE_RULE:
        raise RefusedError(f"Write the house rule in at most {MAX_HOUSE_RULE} characters.")

    def work(table: Table) -> str:
        if len(table.row.house_rules) >= MAX_HOUSE_RULES:
            raise RefusedError(f"A table has at most {MAX_HOUSE_RULES} house rules of its own.")
        table.row.house_rules = list(dict.fromkeys([*table.row.house_rules, text]))
        return f"Wrote a house rule: {text}"

    author.change(work)


def drop_house_rule(author: Author, text: str) -> None:
    def work(table: Table) -> str:
        table.row.house_rules = [rule for rule in table.row.house_rules if rule != text]
        return f"Removed the house rule: {text}"

    author.change(work)
