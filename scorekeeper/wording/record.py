"""What the family record calls a kind of game."""

from dataclasses import replace

from scorekeeper.rummy.game.digest import Kind
from scorekeeper.rummy.rules.compose import compose, title
from scorekeeper.rummy.rules.options import OPTIONS


def kind_name(kind: Kind) -> str:
    usual = compose(kind.game)
    words = [title(usual)]
    if kind.scoring != usual.scoring:
        words.append(OPTIONS["scoring"].words(replace(usual, scoring=kind.scoring)).lower())
    if kind.target != "none":
        words.append(f"to {kind.target}")
    if kind.partners == "yes":
        words.append("partners")
    if kind.best == "lowest":
        words.append("lowest wins")
    return " · ".join(words)
