"""What a phone is sent of a game. As a program, it answers each line of `phone.mjs`'s with that."""

import json
import sys

from scorekeeper.formats.scoresheet import game_of
from scorekeeper.formats.scoresheet.reader import read_sheet
from scorekeeper.rummy.game.table import Table
from scorekeeper.web.live.game_facts import game_facts
from tests.sheets import sheet_text


def facts_of(*rounds, **header):
    """The game's id is `g`, and each player's id is their name."""
    game = game_of(read_sheet(sheet_text(*rounds, **header)), "g")
    return game_facts(game, Table({name: name for name in game.seats}))


if __name__ == "__main__":
    for line in sys.stdin:
        rounds, header = json.loads(line)
        print(json.dumps(facts_of(*rounds, **header)), flush=True)
