"""The ASGI application: Flask answers every request, and live streams are held open here.

A stream costs no thread and no database connection. Flask authorises it and answers with one
snapshot; a header on that answer asks us to keep the connection for what follows.
"""

import asyncio
import gc
import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from types import FrameType

from flask import Flask

from scorekeeper.server.hub import Hub, Inbox
from scorekeeper.server.network import most_streams
from scorekeeper.server.queues import SIZES, Body, FullError, Message, Queue, Receive, Send
from scorekeeper.services.tables import follow_link
from scorekeeper.web import create_app
from scorekeeper.web.http.errors import DATABASE_ERRORS
from scorekeeper.web.http.pools import Pool, pool_of
from scorekeeper.web.live.feed import STREAM_HEADER, feed_of

_STREAM_HEADER = STREAM_HEADER.lower().encode()


def create_gateway() -> "Gateway":
    """What each server process runs. Its settings come from the environment."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=(parent,), daemon=True).start()
    gateway = Gateway(create_app())
    gc.freeze()  # Or each full collection would hold up every phone to look through our libraries.
    # A save gives the interpreter up at every query, and waits this long for each busy thread.
    sys.setswitchinterval(0.0005)
    return gateway


def _stop_after(parent: BaseProcess) -> None:
    """A worker that outlived a killed server would keep its port from the next one."""
    parent.join()
    signal.raise_signal(signal.SIGTERM)


class Gateway:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._site = app.extensions["site"]
        self._queues = {pool: Queue(app, size) for pool, size in SIZES.items()}
        self._hub: Hub

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        try:
            answer = await self._answer(scope, receive)
        except TimeoutError:
            answer = _refusal(408, "The upload stalled. Try again.")
        except FullError as error:
            # Hanging up in mid-upload would lose the answer, so uvicorn drops the rest unread.
            answer = _refusal(503, str(error), connection=b"keep-alive")
        if answer and scope["method"] == "GET" and _STREAM_HEADER in dict(answer[0]["headers"]):
            await self._hold(answer, receive, send)
        else:
            await _send_all(answer, send)

    async def _answer(self, scope: Message, receive: Receive) -> list[Message]:
        pool, values = pool_of(self._app, scope["method"], scope["path"])
        if pool is Pool.PHOTOS and not await asyncio.to_thread(self._can_play, **values):
            return await self._queues[Pool.USUAL].answer(scope, Body())  # Flask says why not.
        return await self._queues[pool].serve(scope, receive)

    def _can_play(self, role: str, token: str, **_: str) -> bool:
        with suppress(*DATABASE_ERRORS):
            return role == "play" and bool(follow_link(self._site.store, role, token))
        return True  # There is no telling.

    async def _hold(self, snapshot: list[Message], receive: Receive, send: Send) -> None:
        table_id, version, role = dict(snapshot[0]["headers"])[_STREAM_HEADER].decode().split()
        if not self._hub.has_room(table_id):
            reason = "Too many live pages are open. Close some, or try later."
            await _send_all(_refusal(503, reason), send)
            return
        inbox = self._hub.join(table_id, int(version), can_play=role == "play")
        watcher = asyncio.create_task(_end_on_disconnect(receive, inbox))
        try:
            await _begin_stream(snapshot, send)
            while (event := await inbox.get()) is not None:
                await send({"type": "http.response.body", "body": event, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            watcher.cancel()
            self._hub.leave(table_id, inbox)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        self._hub = Hub(feed_of(self._app), most_streams(self._site.settings.streams))
        if threading.current_thread() is threading.main_thread():
            _before_stopping(self._hub.close)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self._hub.close()
        await self._hub.let_go()
        await send({"type": "lifespan.shutdown.complete"})


async def _begin_stream(snapshot: list[Message], send: Send) -> None:
    """Empties the snapshot, which thousands of idle streams would otherwise each keep."""
    start = snapshot.pop(0)
    dropped = (b"content-length", _STREAM_HEADER)
    await send({**start, "headers": [each for each in start["headers"] if each[0] not in dropped]})
    while snapshot:
        await send({**snapshot.pop(0), "more_body": True})


async def _send_all(messages: list[Message], send: Send) -> None:
    for message in messages:
        await send(message)


def _refusal(status: int, reason: str, connection: bytes = b"close") -> list[Message]:
    headers = [(b"content-type", b"text/plain"), (b"connection", connection)]
    return [
        {"type": "http.response.start", "status": status, "headers": headers},
        {"type": "http.response.body", "body": reason.encode()},
    ]


async def _end_on_disconnect(receive: Receive, inbox: Inbox) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    inbox.put(None)


def _before_stopping(action: Callable[[], None]) -> None:
    """Uvicorn announces a shutdown only after all responses end, so we listen for its signals."""
    loop = asyncio.get_running_loop()
    stoppers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(action)
        if callable(stop := stoppers[signal.Signals(number)]):
            stop(number, frame)

    for number in stoppers:
        signal.signal(number, handle)
