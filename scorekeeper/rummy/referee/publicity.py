"""What may be said of a ruling in front of the whole table. A hand is private."""

from scorekeeper.rummy.cards import labelled
from scorekeeper.rummy.referee.position import Position, Ruling

_ASKED = {
    "meld": "Is {} a meld?",
    "lay off": "Can {} be laid off?",
    "take": "May the pile be taken from {}?",
    "call rummy": "Is the Rummy call good?",
    "discard": "May that card be discarded?",
    "go out": "Can the player go out?",
    "knock": "May the player knock?",
}


def public_account(position: Position, ruling: Ruling) -> tuple[str, str]:
    """The question and the explanation, with no card that is, or hints at one, in a hand."""
    parts = [ruling.reason, ruling.then]
    if position.question in ("take", "discard", "go out", "knock"):
        parts = [f"The pickup is {labelled(ruling.take)}."] if ruling.take else []
    question = _ASKED[position.question].format(labelled(position.cards))
    return question, " ".join(filter(None, [*parts, ruling.rule_words]))
