"""What is tried in both browsers. PHONE_KILLS=20 makes it the long run."""

import json
import os
import re
from pathlib import Path

from scorekeeper.config import Settings
from scorekeeper.photo import decoding, native
from scorekeeper.storage.formats import MIGRATIONS, _formats
from scorekeeper.web import create_app
from tests.sheets import sheet_text
from tests.tabletop import file_of, table_picture

ROOT = Path(__file__).parents[2]
KILLS = int(os.environ.get("PHONE_KILLS", "1"))
RELEASE = "JSON.parse(document.getElementById('release').textContent).id"
NEXT_FORMAT = {
    "scorekeeper/storage/migrations/versions/format_99.py": (
        f"revision, down_revision = '99', '{_formats(MIGRATIONS)[0]}'\ndef upgrade(): pass\n"
    ).encode()
}
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    while (worker?.state === "installing") await new Promise((wake) => { worker.onstatechange = wake; });
    return Boolean(registration.waiting);
}"""
BIG = "2-KH AS AH AD QS QC QD"
WHOLE_TABLE = "5-8S, QH / 2C 9D", "9-JH", "KS KD KC / 3D"


def play_to_500_and_ask_the_referee(app):
    app.fill("Player 1", "Ann").fill("Player 2", "Bob").follow("Start").shows_totals(0, 0)
    for round_ in range(1, 5):
        app.tap("Enter everyone’s cards").tap_cards(BIG).tap("I went out").sees("Saved for Ann")
        app.tap_cards("2-4C").tap(app.named("Hand")).tap_cards("5D").tap(app.named("Save"))
        # Until then the totals are provisional, and the buttons are about to be replaced.
        app.sees(f"Round {round_} checked" if round_ < 4 else "Ann wins!")
        app.shows_totals(159 * round_, 4 * round_)
    app.follow("Referee", "Can these go down?").tap_cards("KS AS 2S").tap("Ask")
    app.sees("No, that cannot")


def samples():
    yield from (path.read_text("utf-8") for path in sorted(ROOT.glob("tests/**/exports/*.txt")))
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))):
        yield from re.findall(r"```scoresheet\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def compare_samples_with_native(app, folder):
    native = create_app(Settings(data_dir=str(folder))).test_client()
    sheets = [*samples()]
    assert len(sheets) > 10
    for sheet in sheets:
        made = native.post("/api/tables", data=sheet)
        if made.status_code == 201:
            assert app.result(app.table(sheet)) == native.get(made.json["api_url"]).json
        else:
            assert json.loads(app.call("POST", "/api/tables", sheet)[1]) == made.json


def compare_a_photo_with_native(app):
    """Its cards are small enough to be read a second time, from closer."""
    photo = file_of(table_picture(*WHOLE_TABLE).resize((2400, 2400)))
    groups = app.read_photo(app.table(sheet_text()), photo)["seen"]["groups"]
    wanted = native.read(decoding.open_photo(photo))
    assert len(wanted.cards) == 17
    assert [[it["card"] for it in group] for group in groups] == [
        [[*it.card] for it in group] for group in wanted.groups
    ]
