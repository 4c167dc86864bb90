"""What a phone is told once its save is stored."""

from collections.abc import Mapping

from flask import current_app

from scorekeeper.services import entries
from scorekeeper.services.entries import Save
from scorekeeper.web.http import sent
from scorekeeper.web.http.confirmation import confirmation_of
from scorekeeper.web.http.context import link, operation
from scorekeeper.web.live.feed import feed_of


def receipt(saves: Mapping[str, Save]) -> sent.Receipt:
    """The answer to a phone's outbox. It brings the scorecard, which the stream may be slow to."""
    done = confirmation_of(operation())
    return {
        "revisions": {person: entries.revision(save.entry) for person, save in saves.items()},
        "confirmation": done,
        "scorecard": feed_of(current_app).scorecard(link().table_id).for_phone(),
    }
