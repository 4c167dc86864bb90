"""A save that is recalled on one process is stored by no other."""

import pytest

from scorekeeper.rummy.game.changes import Action
from scorekeeper.services.authors import Author
from scorekeeper.services.history import recall
from scorekeeper.services.hosting import delete_table
from tests.sheets import sheet_text
from tests.storage.databases import app_on, id_of, store_of
from tests.web.visitors import Table


@pytest.mark.parametrize("when", ["before", "during", "after"])
def test_a_recall_on_another_process_leaves_nothing_of_the_save(app, url, when):
    table = Table(app, sheet_text())
    here, there = (Author(store_of(it), id_of(table), operation="op") for it in (app, app_on(url)))

    def recall_if(moment):
        if moment == when:
            recall(there), recall(there)

    def rename(ledger):
        recall_if("during")
        ledger.put_table(ledger.table.with_name(table.ids["Ann"], "Nan"))
        return Action("renamed")

    recall_if("before")
    here.change(rename)
    recall_if("after")
    assert list(table.state["totals"]) == ["Ann", "Bob"]
    assert table.version == (3 if when == "after" else 1)
    delete_table(here.store, here.table_id)
    assert table.open().status == 404
