"""Making a ruling stick: showing it to everyone, and the table's own house rules."""

from dataclasses import replace

from scorekeeper.rummy.game.changes import Action
from scorekeeper.rummy.game.house_rules import HouseRule, with_house_rule, without_house_rule
from scorekeeper.rummy.referee.position import PublicRuling
from scorekeeper.rummy.words import tidy
from scorekeeper.services.authors import Author
from scorekeeper.services.ledger import Ledger


def show_everyone(author: Author, ruling: PublicRuling) -> None:
    def work(ledger: Ledger) -> Action:
        ledger.put_table(replace(ledger.table, ruling=ruling, ruled_at=ledger.row.version + 1))
        return Action("ruled")

    author.change(work)


def write_house_rule(author: Author, written: HouseRule) -> None:
    def work(ledger: Ledger) -> Action:
        rules = ledger.game().rules
        rule = written.under(rules)
        ledger.put_table(with_house_rule(ledger.table, rule, rules))
        return Action("wrote_rule", number=rule.points, text=rule.reason)

    author.change(work)


def remove_house_rule(author: Author, text: str) -> None:
    def work(ledger: Ledger) -> Action:
        ledger.put_table(without_house_rule(ledger.table, tidy(text)))
        return Action("removed_rule", text=tidy(text))

    author.change(work)
