"""A bare client of a server on loopback, which takes us for a proxy and so believes our address."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from typing import Any
from urllib.parse import urlsplit

import orjson
import trio
from trio_websocket import WebSocketConnection, open_websocket_url

from protocol.errors import Failure
from protocol.ids import Json

_LARGEST_FRAME = 64 << 20


class Guest:
    """Owns one connection, which it reads only while it waits for something."""

    def __init__(self, socket: WebSocketConnection) -> None:
        self._socket = socket
        self._refs = count()
        self._prompt: Json | None = None

    async def send(self, kind: str, **fields: object) -> None:
        await self._socket.send_message(orjson.dumps({"type": kind, **fields}).decode())

    async def attempt(self, kind: str, **fields: object) -> Json:
        """The reply, even if it is an error."""
        await self.send(kind, ref=(ref := next(self._refs)), **fields)
        while (frame := await self.read()).get("ref") != ref:
            pass
        return frame

    async def ask(self, kind: str, **fields: object) -> Json:
        if (reply := await self.attempt(kind, **fields))["type"] == "error":
            raise Failure(f"{kind} was refused: {reply['message']}")
        return reply

    async def sit(self, game: str, **fields: object) -> str:
        table: str = (await self.ask("create", game=game, **fields))["table"]
        await self.ask("join", table=table)
        return table

    async def prompt(self) -> Json:
        while self._prompt is None:
            await self.read()
        return self._prompt

    async def speak(self, text: str = "hello") -> None:
        """Take a turn at relay."""
        prompt = (await self.prompt())["id"]
        await self.ask("answer", prompt=prompt, option="speak", inputs={"text": text})

    async def read(self) -> Json:
        frame: dict[str, Any] = orjson.loads(await self._socket.get_message())
        if frame["type"] in ("joined", "update"):
            self._prompt = frame.get("prompt", self._prompt)
        return frame


@asynccontextmanager
async def visit(url: str, address: str | None, name: str = "guest") -> AsyncIterator[Guest]:
    """With no address, the guest is a direct loopback client, who has no limits."""
    headers = [(b"x-forwarded-for", address.encode())] if address else []
    async with open_websocket_url(
        url, extra_headers=headers, max_message_size=_LARGEST_FRAME, disconnect_timeout=1
    ) as socket:
        guest = Guest(socket)
        await guest.ask("hello", protocol=1, name=name)
        yield guest


async def request(url: str, address: str, path: str, body: bytes | None = None) -> int:
    """Make one HTTP request on a new socket, read all of the response, and give its status."""
    head = (
        f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nhost: localhost\r\n"
        f"x-forwarded-for: {address}\r\nconnection: close\r\n"
        f"content-length: {len(body or b'')}\r\n\r\n"
    )
    async with await trio.open_tcp_stream("127.0.0.1", urlsplit(url).port or 0) as stream:
        await stream.send_all(head.encode() + (body or b""))
        response = b"".join([bytes(part) async for part in stream])
    return int(response.split(maxsplit=2)[1])
