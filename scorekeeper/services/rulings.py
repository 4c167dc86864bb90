"""Making a ruling stick: showing it to everyone, and the table's own house rules."""

from dataclasses import replace

from scorekeeper.rummy.game.changes import Deed
from scorekeeper.rummy.referee.position import PublicRuling
from scorekeeper.rummy.words import tidy
from scorekeeper.services.authors import Author
from scorekeeper.services.ledger import Ledger


def show_everyone(author: Author, ruling: PublicRuling) -> None:
    def work(ledger: Ledger) -> Deed:
        ledger.put_table(replace(ledger.table, ruling=ruling, ruled_at=ledger.row.version + 1))
        return Deed("ruled")

    author.change(work)


def set_house_rule(author: Author, text: str, *, holds: bool) -> None:
    text = tidy(text)

    def work(ledger: Ledger) -> Deed:
        rules = dict.fromkeys((*ledger.table.house_rules, text))
        kept = tuple(rule for rule in rules if holds or rule != text)
        ledger.put_table(replace(ledger.table, house_rules=kept))
        return Deed("wrote_rule" if holds else "removed_rule", text=text)

    author.change(work)
