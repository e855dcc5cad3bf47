"""trio-websocket, started in the middle of a connection to read what `Reader` will not.

It costs 10 KB and a task, so a connection gets one only when it needs it. All that it writes goes
through the outbox, which never waits, so its pongs and our frames cannot stall or interleave.
"""

from collections.abc import Awaitable, Callable

import trio
from trio_websocket import WebSocketConnection, wrap_server_stream

from actors.runtime.outbox import Outbox
from protocol.errors import CloseCode

# The library cannot begin after a handshake, so it has one of its own, which nobody sees.
_REQUEST = (
    b"GET / HTTP/1.1\r\nhost: teahouse\r\nconnection: upgrade\r\nupgrade: websocket\r\n"
    b"sec-websocket-version: 13\r\nsec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


class Fallback(trio.abc.Stream):
    """It is also what the library takes for the socket. The library's task can raise."""

    def __init__(
        self,
        nursery: trio.Nursery,
        read: Callable[[], Awaitable[bytes]],
        outbox: Outbox,
        limit_bytes: int,
    ) -> None:
        self._read = read
        self._outbox = outbox
        self._limit_bytes = limit_bytes
        self._request = _REQUEST
        self._socket: WebSocketConnection | None = None
        self._opened = trio.Event()
        nursery.start_soon(self._open, nursery, name="fallback")

    @property
    def refused_as_too_big(self) -> bool:
        closed = self._socket.closed if self._socket else None
        return closed is not None and closed.code == CloseCode.TOO_BIG

    async def message(self) -> str | bytes:
        """The next one. Raises `ConnectionClosed` if there will be none."""
        while self._socket is None:
            await self._opened.wait()
        message, limit = await self._socket.get_message(), self._limit_bytes
        # The library's own limit counts characters.
        if isinstance(message, str) and not message.isascii() and len(message.encode()) > limit:
            self._outbox.close(CloseCode.TOO_BIG, f"Exceeded maximum message size: {limit} bytes")
        return message

    def release(self) -> None:
        """The library refers back to this, and cycles are collected only rarely."""
        self._socket = None

    async def _open(self, nursery: trio.Nursery) -> None:
        request = await wrap_server_stream(nursery, self, max_message_size=self._limit_bytes)
        self._socket = await request.accept()
        self._opened.set()

    # The library's side

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        if self._request:
            request, self._request = self._request, b""
            return request
        await self._opened.wait()
        return await self._read()

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        if self._socket:
            self._outbox.offer(bytes(data))

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def aclose(self) -> None:
        self._outbox.cut_off()
