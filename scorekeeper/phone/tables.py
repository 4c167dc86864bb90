"""A phone's tables. All of them are its own, and everyone at each of them shares it."""

from datetime import timedelta

from scorekeeper.services.current import Current
from scorekeeper.services.tables import by_last_change
from scorekeeper.web.http import cookies
from scorekeeper.web.http.context import EVERYONE, Site

_AN_EVENING = timedelta(hours=12)


def cookie_header(site: Site) -> str:
    """What a browser would hold that had made them all. So no cookie is stored, or can be lost."""
    return cookies.header(
        {
            row.id: cookies.Visit("play", row.play_token, EVERYONE, row.host_key, f"{at:%Y%m%d}")
            for row, at in by_last_change(site.store)
        }
    )


def table_in_play(site: Site) -> Current | None:
    """The one changed last, unless its game is over and another of that evening is not."""
    if not (tables := by_last_change(site.store)):
        return None
    _, latest = tables[0]
    recent = [site.games.of(row.id, row.version) for row, at in tables if latest - at < _AN_EVENING]
    return next((each for each in recent if not each.game.is_over), recent[0])
