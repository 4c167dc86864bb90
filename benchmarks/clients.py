"""Bare-bones HTTP clients for loopback, light enough not to be what is measured."""

import asyncio
import re
import time


class Client:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._cookie = ""

    @classmethod
    async def to(cls, port: int) -> "Client":
        return cls(*await asyncio.open_connection("127.0.0.1", port, limit=2**22))

    def send(self, method: str, path: str, body: str = "") -> None:
        head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
        length = f"Content-Length: {len(body.encode())}\r\n"
        self._writer.write(f"{head}{self._cookie}{length}\r\n{body}".encode())

    async def call(self, method: str, path: str, body: str = "") -> bytes:
        self.send(method, path, body)
        head = (await self._reader.readuntil(b"\r\n\r\n")).decode()
        length = re.search(r"(?i)content-length: (\d+)", head)
        assert length, head
        assert head.startswith("HTTP/1.1 2"), head
        if cookie := re.search(r"(?i)set-cookie: ([^;]+)", head):
            self._cookie = f"Cookie: {cookie[1]}\r\n"
        return await self._reader.readexactly(int(length[1]))

    async def scorecard(self, version: int) -> float:
        """When this version's scorecard had arrived whole on an event stream."""
        await self._reader.readuntil(b"id: %d\n" % version)
        await self._reader.readuntil(b"\n\n")
        return time.perf_counter()

    def close(self) -> None:
        self._writer.close()


async def viewer(port: int, watch_path: str) -> Client:
    client = await Client.to(port)
    client.send("GET", f"{watch_path}/events")
    await client.scorecard(1)
    return client


async def requests_a_second(port: int, path: str, seconds: float) -> float:
    async def fetch_until(end: float) -> int:
        client, count = await Client.to(port), 0
        while time.perf_counter() < end:
            await client.call("GET", path)
            count += 1
        client.close()
        return count

    end = time.perf_counter() + seconds
    return sum(await asyncio.gather(*(fetch_until(end) for _ in range(8)))) / seconds
