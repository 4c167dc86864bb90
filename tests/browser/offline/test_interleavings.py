"""However phones, outages and retries interleave, the table ends as if all had been entered online.

Real pages enter the rounds. The test stands between them and the real server, and a seed decides
whose request goes next and what becomes of it. INTERLEAVINGS=100 tries more seeds.
"""

import os
import random
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.modules import module
from tests.sheets import PLAYERS, sheet_text

NAMES, ROUNDS = PLAYERS[:3], 4
FATES = ["answered"] * 4 + ["lost", "answer lost", "late"]
FOLLOW = f"""async ([number, seat]) => {{
    const {{ facts }} = {module("sync/latest.js")}.latestScorecard();
    const round = {module("game/rounds.js")}.inPlay(facts, `${{facts.gameId}}-${{number}}`);
    if (round) {module("editor/address.js")}.enter(round, new URLSearchParams({{ player: round.players[seat].id, mode: "keypad" }}));
    return Boolean(round);
}}"""
NUDGE = f"""async () => {{
    dispatchEvent(new Event("online"));
    return {module("sync/outbox.js")}.allSaves().some({module("game/claims.js")}.isWaiting);
}}"""


class Line:
    """One phone's connection."""

    def __init__(self, phone, server):
        self.phone, self.server, self.is_up, self.pending = phone, server, True, []
        phone.page.route("**/*", self._route)

    def _route(self, route):
        if not self.is_up:
            route.abort()
        elif route.request.url.endswith(("/cards", "/numbers")):
            self.pending.append(route)
        else:
            route.continue_()

    def switch(self):
        self.is_up = not self.is_up
        self.phone.lock(True).lock(False)  # The stream is opened anew.

    def pass_on(self, fate, late):
        """Says whether the phone had anything to send."""
        while not self.pending:
            if not self.is_up or not self.phone.page.evaluate(NUDGE):
                return False
        route = self.pending.pop(0)
        answer = fate.startswith("answer") and self.server.relay(route.request)
        late += [route.request] * (fate == "late")
        with suppress(Error):  # The phone may have given up on it.
            route.fulfill(status=answer[0], json=answer[1]) if fate == "answered" else route.abort()
        return True

    def enter(self, number, seat, entry):
        """Says whether the round was still open to it."""
        if not self.phone.page.evaluate(FOLLOW, [number, seat]):
            return False
        if isinstance(entry, int):
            self.phone.tap("Add up").page.get_by_label(f"{NAMES[seat]}: total").fill(str(entry))
        else:
            self.phone.tap("Type").page.get_by_role("textbox", name="In hand").fill(entry)
        self.phone.page.locator("#save").press("Enter")
        expect(self.phone.page.locator("#editor")).to_be_hidden()
        return True


def anything_happens(rng, lines, late):
    line, dice = rng.choice(lines), rng.random()
    if dice < 0.2:
        line.switch()
    elif dice < 0.3 and late:
        line.server.relay(late.pop(rng.randrange(len(late))))
    elif dice < 0.37 and line.is_up:
        line.phone.page.reload()
    else:
        line.pass_on(rng.choice(FATES), late)


@pytest.mark.parametrize("seed", range(int(os.environ.get("INTERLEAVINGS", 1))))
def test_any_interleaving_ends_as_the_same_entries_made_online(phone, server, seed):
    rng = random.Random(seed)
    table, online = (server.table(sheet_text(players=3)) for _ in range(2))
    lines, late = [Line(phone(table["play"]), server) for _ in NAMES], []

    for number in range(1, ROUNDS + 1):
        for seat in rng.sample(range(3), 3):
            entries = [
                rng.choice([rng.randrange(-30, 90), f"{rank}{'SHC'[seat]}"]) for rank in (2, 9)
            ]
            first, second = rng.sample(lines, 2)
            # Entered once; or corrected by the same phone; or entered alike on two.
            again = rng.choice([None, (first, entries[1]), (second, entries[0])])
            for line, entry in filter(None, [(first, entries[0]), again]):
                if line.enter(number, seat, entry):
                    zone = "total" if isinstance(entry, int) else "hand"
                    server.call("PUT", f"{online['api']}/rounds/{number}", f"{NAMES[seat]} {zone}: {entry}")  # fmt: skip
                for _ in range(rng.randrange(4)):
                    anything_happens(rng, lines, late)

    for line in rng.sample(lines, 3):
        if not line.is_up:
            line.switch()
        while line.pass_on("answered", late):
            pass
    for request in late:
        server.relay(request)
    assert server.sheet(table).splitlines()[1:] == server.sheet(online).splitlines()[1:]
    assert len(server.call("GET", table["api"])[1]["rounds"]) == ROUNDS
    for line in lines:
        line.phone.has_sent_all()
