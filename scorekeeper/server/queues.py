"""The threads of each pool, and the requests that wait for them."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any, NamedTuple, cast

from a2wsgi import WSGIMiddleware
from flask import Flask

from scorekeeper.formats.uploads import MAX_UPLOAD_BYTES
from scorekeeper.photo import MAX_PHOTO_BYTES
from scorekeeper.storage.engines import arrived_at
from scorekeeper.web import MAX_BODY
from scorekeeper.web.http.pools import Pool

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]

BODY_SECONDS = 30
MAX_HELD_BYTES = 80_000_000


class Size(NamedTuple):
    threads: int
    places: int  # for requests that have arrived whole
    body: int
    when_full: str


_BUSY = "The scorekeeper is too busy. Try again in a moment."
SIZES = {
    Pool.USUAL: Size(10, 10_000, MAX_BODY, _BUSY),
    Pool.SEARCHES: Size(2, 100, MAX_BODY, _BUSY),
    Pool.FILES: Size(1, 50, MAX_UPLOAD_BYTES, _BUSY),
    Pool.PHOTOS: Size(
        1, 12, MAX_PHOTO_BYTES, "Too many photos are being read. Try again, or tap the cards."
    ),
}


class FullError(Exception):
    """The message is for the sender."""


class Body:
    """Each part is let go as Flask takes it."""

    def __init__(self) -> None:
        self._parts = deque[bytearray]()
        self.size = 0

    def add(self, part: bytes) -> None:
        # A sender may drip single bytes, each of which would cost an object.
        if self._parts and len(self._parts[-1]) < 65_536:
            self._parts[-1] += part
        else:
            self._parts.append(bytearray(part))
        self.size += len(part)

    async def replay(self) -> Message:
        part = self._parts.popleft() if self._parts else b""
        return {"type": "http.request", "body": part, "more_body": bool(self._parts)}


class Queue:
    """A body is read before it takes a place or a thread, so a stalled one holds only its bytes."""

    def __init__(self, app: Flask, size: Size) -> None:
        self._flask = cast(Application, WSGIMiddleware(cast(Any, app), workers=size.threads))
        self._size = size
        self._requests = self._held_bytes = 0

    async def serve(self, scope: Message, receive: Receive) -> list[Message]:
        """Flask's answer, or nothing if the caller has gone."""
        body = Body()
        try:
            async with asyncio.timeout(BODY_SECONDS):
                has_arrived = await self._read(receive, body)
            return await self.answer(scope, body) if has_arrived else []
        finally:
            self._held_bytes -= body.size

    async def answer(self, scope: Message, body: Body) -> list[Message]:
        """It is gathered whole, so that a phone which reads slowly keeps no thread."""
        if self._requests >= self._size.places:
            raise FullError(self._size.when_full)
        framing = (b"content-length", b"transfer-encoding")
        headers = [header for header in scope["headers"] if header[0] not in framing]
        scope["headers"] = [*headers, (b"content-length", b"%d" % body.size)]
        messages: list[Message] = []

        async def gather(message: Message) -> None:
            messages.append(message)

        self._requests += 1
        arrival = arrived_at.set(time.monotonic())
        try:
            await self._flask(scope, body.replay, gather)
        finally:
            self._requests -= 1
            arrived_at.reset(arrival)
        return messages

    async def _read(self, receive: Receive, body: Body) -> bool:
        """Stops just past the limit, which Flask then refuses."""
        while (message := await receive())["type"] == "http.request":
            part, is_last = message.get("body", b""), not message.get("more_body")
            # A save comes in one piece, and must get through whatever else is arriving.
            if (body.size or not is_last) and self._held_bytes + len(part) > MAX_HELD_BYTES:
                raise FullError(self._size.when_full)
            body.add(part)
            self._held_bytes += len(part)
            if is_last or body.size > self._size.body:
                return True
        return False
