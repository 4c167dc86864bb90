"""How History and undo grow once every round of a game has been scored again.

Processor time through the real routes, at 500 rounds over that at 125. Linear growth gives 4.
"""

import tempfile
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.figures import Figure
from scorekeeper.config import Settings
from scorekeeper.web import create_app
from tests.sheets import sheet_text
from tests.web.visitors import LEGAL, Table

MOST = 6


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(data_dir=folder))
        tables = [Table(app, sheet_text(*[LEGAL] * n, target="none")) for n in (125, 500)]
        for table in tables:
            table.rules_form().submit("/rules", {"option-pips": "fives", "reach": "all"})
        for name, method, path in (("History", "GET", ""), ("Undo", "POST", "/{}/undo")):
            runs = [[_seconds(table, method, path) for table in tables] for _ in range(5)]
            ratio, long = median(long / short for short, long in runs), median(r[1] for r in runs)
            measured, goal = f"{ratio:.1f} ({1000 * long:,.0f} ms)", f"{MOST} at 125 rounds"
            yield Figure(f"{name} after a rescoring: 500 rounds", measured, goal, ratio <= MOST)


def _seconds(table: Table, method: str, path: str) -> float:
    address = f"{table.play}/history{path.format(table.version)}"
    start = time.process_time()
    answer = table.app.test_client().open(address, method=method)
    assert answer.status_code < 400, answer.text
    return time.process_time() - start
