"""Keeps the computer from falling asleep while a game is being played."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import timedelta

from scorekeeper.services.activity import changed_within
from scorekeeper.services.store import Store

QUIET = timedelta(hours=1)
POLL_SECONDS = 20.0


@contextmanager
def awake_during_games(store: Store) -> Iterator[None]:
    """Nothing waits for the thread: the system drops a process's request when the process ends."""
    stop = threading.Event()
    threading.Thread(
        target=keep_watch,
        args=(lambda: changed_within(store, QUIET), lambda: stop.wait(POLL_SECONDS)),
        name="awake",
        daemon=True,
    ).start()
    try:
        yield
    finally:
        stop.set()


def keep_watch(is_playing: Callable[[], bool], pause: Callable[[], bool]) -> None:
    """Runs until a pause returns true. It pauses first, to leave start-up alone."""
    while not pause():
        # Whatever the system or a busy database objects to, the game goes on.
        with suppress(Exception):
            if is_playing():
                with _no_sleep():
                    while not pause() and is_playing():
                        pass


def _no_sleep() -> AbstractContextManager[object]:
    """The screen may still dim and lock."""
    from wakepy import keep

    logging.getLogger("wakepy").setLevel(logging.CRITICAL)
    return keep.running(on_fail="pass")
