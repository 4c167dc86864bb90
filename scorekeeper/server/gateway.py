"""The ASGI application: Flask answers every request, and live streams are held open here.

A stream costs no thread and no database connection. Flask authorises it and answers with one
snapshot; a header on that answer asks us to keep the connection for what follows.
"""

import asyncio
import gc
import multiprocessing
import signal
import threading
from collections.abc import Awaitable, Callable, MutableMapping
from multiprocessing.process import BaseProcess
from types import FrameType
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from flask import Flask

from scorekeeper.photo import MAX_PHOTO_BYTES
from scorekeeper.server.hub import Hub, Inbox
from scorekeeper.web import MAX_BODY, create_app
from scorekeeper.web.live.feed import STREAM_HEADER, feed_of
from scorekeeper.web.pages.photos import is_photo_path

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]

BODY_SECONDS = 30
MAX_PHOTOS_WAITING = 12
_STREAM_HEADER = STREAM_HEADER.lower().encode()


def create_gateway() -> "Gateway":
    """What each server process runs. Its settings come from the environment."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=(parent,), daemon=True).start()
    gateway = Gateway(create_app())
    gc.freeze()  # Or each full collection would hold up every phone to look through our libraries.
    return gateway


def _stop_after(parent: BaseProcess) -> None:
    """A worker that outlived a killed server would keep its port from the next one."""
    parent.join()
    signal.raise_signal(signal.SIGTERM)


class Gateway:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._flask = _on_threads(app, 10)
        # Photos queue for a thread of their own, so that they never hold up a save.
        self._flask_for_photos = _on_threads(app, 1)
        self._photo_places = asyncio.Semaphore(MAX_PHOTOS_WAITING)
        self._hub: Hub

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif not is_photo_path(scope["path"]):
            await self._serve(self._flask, MAX_BODY, scope, receive, send)
        elif self._photo_places.locked():
            # Hanging up in mid-upload would lose the answer, so uvicorn drops the rest unread.
            reason = "Too many photos are being read. Try again, or tap the cards."
            await _refuse(send, 503, reason, connection=b"keep-alive")
        else:
            async with self._photo_places:
                await self._serve(self._flask_for_photos, MAX_PHOTO_BYTES, scope, receive, send)

    async def _serve(
        self, flask: Application, limit: int, scope: Message, receive: Receive, send: Send
    ) -> None:
        # Bodies are read before a thread is taken, so that stalled uploads cannot use them all up.
        try:
            async with asyncio.timeout(BODY_SECONDS):
                body = await _read_body(receive, limit)
        except TimeoutError:
            await _refuse(send, 408, "The upload stalled. Try again.")
            return
        if body is not None:
            await self._answer(flask, scope, body, receive, send)

    async def _answer(
        self, flask: Application, scope: Message, body: bytes, receive: Receive, send: Send
    ) -> None:
        framing = (b"content-length", b"transfer-encoding")
        headers = [header for header in scope["headers"] if header[0] not in framing]
        scope["headers"] = [*headers, (b"content-length", b"%d" % len(body))]
        snapshot: list[Message] = []

        async def replay() -> Message:
            return {"type": "http.request", "body": body}

        async def forward(message: Message) -> None:
            is_stream = scope["method"] == "GET" and _STREAM_HEADER in dict(
                message.get("headers", ())
            )
            if snapshot or is_stream:
                snapshot.append(message)
            else:
                await send(message)

        await flask(scope, replay, forward)
        if snapshot:
            await self._hold(snapshot, receive, send)

    async def _hold(self, snapshot: list[Message], receive: Receive, send: Send) -> None:
        table_id, version, role = dict(snapshot[0]["headers"])[_STREAM_HEADER].decode().split()
        if not self._hub.has_room(table_id):
            await _refuse(send, 503, "Too many live pages are open. Close some, or try later.")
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
        self._hub = Hub(feed_of(self._app), self._app.extensions["site"].settings.streams)
        if threading.current_thread() is threading.main_thread():
            _before_stopping(self._hub.close)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self._hub.close()
        await send({"type": "lifespan.shutdown.complete"})


def _on_threads(app: Flask, count: int) -> Application:
    return cast(Application, WSGIMiddleware(cast(Any, app), workers=count))


async def _read_body(receive: Receive, limit: int) -> bytes | None:
    """Stops just past the limit, which Flask then refuses. None if the caller has gone."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limit or not message.get("more_body"):
            return bytes(body)
    return None


async def _begin_stream(snapshot: list[Message], send: Send) -> None:
    """Empties the snapshot, which thousands of idle streams would otherwise each keep."""
    start = snapshot.pop(0)
    dropped = (b"content-length", _STREAM_HEADER)
    await send({**start, "headers": [each for each in start["headers"] if each[0] not in dropped]})
    while snapshot:
        await send({**snapshot.pop(0), "more_body": True})


async def _refuse(send: Send, status: int, reason: str, connection: bytes = b"close") -> None:
    headers = [(b"content-type", b"text/plain"), (b"connection", connection)]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": reason.encode()})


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
